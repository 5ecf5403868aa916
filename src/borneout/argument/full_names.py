"""A bare "Ruiz" or "WHO" as the document introduces them, in words that can be cited by themselves."""

import re

from borneout.argument.mentions import REACH, Mentions
from borneout.exact.masking import Span
from borneout.exact.quotations.names import NAME, are_told_apart, head_name, name_words, titles_of

_JOINERS = r"(?:of|for|the|and|on|in|to|&)"
_ROLE = re.compile(
    r", (?:(?:an?|the|[A-Z]\w+['’]s) )?(?:[\w-]+ ){0,3}(?i:chair\w*|chief|head|executive|secretary|president|spokes\w+"
    r"|fellow|\w{3,}(?:ist|or|er|ian|yst|ant))"
    r"(?:(?: [a-z]+){0,2} (?:of|at|for|with|in|from) [^,.;:“”\"\n]{2,90})?(?=[,.])"
)
_POSSESSED = re.compile(rf"['’]s {NAME.pattern}")
_LEANING_ROLE = re.compile(r"(?:^|, )(?:its|his|her|their|another|also|fellow|(?:the|one) other)\b", re.IGNORECASE)
"""As in "Its chief executive", which says nothing away from its place in the text."""


def full_name(mentions: Mentions, span: Span) -> Span:
    text = mentions.text
    start, end = _with_role(text, span)
    bare, since = re.sub(r"^[Tt]he ", "", text[start:end]), max(start - REACH, 0)
    if not NAME.fullmatch(bare):
        return start, end
    if bare.isupper():
        return _spelled_out(text, bare, since, start) or (start, end)
    own, surname = set(name_words(bare)), bare.split()[-1]
    alike = [
        each
        for each in NAME.finditer(text, since, start)
        if each[0].split()[-1] == surname and own <= set(name_words(each[0])) and not are_told_apart(bare, each[0])
    ]
    first_names = {words[-2] for each in alike if len(words := name_words(each[0])) > 1}
    first_names |= {each[0] for each in alike if len(name_words(each[0])) == 1 and re.match(r"[A-Z]\.", each[0])}
    if len(first_names) > 1 or _has_spouse(bare, mentions.near(start)):
        return start, end
    in_full = [each for each in alike if len(name_words(each[0])) > 1 and not mentions.is_quoted(each.start())]
    introduced = (_with_role(text, mentions.phrase_of(_own_name(text, each)).span) for each in in_full[:1])
    return max([(start, end), *introduced], key=lambda span: span[1] - span[0])


def _has_spouse(name: str, text: str) -> bool:
    """Where "Mrs Ruiz" stands beside "Mr Ruiz" or a plain "Ruiz", a name in full may be the other one's."""
    surname = re.escape(name.split()[-1])
    is_titled = not titles_of(name).isdisjoint(("mr", "mrs"))
    return is_titled and all(re.search(rf"\b{word} {surname}\b", text) for word in (r"Mrs\.?", r"(?:Mr\.?|[a-z]+,?)"))


def _own_name(text: str, name: re.Match[str]) -> Span:
    """Without the capitals that only run into it: "But Dana Ruiz", "the head of Acme Dana Ruiz"."""
    first, *rest = name[0].split()
    follows_of = text[max(name.start() - 4, 0) : name.start()] == " of " and len(rest) > 1
    is_opener = name_words(name[0]) == name_words(" ".join(rest)) and not titles_of(first) and first[1:].islower()
    return (name.start() + len(first) + 1, name.end()) if follows_of or is_opener else name.span()


def _spelled_out(text: str, letters: str, start: int, end: int) -> Span | None:
    """Where the letters follow in brackets, or else the one name after a "the" that has these initials."""
    words = rf"[\s-](?:{_JOINERS}\s)*".join(rf"{re.escape(letter)}[\w'’]+" for letter in letters)
    if found := re.compile(rf"\b{words}\s\({re.escape(letters)}\)").search(text, start, end):
        return found.span()
    whole = re.compile(rf"(?<=\b[Tt]he ){words}\b(?! (?:{_JOINERS} )?[A-Z])")
    fitting = {each[0]: each.span() for each in whole.finditer(text, start, end)}
    return fitting.popitem()[1] if len(fitting) == 1 and len(letters) > 1 else None


def _with_role(text: str, span: Span) -> Span:
    """The parser often misses the role after a name, and cuts "Queen's University" short."""
    if rest := _POSSESSED.match(text, span[1]):
        return span[0], rest.end()
    if (role := _ROLE.match(text, span[1])) and NAME.fullmatch(text, *span):
        span = span[0], role.end()
    if not (leaning := _LEANING_ROLE.search(text[slice(*span)])):
        return span
    return (span[0], span[0] + leaning.start()) if leaning.start() else head_name(text, *span) or span
