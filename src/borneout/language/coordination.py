"""Split a clause at "and": into clauses, predicates or the members of a list."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from borneout.language import lexicon
from borneout.language.grammar import FINITE, POINTS_BACK, finite_word, name_for, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Token

    Words = Sequence[Token]
    Runs = list[tuple[list[Token], list[Token]]]


_NEGATIVE = lexicon.words("not n't n’t never no none nobody nothing few without rarely seldom hardly only")
# "Some trams are red and run at night" says more than its halves: that they are the same trams.
_QUANTIFIERS = _NEGATIVE | lexicon.words(
    "a an some many most several any one half another other certain more less fewer"
)
_INTRANSITIVE = lexicon.words(
    "die live grow move work serve become go come remain retire graduate rise fall last appear star play begin premiere"
    " emigrate arrive return run compete debut peak study"
)
_DISTRIBUTIVE = lexicon.words(
    "include have offer sell make contain feature support provide produce speak win visit cover serve own operate"
    " manufacture export import publish star play teach receive cause accept require"
)
_PRONOUNS = {"PRP", "PRP$"}
_COLOURS = lexicon.words("red white blue green yellow black orange brown grey gray purple pink gold silver")


class Piece(NamedTuple):
    """A statement, and the characters of the clause that set it apart from the other pieces."""

    statement: str
    start: int
    end: int

    def naming(self, pronoun: str, name: str) -> Piece:
        """With the name in place of the pronoun, if the statement opens with it."""
        first, _, rest = self.statement.partition(" ")
        return self._replace(statement=f"{name} {rest}") if first == pronoun else self


def coordinated(words: Words, verb: Token, subject: Token) -> list[Piece]:
    """The pieces of a clause whose main verb and subject are given; one piece if it does not split."""
    tensed = finite_word(verb) or verb
    if verb in words and tensed in words and subject.i < tensed.i:
        before = [token for token in words if token.i < tensed.i]
        runs = _runs([token for token in words if token.i >= tensed.i])
        if len(runs) > 1 and verb in runs[0][1] and _can_be_repeated(before, subject):
            pieces = _predicates(before, runs, verb, subject) or _members(before, runs, verb, subject)
            if pieces:
                return pieces
    has_gap = words[-1].i - words[0].i >= len(words)
    return [_piece([], words)._replace(start=tensed.idx if has_gap else words[0].idx)]


def _can_be_repeated(before: Words, subject: Token) -> bool:
    """Whether the words before the verb mean the same thing at the head of every piece."""
    if subject.dep_ in {"expl", "csubj"} or any(token.dep_ == "nummod" for token in subject.lefts):
        return False
    return not any(token.lower_ in _QUANTIFIERS or token.tag_ in FINITE or _marks_clause(token) for token in before)


def _marks_clause(token: Token) -> bool:
    return token.tag_ in {"WDT", "WP", "WRB"} or token.dep_ in {"mark", "ccomp"}


def _text(words: Words) -> str:
    text = ""
    for i, token in enumerate(words):
        has_gap = i > 0 and words[i - 1].i + 1 != token.i
        text += (" " if has_gap and not text.endswith(" ") else "") + token.text_with_ws
    return text.strip()


def _piece(shared: Words, own: Words) -> Piece:
    statement = f"{_text(shared)} {_text(own)}".lstrip()
    return Piece(statement, own[0].idx, own[-1].idx + len(own[-1]))


def _runs(words: Words) -> Runs:
    """Cut at each comma, "and" and "but" outside brackets: (what joins a run to the one before, its words)."""
    runs: Runs = [([], [])]
    depth, is_quoted = 0, False
    for token in words:
        depth += (token.text in "([“") - (token.text in ")]”")
        is_quoted ^= token.text == '"'
        if depth == 0 and not is_quoted and token.text in {",", "and", "but"} and token.whitespace_:
            if runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(token)
        else:
            runs[-1][1].append(token)
    return runs if runs[-1][1] else []


def _predicates(before: Words, runs: Runs, verb: Token, subject: Token) -> list[Piece]:
    """As in "X weighs 60 grams and has a red light", or "X is red and Y is blue"."""
    groups = [(list(before), list(runs[0][1]))]
    closed = False
    for n, (joint, run) in enumerate(runs[1:], 1):
        is_last = joint[-1].text != ","
        shared = _shared(before, runs[0][1], run, verb, subject, is_last)
        if shared is None and _is_misread_verb(runs, n, verb, follows_predicate=len(groups) > 1 and not closed):
            shared = list(before)
        if shared is None:
            groups[-1][1].extend([*joint, *run])
        else:
            groups.append((shared, list(run)))
            closed = is_last
    # In "the alarm rings and the door locks when there is smoke", the condition may hold for both.
    if not closed or any(token.lower_ in {"when", "whenever", "once", "while", "until"} for token in groups[-1][1]):
        return []
    pieces = []
    for n, (shared, own) in enumerate(groups):
        # A second clause inside a predicate could be what the next one is joined to: "said that it is ... and has".
        verbs = [token for token in own if token.tag_ in FINITE and token.dep_ != "amod"]
        is_nested = len(verbs) > 1 or any(map(_marks_clause, own)) or re.search(r"\bto have\b|\bhaving\b", _text(own))
        is_bare = own[-1].pos_ in {"VERB", "AUX", "ADP"} and own[-1].dep_ != "prt" and bool(groups[-1][0])
        # "... works by classic and established writers"
        is_cut = own[-1].pos_ == "ADJ" and own[-1].dep_ != "acomp"
        if n + 1 < len(groups) and (is_nested or is_bare or is_cut):
            return []
        name = name_for(own[0], subject) if n and not shared and own[0].tag_ == "PRP" else None
        rest = own[1:] if name else own
        if n and any(
            t.lower_ in POINTS_BACK or t.lower_ == "there" or (t.tag_ in _PRONOUNS and not shared) for t in rest
        ):
            return []
        pieces.append(_piece(shared, own).naming(own[0].text, name) if name else _piece(shared, own))
    return pieces


def _shared(before: Words, first: Words, run: Words, verb: Token, subject: Token, is_last: bool) -> list[Token] | None:
    """The words that a run needs in front to be a sentence; None if it is no predicate or clause."""
    head = next((token for token in run if token.tag_ != "RB"), run[0])
    auxiliaries = [token for token in first if token.i < verb.i and token.pos_ == "AUX"]
    # "In 1990 she moved to Oslo and died in 2004": the opening date is the first predicate's alone.
    is_dated = any(token.like_num for token in before if token.i < subject.left_edge.i)
    if is_dated and any(token.like_num and len(token) == 4 for token in run):
        before = [token for token in before if token.i >= subject.left_edge.i]
    # "Nearly", in "it nearly failed and was sold", is the first predicate's too.
    while before[-1].tag_ == "RB" and before[-1].i > subject.i:
        before = before[:-1]
    if head.pos_ not in {"VERB", "AUX"}:
        clause = next((token for token in run if token.dep_ in {"conj", "ROOT"} and subject_of(token)), None)
        own = clause and subject_of(clause)
        is_clause = own and clause and finite_word(clause) and own.left_edge == run[0]
        return [] if is_last and is_clause and before[0] == subject.left_edge else None
    if head.dep_ in {"amod", "compound"} or not head.is_lower:
        return None
    has_object = any(child.dep_ in {"dobj", "attr"} for child in head.children)
    # "It sparked outrage and calls for a ban"
    may_be_noun = head.pos_ == "VERB" and not has_object and head.nbor(-2).tag_ in {"NN", "NNS"}
    if head.tag_ == "VBZ" and may_be_noun and (verb.tag_ != "VBZ" or any(token.tag_ == "TO" for token in first)):
        return None
    if head.tag_ in {"VBZ", "VBP", "MD"} or head.pos_ == "AUX":
        agrees = head.tag_ != "VBP" or head.pos_ == "AUX" or verb.tag_ == "VBP"
        return list(before) if agrees and head.tag_ in FINITE else None
    is_passive = any(child.dep_ == "auxpass" for child in verb.children)
    is_negated = any(token.lower_ in _NEGATIVE for token in first)
    if head.tag_ in {"VBD", "VBN"}:
        has_agent = any(child.lower_ == "by" for child in head.children)
        if is_passive and head.tag_ == "VBN" and not has_object and head.lemma_ not in _INTRANSITIVE:
            return [*before, *auxiliaries] if is_last and not is_negated else None
        is_active = has_object or head.lemma_ in _INTRANSITIVE or (verb.tag_ == "VBD" and verb.lemma_ != "be")
        if verb.tag_ == "VBN" and not is_passive:
            return [*before, *auxiliaries] if head.tag_ == "VBN" and is_active and not is_negated else None
        return list(before) if head.tag_ == "VBD" and is_active and not has_agent else None
    if head.tag_ == verb.tag_ == "VB" and head.head == verb and head.dep_ == "conj" and has_object and not is_negated:
        return None if any(token.tag_ == "TO" for token in first) else [*before, *auxiliaries]
    return None


def _is_misread_verb(runs: Runs, n: int, verb: Token, *, follows_predicate: bool) -> bool:
    """The tagger takes "charges" for a noun in "is waterproof, charges by cable and weighs 60 grams".

    Its place in a series of predicates tells, and so does an object after it: "and features a light".
    """
    joint, run = runs[n]
    if verb.tag_ != "VBZ" or run[0].tag_ != "NNS" or len(run) < 2 or run[1].lower_ in {"of", "such", "that"}:
        return False
    if joint[-1].text != ",":
        return (follows_predicate and len(runs) == 3) or run[1].lower_ in {"a", "an", "the"} or run[1].text == "$"
    return n + 2 == len(runs) and runs[-1][1][0].tag_ == "VBZ" and runs[-1][0][-1].text == "and"


def _members(before: Words, runs: Runs, verb: Token, subject: Token) -> list[Piece]:
    """As in "X sells trams, buses and ferries", or "X is light, cheap and waterproof"."""
    shared = [*before, *(token for token in runs[0][1] if token.i <= verb.i)]
    members = [[token for token in runs[0][1] if token.i > verb.i], *(run for _, run in runs[1:])]
    joints = [joint[-1].text for joint, _ in runs[1:]]
    words = [token for member in members for token in member]
    if joints != [","] * (len(joints) - 1) + ["and"] or not all(members):
        return []
    if any(token.lower_ in _NEGATIVE | POINTS_BACK | {"or", "between"} for token in [*shared, *words]):
        return []
    if any(child.dep_ in {"conj", "auxpass"} for child in [*subject.children, *verb.children]):
        return []
    if verb.lemma_ == "be" and verb.lower_ in {"is", "was"}:
        # "The flag is red and white" does not say that it is red.
        are_qualities = all(len(m) <= 2 and m[-1].pos_ == "ADJ" for m in members)
        are_roles = all(member[0].lower_ in {"a", "an"} and _is_noun_phrase(member) for member in members)
        is_safe = are_roles or (are_qualities and not any(token.lower_ in _COLOURS for token in words))
    else:
        # Two names may be one, as in "Marks and Spencer"; and "car and van parts" is no list of two.
        is_one_name = members[-2][-1].is_title and members[-1][0].is_title and len(members) == 2
        may_share_noun = len(members[-1]) > 1 and not _is_counted(members[-1])
        is_whole = all(_is_noun_phrase(m) and (_is_complete(m) or not may_share_noun) for m in members[:-1])
        is_safe = verb.lemma_ in _DISTRIBUTIVE and is_whole and _is_noun_phrase(members[-1]) and not is_one_name
        is_safe = is_safe and (_is_counted(members[-1]) or not any(token.like_num for token in members[0]))
    return [_piece(shared, member) for member in members] if is_safe else []


def _is_noun_phrase(words: Words) -> bool:
    is_plain = all(t.pos_ in {"DET", "NUM", "ADJ", "NOUN", "PROPN", "SYM"} or t.tag_ == "HYPH" for t in words)
    return is_plain and words[-1].pos_ in {"NOUN", "PROPN"}


def _is_counted(words: Words) -> bool:
    return words[0].pos_ in {"NUM", "DET"}


def _is_complete(words: Words) -> bool:
    return _is_counted(words) or words[-1].tag_ in {"NNS", "NNP", "NNPS"}
