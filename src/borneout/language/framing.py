"""Set aside the words that frame a statement: "However," "According to the passage," "The article states that"."""

import re

from borneout.language.marks import ACCORDING, SOURCE


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


_DENYING = r"wrongly|falsely|incorrectly|inaccurately|mistakenly|misleadingly|erroneously|hardly|barely|scarcely"
ADVERBS = rf"(?:(?:also|both|all|each|then|further|only|do|does|(?!{_DENYING})[a-z]{{2,20}}ly) ){{0,2}}"
SAYS = (
    r"(?:(?:state|say|mention|note|indicate|suggest|explain|report|describe|highlight|emphasi[sz]e|show|confirm|reveal"
    r"|add|conclude|provide|list|outline|detail|define|agree|recommend|advise|give|offer|cite|cover|explore|present"
    r"|warn|tell|argue|consider|examine|contain|include)s?(?: us)?|(?:discuss|stress|address)(?:es)?"
    r"|(?:specif|clarif|impl|identif)(?:y|ies)|points? out|talks? about|(?:is|are) about"
    r"|(?:focus(?:es)?|touch(?:es)?|reflects?) (?:[a-z]{2,20}ly )?on)"
)
GREETING = (
    r"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))(?: there| all| everyone| team| colleagues"
    r"| sir or madam|(?-i:(?: (?:Mr|Mrs|Ms|Dr|Prof)\.?)?(?: [A-Z][\w'’-]{0,30}){0,3}))"
)
_SAYING = r"(?:stat|say|not|mention|explain|discuss|highlight|emphasi[sz]|suggest|describ)ing"

_SOURCE_SAYS = (
    rf"{SOURCE} {ADVERBS}(?:(?:concludes|ends|begins|starts|opens) by {_SAYING}|(?:goes on to )?{SAYS})(?: that\b|[,:])"
)
_OF_SOURCE = (
    rf"(?:{ACCORDING}|from|in|using|answering the question based on) {SOURCE}(?:,|:| (?=it |there |here|the |an? ))",
    rf"as {SOURCE} {ADVERBS}{SAYS},",
    _SOURCE_SAYS,
    # Without "that", a source or a document may be a thing in the world: "The source provides half of the water".
    rf"(?=(?:\S+ ){{0,3}}(?:passage|article|excerpt)){SOURCE} {ADVERBS}"
    rf"(?:(?:concludes|ends|begins|starts|opens) by {_SAYING}|(?:goes on to )?{SAYS}) "
    r"(?:(?:some |more |specific |additional )?(?:information|details) (?:on|about|regarding)\b)?",
    rf"{SOURCE} {ADVERBS}(?:says?|states?) ",
)
_ATTRIBUTION = any_of(*_OF_SOURCE)
_OPENER = any_of(
    *_OF_SOURCE,
    r"(?:however|therefore|thus|hence|so|also|and|but|yet|additionally|furthermore|moreover|besides|overall|finally"
    r"|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|similarly|likewise|meanwhile|consequently|nevertheless"
    r"|nonetheless|indeed|instead|rather|actually|specifically|notably|importantly|interestingly|unfortunately"
    r"|fortunately|ultimately|essentially|basically|alternatively|conversely|well|again|of course|that said"
    r"|in (?:addition|summary|short|brief|conclusion|fact|contrast|particular|other words|essence)|by contrast"
    r"|on the other hand|for (?:example|instance)|as a result|by the way|as you (?:may )?know|as requested"
    r"|to (?:summari[sz]e|sum up|conclude|recap|(?:further )?elaborate|answer (?:the|your) question)"
    r"|as (?:mentioned|noted|stated) (?:above|earlier|before))[,:]",
    r"(?:but|and|therefore)(?-i:(?= [a-z]| I ))",
    r"(?:please )?(?:note|nb|answer|a|tl;dr|conclusion|response|fun fact|tip|p\.?s\.?) ?:",
    r"(?:summary|(?:article )?summari[sz]ed)(?: \(?(?:in |within )?\d{1,4} words\)?)?:",
    r"(?:sure(?: thing)?|certainly|absolutely|of course|okay|ok|alright|great|no problem|thanks|thank you"
    r"|(?:that['’]s an? |what an? )?(?:great|good|excellent|interesting) question)(?:[,!]| [—–-])",
    # "Hello Kitty, a cartoon cat, ..." greets nobody.
    rf"{GREETING}(?:,(?! (?:an?|the|which|who|[a-z]+ed) [^,]{{1,200}}, (?:is|has|[a-z]+ed|was)\b)|[!:]| [—–-])",
    r"(?:i['’]m sorry|i am sorry|sorry|i apologi[sz]e(?: for [a-z ]{1,40})?|as an ai(?: language model| assistant)?),",
    r"it(?: is|['’]s) (?:also )?(?:(?:important|interesting) to (?:note|remember|keep in mind|mention)"
    r"|worth (?:noting|mentioning)|stated|mentioned|noted) that\b",
    r"it (?:(?:should|can) (?:also )?be (?:noted|concluded|inferred|seen|said)|appears|seems|is clear) that\b",
    r"(?:please )?(?:note|(?:keep|bear) in mind|remember|be aware) that\b",
    r"(?:we|i) can (?:see|conclude|infer|say|confirm|tell you) that\b",
    r"(?:i['’]m|i am|we['’]re|we are) (?:happy|pleased|glad|delighted|proud|sorry|afraid)"
    r"(?: to (?:say|report|announce|confirm|share|tell you))? that\b",
)
_LABEL = re.compile(r"[^:]{1,80}: ")
_ASIDE = any_of(
    rf",? {ACCORDING} {SOURCE}(?:,(?= (?:is|are|was|were|has|have)\b)|(?=[.,:;!)]|$| (?:and|by|to|for|is|are|aims)\b))",
    r", (?:however|therefore|on the other hand|for example|for instance),(?= (?:is|are|was|were|has|have|can)\b)",
    rf"(?:(?<=,)|(?<=, and)|(?<=, but)|(?<=, while)|(?<=;)) {_SOURCE_SAYS}",
)


def without_attribution(text: str) -> str:
    """Without an opening that points at the given text. "According to the WHO" is part of the claim, and stays."""
    found = _ATTRIBUTION.match(text)
    return capitalised(text[found.end() :].lstrip()) if found else text


def without_openers(text: str) -> str:
    start = 0
    while opener := _OPENER.match(text, start):
        start = opener.end() + text.startswith(" ", opener.end())
    return text[start:]


def without_asides(text: str) -> str:
    """Without the framing inside a sentence, or after its label: "Price: According to the passage, ..."."""
    if (label := _LABEL.match(text)) and (rest := without_openers(text[label.end() :])):
        text = label[0] + capitalised(rest) if len(rest) < len(text) - label.end() else text
    return _ASIDE.sub("", text)


def capitalised(text: str) -> str:
    """With a capital at its start, unless the first word has its own idea of case (iPhone, mRNA, p53)."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() and not any(map(str.isdigit, first)) else text
