"""Read a short answer with its question: "When did the bridge open?" and "In 1931." make one statement."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from borneout.language.english import is_english
from borneout.language.framing import capitalised
from borneout.language.grammar import FINITE, is_clause, is_instruction
from borneout.language.parse import parse
from borneout.reading.surrogates import without_surrogates

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_POLAR = re.compile(
    r"(?:(?P<yes>yes|yeah|yep|correct|true|indeed)|no|nope|false|incorrect)(?:\W*$|(?:[,.!;:]| ?[—–]| -) ?)",
    re.IGNORECASE,
)
_AUXILIARY = r"is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|must|may|might"
_ECHO = re.compile(
    rf"(?:it|he|she|they|there|you|we|that)(?: (?:{_AUXILIARY}|wo|ca)|['’]s|['’]re)(?P<no> ?not|n['’]t)?\W*$",
    re.IGNORECASE,
)
_PADDED = re.compile(
    r"(?:(?:It|That)(?: is| was|['’]s) ([A-Z\d$£€]\S*(?: \S+){0,4})"
    rf"|([^\s,]+(?: [^\s,]+){{0,4}}) (?:{_AUXILIARY})[.!]?)"
)
"""A short answer that only looks like a sentence: "It was 1958.", "Nordacre Mills did."."""
_NEGATIVE = re.compile(r"(?:not|never|none|nowhere|neither)\b", re.IGNORECASE)
_PRONOUN = re.compile(r"(?:it|he|she|they)\b(?= )", re.IGNORECASE)
_PREPOSITION = re.compile(
    r"(?:in|on|at|by|to|from|since|until|during|after|before|between|near|for|with|through|because|due|when|last|next"
    r"|every|yesterday|today|tomorrow|inside|outside|under|via)\b|.* ago$",
    re.IGNORECASE,
)
_ASKED = re.compile(
    r"(?:(?P<preposition>in|on|at|by|to|for|from|since|with|of) )?"
    r"(?P<word>how (?:many|much|[a-z]+(?= (?:is|are|was|were|do|does|did|has|have|will)\b))|how|what|which|whom?|when"
    r"|where|why)\b ?",
    re.IGNORECASE,
)
_BE = {"is", "are", "was", "were"}
_ADVERBIAL = {"when", "where", "why", "how", "how long", "how often", "how far", "how fast"}
_TIMES = {"year", "date", "day", "month"}


def answered(question: str, answer: str) -> str:
    """One statement of both. An answer that is already a sentence only has its pronoun replaced."""
    question = re.sub(r"^(What|Who|Where|When)['’]s\b", r"\1 is", " ".join(question.split()), flags=re.I)
    question = without_surrogates(question.rstrip("?.! "))
    if not question or not answer.strip() or not is_english(answer):
        return answer
    if len(around := re.split("_{3,}", question)) == 2 and len(answer.split()) < 10:
        return f"{around[0]}{answer.rstrip('. ')}{around[1]}."
    asked, reply = parse([capitalised(question) + "?", answer])
    if not _ASKED.match(question) and (polar := _POLAR.match(answer)):
        statement = _affirmed(asked, bool(polar["yes"])) or _quoted(question, "yes" if polar["yes"] else "no")
        rest = answer[polar.end() :]
        if not rest or _ECHO.match(rest):
            return statement
        if not is_clause(parse([rest])[0]):
            return f"{statement[:-1]}, {'but ' * (not polar['yes'])}{rest}"
        return f"{statement} {capitalised(_named(rest, asked))}"
    if echo := _ECHO.match(answer):
        return _affirmed(asked, not echo["no"]) or _quoted(question, answer)
    if padded := _PADDED.fullmatch(answer):
        if not _ASKED.match(question):
            return _quoted(question, answer) if padded[2] else capitalised(_named(answer, asked))
        answer = padded[1] or padded[2]
        [reply] = parse([answer])
    # The parser misses the subject of some long sentences.
    is_long = len(reply) > 12 and any(token.tag_ in FINITE for token in reply)
    if (is_clause(reply) or is_long or (is_instruction(reply) and len(reply) > 4)) and not re.match(
        "because|when|after|before", answer, re.IGNORECASE
    ):
        return capitalised(_named(answer, asked))
    if not is_english(question):
        return f"{question}? {answer}"  # In an English frame, it would pass for English.
    short = answer.rstrip(".! ")
    if reply[0].pos_ in {"ADP", "DET", "SCONJ", "ADV", "NUM", "PART"} and short[1:2].islower():
        short = short[0].lower() + short[1:]
    filled = None if _NEGATIVE.match(short) else _filled(asked, short)
    return capitalised(" ".join(filled.split())) + "." if filled else _quoted(question, short)


def _quoted(question: str, answer: str) -> str:
    """Where no rule fits. The encoder reads this better than the question and the answer side by side."""
    return f'The answer to "{question}?" is {answer.rstrip(". ")}.'


def _uninverted(asked: Doc, auxiliary: int) -> tuple[str, Span] | None:
    """The subject that follows an auxiliary, and the words after it: "did | the bridge | open in 1931".

    The parser often takes "the bridge open" for one noun phrase, so this goes by word classes alone.
    """
    words = asked[auxiliary + 1 : -1]
    if not words or not re.fullmatch(_AUXILIARY, asked[auxiliary].lower_) or words[0].lower_ in {"not", "n't"}:
        return None
    if words[0].tag_ in {"PRP", "EX"} or words[0].lower_ == "there":
        return words[0].text, words[1:]
    places = [token for token in words[1:] if _may_end_subject(token.nbor(-1)) and token.tag_ not in {"POS", "HYPH"}]
    if asked[auxiliary].lemma_ in {"be", "have"}:
        verbs = [token for token in places if token.tag_ in {"VBN", "VBD", "VBG"} or token.lower_ == "born"]
        openers = [token for token in places if token.pos_ in {"ADJ", "DET", "NUM", "ADP"} and token.lower_ != "of"]
        # After "what" or "where" the subject may be all that there is; otherwise something must be said of it.
        if auxiliary and not verbs:
            return (words.text, words[len(words) :]) if asked[auxiliary].lower_ in _BE else None
        found = verbs or openers or [token for token in places[-1:] if token.is_lower and token.nbor(-1).is_title]
    else:
        bare = [token for token in places if _may_be_infinitive(token)]
        tagged = [token for token in bare if token.tag_ in {"VB", "VBP"}]
        # In "the Heron plan cost", the word after the name completes it.
        is_plain = len(bare) == 1 or (len(bare) == 2 and bare[0].nbor(-1).is_title and bare[0].nbor() == bare[1])
        found = tagged or (bare[-1:] if is_plain else [])
    if not found:
        return None
    split = found[0].i
    while split - 1 > words.start and (asked[split - 1].tag_ == "RB" or asked[split - 1].lower_ == "first"):
        split -= 1
    return asked[words.start : split].text, asked[split:-1]


def _may_end_subject(token: Token) -> bool:
    return token.pos_ in {"NOUN", "PROPN", "NUM", "ADV"} or token.lower_ == "first"


def _may_be_infinitive(token: Token) -> bool:
    is_content = token.pos_ in {"VERB", "AUX", "NOUN", "ADJ", "PROPN"} and token.is_lower and token.is_alpha
    return is_content and token.tag_ not in {"NNS", "VBZ", "VBG"} and token.lower_ not in {"first", "last"}


def _affirmed(asked: Doc, yes: bool) -> str | None:
    found = _uninverted(asked, 0)
    if not found or not found[1] or any(token.lower_ in {"or", "not"} for token in asked):
        return None
    subject, rest = found
    words = re.sub(r"\bever ", "", rest.text) if yes else rest.text
    return capitalised(f"{subject} {asked[0].lower_}{'' if yes else ' not'} {words}.")


def _named(answer: str, asked: Doc) -> str:
    """Put the question's subject for the answer's opening pronoun, unless that subject is what was asked for."""
    opening = _ASKED.match(asked.text)
    auxiliary = next((token.i for token in asked if re.fullmatch(_AUXILIARY, token.lower_)), None)
    if not _PRONOUN.match(answer) or auxiliary is None or not (found := _uninverted(asked, auxiliary)):
        return answer
    if opening and opening["word"].lower() == "who" and not found[1]:
        return answer
    return _PRONOUN.sub(lambda _: found[0], answer, count=1)


def _filled(asked: Doc, answer: str) -> str | None:
    """The question as a statement, with the answer in the place of the question word."""
    if not (opening := _ASKED.match(asked.text)):
        return None
    word, preposition = opening["word"].lower(), (opening["preposition"] or "").lower()
    after = next((token.i for token in asked if token.idx >= opening.end()), len(asked))
    verb = next((token for token in asked[after:] if token.tag_ in FINITE), None)
    if verb is None or re.search(r" or | and (?:wh|how\b)", asked.text):
        return None
    noun = asked[after : verb.i].text
    phrase = _phrase(word, preposition, noun, answer)
    if phrase is None:
        return None
    is_adverbial = bool(preposition) or word in _ADVERBIAL or noun in _TIMES
    following = asked[verb.i + 1]
    is_auxiliary = re.fullmatch(_AUXILIARY, verb.lower_)
    if not is_auxiliary or (following.pos_ in {"VERB", "AUX", "ADP", "ADV", "PART"} and following.lower_ != "there"):
        return None if is_adverbial else f"{phrase} {asked[verb.i : -1].text}"
    if not (found := _uninverted(asked, verb.i)):
        return f"{phrase} {asked[verb.i : -1].text}" if verb.lemma_ == "have" and not is_adverbial else None
    subject, rest = found
    if rest and rest[-1].pos_ == "ADP":
        phrase = re.sub(rf"^{re.escape(rest[-1].lower_)} ", "", answer if is_adverbial else phrase)
    elif rest and not is_adverbial:
        gap = next((token.i + 1 for token in rest if token.pos_ not in {"ADV", "AUX"}), rest.end)
        gap = rest.start if subject.lower() == "there" else gap
        if gap < rest.end and asked[gap].tag_ in {"TO", "RP"}:
            return None
        return f"{subject} {verb.text} {asked[rest.start : gap].text} {phrase} {asked[gap : rest.end].text}"
    return f"{subject} {verb.text} {rest.text} {phrase}"


def _phrase(word: str, preposition: str, noun: str, answer: str) -> str | None:
    """The answer with the words that it takes over from the question: "264" becomes "264 nurses"."""
    introduced = bool(_PREPOSITION.match(answer))
    if word in {"how many", "how much"}:
        repeated = noun and noun.split()[0].lower() in answer.lower()
        if noun and not repeated:
            answer = f"{answer} {'of ' * (word == 'how much' and not noun.startswith('of '))}{noun}"
        elif repeated and answer.lower().endswith(noun.split()[0].lower()):
            answer += noun[len(noun.split()[0]) :]
    elif word in {"how tall", "how high", "how wide", "how deep", "how old"}:
        answer = answer if answer.endswith(word[4:]) or word == "how old" else f"{answer} {word[4:]}"
    elif word in {"why", "how"} and not introduced:
        return f"because of {answer}" if word == "why" else None
    elif word in {"when", "where"} or noun in _TIMES:
        is_day = word != "where" and re.search(r"\b\d{1,2}(?:st|nd|rd|th)?\b|day\b", answer) and "century" not in answer
        preposition = preposition or ("on" if is_day else "in")
    elif noun and noun.lower() not in answer.lower():
        # "Which Danish firm ...?" asks for a Danish firm, and the answer asserts that it is one.
        if " of " in f" {noun} ":
            return None
        answer = answer if len(noun.split()) == 1 else f"the {noun} {answer}"
    return f"{preposition} {answer}" if preposition and not introduced else answer
