"""Tell what a sentence asserts about the world from what it says about the answer, the sources or the reader.

The patterns name what is set aside, and all else is checked: a missed remark costs a false alarm, while a missed
assertion would pass a draft unchecked.
"""

import re

from borneout.language.marks import ACCORDING, SOURCE


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


_ADVERBS = r"(?:(?:also|both|all|each|then|further|only|do|does|however,|[a-z]+ly) ){0,2}"
_SAYS = (
    r"(?:(?:state|say|mention|note|indicate|suggest|explain|report|describe|highlight|emphasi[sz]e|show|confirm|reveal"
    r"|add|conclude|provide|list|outline|detail|define|agree|recommend|advise|give|offer|cite|cover|explore|present"
    r"|warn|tell)s?(?: us)?|(?:discuss|stress|address)(?:es)?|(?:specif|clarif|impl|identif)(?:y|ies)|points? out"
    r"|talks? about|(?:focus(?:es)?|touch(?:es)?) (?:[a-z]+ly )?on|(?:is|are) about)"
)
_SAYING = r"(?:stat|say|not|mention|explain|discuss|highlight|emphasi[sz]|suggest|describ)ing"
_NAME = r"(?-i:(?: (?:Mr|Mrs|Ms|Dr|Prof)\.?)?(?: [A-Z][\w'’-]*){0,3})"
_QUOTED = r"[\"“][^\"“”]{1,300}[\"”]"

_OPENER = _any_of(
    r"(?:however|therefore|thus|hence|so|also|and|but|yet|additionally|furthermore|moreover|besides|overall|finally"
    r"|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|similarly|likewise|meanwhile|consequently|nevertheless"
    r"|nonetheless|indeed|instead|rather|actually|specifically|notably|importantly|interestingly|unfortunately"
    r"|fortunately|ultimately|essentially|basically|alternatively|conversely|well|again|of course|that said"
    r"|in (?:addition|summary|short|brief|conclusion|fact|contrast|particular|other words|essence)|by contrast"
    r"|on the other hand|for (?:example|instance)|as a result|by the way|as you (?:may )?know|as requested"
    r"|to (?:summari[sz]e|sum up|conclude|recap|answer (?:the|your) question)|(?:further )?to elaborate"
    r"|to further elaborate|as (?:mentioned|noted|stated) (?:above|earlier|before)),",
    r"(?:but|and|therefore|however(?! (?:much|many|long))|although(?= (?:i|the passages?)\b))(?= )",
    r"(?:please )?(?:note|nb|answer|a|summary|tl;dr|conclusion|response|fun fact|tip|p\.?s\.?) ?:",
    r"(?:sure(?: thing)?|certainly|absolutely|of course|okay|ok|alright|great|no problem|thanks|thank you"
    r"|(?:that['’]s an? |what an? )?(?:great|good|excellent|interesting) question)(?:[,!]| [—–-])",
    rf"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))(?: there| all| everyone| team| colleagues|{_NAME})"
    r"(?:[,!:]| [—–-])",
    r"(?:i['’]m sorry|i am sorry|sorry|i apologi[sz]e(?: for [a-z ]{1,40})?|as an ai(?: language model| assistant)?),",
    r"it(?: is|['’]s) (?:also )?(?:(?:important|interesting) to (?:note|remember|keep in mind|mention)"
    r"|worth (?:noting|mentioning)) that\b",
    r"it (?:(?:should|can) (?:also )?be (?:noted|concluded|inferred|seen|said)|appears|seems|is clear) that\b",
    r"(?:please )?(?:note|(?:keep|bear) in mind|remember|be aware) that\b",
    r"(?:we|i) can (?:see|conclude|infer|say|confirm|tell you) that\b",
    r"(?:i['’]m|i am|we['’]re|we are) (?:happy|pleased|glad|delighted|proud|sorry|afraid)"
    r"(?: to (?:say|report|announce|confirm|share|tell you))? that\b",
    rf"(?:{ACCORDING}|from|in|using|answering the question based on) {SOURCE}(?:,|:| (?=it |there |here|the |an? ))",
    rf"as {SOURCE} {_ADVERBS}{_SAYS},",
    rf"{SOURCE} {_ADVERBS}(?:(?:concludes|ends|begins|starts|opens) by {_SAYING}|(?:goes on to )?{_SAYS})"
    r"(?: that\b|[,:]| (?:some |more |specific |additional )?(?:information|details) (?:on|about|regarding)\b|(?= ))",
    r"it is (?:also )?(?:stated|mentioned|noted) that\b",
)
_AFTER_LABEL = re.compile(r"[^:]{1,80}: ")
_ASIDE = _any_of(
    rf",? (?:{ACCORDING}) {SOURCE}(?:,|(?=[.:;!]|$| (?:and|by|to|for|is|are)\b))",
    r", (?:however|therefore|on the other hand|for example|for instance),(?= (?:is|are|was|were|has|have|can|[a-z]+s)\b)",
)

_NOT = r"(?: not|n['’]t|not)"
_TOLD = (
    r"(?:provided|mentioned|specified|stated|given|addressed|discussed|listed|included|found|available|described"
    r"|covered|explained|answered|determined)"
)
_CANNOT = r"(?:can(?:not| not|['’]t)|could(?: not|n['’]t)|(?:am |are |was )?(?:unable|not able) to)"
_REFUSAL = _any_of(
    rf"(?:(?:i|we)(?:['’]m)? )?{_CANNOT} {_ADVERBS}(?:answer|provide|give|say|tell|determine|find|confirm|verify|help"
    r"|assist|offer|comment|summari[sz]e)\b",
    rf"i (?:do|did){_NOT} (?:know|have|see|find)\b|i(?:['’]m| am) (?:not (?:sure|certain)|unsure)\b",
    r"i (?:have|found) no (?:information|way|access|idea|mention)\b",
    rf"(?:{SOURCE}|they|it(?= \S+ (?:not )?(?:mention|specify|say)\b)) {_ADVERBS}(?:do|does|did){_NOT} {_ADVERBS}"
    r"(?:mention|specify|say|(?:provide|give|contain|offer) (?:[a-z]+ ){0,3}(?:information|details|instructions|answer))\b",
    rf"{SOURCE} {_ADVERBS}(?:(?:do|does|did){_NOT}|lacks?|(?:makes?|provides?|contains?|gives?) no"
    rf"|(?:is|are){_NOT} {_ADVERBS}(?:relevant|related|clear|enough|sufficient))\b",
    rf"(?:none of|neither(?: of)?) (?:{SOURCE}|passage)",
    rf"(?:does|do){_NOT} {_ADVERBS}(?:mention|specify|provide (?:[a-z]+ ){{0,3}}(?:information|details|instructions))\b",
    r"there (?:is|was)(?: no| not|n['’]t| insufficient) (?:(?:enough|specific|additional|clear|direct|explicit|further"
    r"|other|definitive|relevant|sufficient) ){0,2}(?:information|mention|answer)\b",
    rf"[^,;]{{0,200}}\b(?:not|no|none|cannot)\b[^,;]{{0,100}}?\b{_TOLD} (?:in|by|from|within|based on) {SOURCE}",
    r"[^,;]{1,200} (?:is|are) not (?:explicitly|specifically|directly|clearly) (?:mentioned|stated|provided|specified)\W*$",
    rf"(?:the|this|your) (?:answer|question)\b.{{0,300}} cannot be {_ADVERBS}{_TOLD}",
    r"(?:without [^,]{1,150}, )?it(?: is|['’]s) (?:difficult|hard|impossible|not possible) to "
    rf"{_ADVERBS}(?:say|answer|tell|determine|give|provide)\b",
    r"(?:no|not enough|insufficient) (?:information|answer|context)\b[a-z ]{0,40}\W*$",
    r"(?:unknown|n/a|not (?:specified|mentioned|stated|provided)|none mentioned|unanswerable)\W*$",
)
_COURTESY = _any_of(
    r"(?:i |we )?hope (?:this|that|these|it|you|all)\b",
    r"(?:please |just )?(?:let (?:me|us) know|feel free|(?:do not|don['’]t) hesitate)\b",
    r"if you (?:have|need|want|would like|['’]d like)\b.{0,120}\b(?:let (?:me|us) know|feel free|ask|hesitate|reach out)",
    r"(?:if|could|can) you (?:could |can )?(?:please )?(?:provide|share|clarify)\b|please (?:provide|clarify) more\b",
    r"i(?:['’]d| would|['’]ll| will|['’]m| am) (?:be )?(?:happy|glad|here) to (?:help|assist|answer|provide|explain)\b",
    r"i(?: can| will| would|['’]ll) (?:help|assist|explain|answer|summari[sz]e|provide|try|do my best)\b",
    r"(?:many )?thank(?:s| you)(?: (?:so|very) much| again| in advance)?(?: for\b|\W*$)",
    r"(?:i|we) (?:apologi[sz]e|look forward)\b|looking forward to\b|(?:i['’]m |i am )?sorry(?: for\b|\W*$)",
    r"(?:sure(?: thing)?|certainly|of course|okay|ok|no problem|good luck|enjoy(?: your [a-z ]{1,40})?|happy [a-z]+ing"
    r"|(?:(?:best|kind|warm) )?regards|best(?: wishes)?|all the best|(?:yours )?(?:sincerely|faithfully|truly)|cheers"
    r"|you['’]re welcome|have (?:fun|a (?:nice|good|great) [a-z]+)|that['’]s (?:it|all)|welcome|(?:good)?bye"
    rf"|(?:that['’]s an? )?(?:great|good|excellent) question)(?:,{_NAME})?\W*$",
    rf"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))(?: there| all| everyone| team|{_NAME})\W*$",
    r"\(?(?:word count:? \d+(?: words)?|\d+ words)\)?\W*$",
    r"(?:this|the above|the|my) (?:summary|answer|response|steps|information) (?:above )?(?:is|are|has|contains) "
    rf"(?:(?:about |exactly |within |under )?\d+ words|based (?:solely |only )?on {SOURCE})",
    r"let(?:['’]s| us| me) (?:take|look|dive|break|start|begin|explore|explain|see|go|get)\b",
    r"(?:sources?|references?): ",
    r"(?:passage|method|option|step|part) \d{1,2}\W*$",
)
_PRESENTING = _any_of(
    r"(?:here|below)(?:['’]s| is| are) (?:(?:some(?: of the)?|a few|several|an?|the|my|your) )?",
    r"the following (?:is|are) (?:(?:some|an?|the) )?",
)
_ABOUT_ITSELF = re.compile(
    r"(?:(?:[\w-]+,? ){0,3}?(?:summary|answer|response|overview|explanation|breakdown)\b"
    rf"(?: (?:of|to|for) (?:{SOURCE}|the news|(?:the|your) question))?"
    r"(?:,? \(?(?:in|within|of|under|with)\b[a-z ]{0,20} \d+ words(?: or (?:less|fewer))?\)?)?(?: (?:of|on|about)\b)?) ?",
    re.IGNORECASE,
)
_ANSWER_IS = re.compile(
    rf"(?:the|my) (?:(?:short|brief|correct|final) )?answer(?: to (?:the|your|this) question)?(?:,? (?P<asked>{_QUOTED}),?)?"
    r" (?:is|would be|can be summari[sz]ed as)\b(?: as follows| that\b)?[:,]? ?",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"(?:(?:so|and|but|in|on|at|to|for|by|with|from) )?(?:wh(?:o|om|ose|at|ich|en|ere|y)|how|(?:is|are|was|were|do|does"
    r"|did|has|have|had|could|should|would)(?:n['’]t)?|am|can|will|shall|may|might|any|anything|want|need|ready|ever)\b",
    re.IGNORECASE,
)
_RHETORICAL = _any_of(
    r"^(?:(?:did|do) you (?:know|reali[sz]e)|(?:are|were) you aware|have you heard)(?: that\b|,|(?= (?:the|an?) ))",
    r", (?:right|correct|(?:is|are|was|were|do|does|did|has|have)(?:n['’]t)? (?:it|he|she|they|there))(?=\?$)",
)
_JOINT = re.compile(
    r"(,? but (?:rather |instead )?|; | [—–] |—|: |, (?:and|so|although|though|yet|as|since|however,?) |,? because )"
)
# What a remark slips in: "I hope this shows you that ...", "Thanks for asking about Orlan, which ...".
_SLIPPED = re.compile(
    r"\b(?:see|shows?|know|understand|clarifies|clear|confirm(?:s|ing)?|noting|explains?|beyond the fact|except"
    r"|other than|only)(?: you)? (?:that|why) (?P<clause>.+)"
    r"|(?P<described>(?-i:(?:[A-Z][\w'’-]* ){0,4}[A-Z][\w'’-]*)|the(?: [\w-]+){1,3}), (?:which|who) (?P<predicate>.+)",
    re.IGNORECASE,
)


def assertion(text: str) -> str:
    """What the sentence asserts, with its framing set aside; empty if it asserts nothing."""
    if (direct := _RHETORICAL.sub("", text)) != text:
        text = direct.strip().removesuffix("?") + "."
    text = without_framing(text)
    pieces = _JOINT.split(text)
    clauses = [_without_openers(clause) for clause in pieces[::2]]
    remarks = [_is_remark(clause) for clause in clauses]
    if text.endswith("?"):
        if _ASKING.match(text) or len(text.split()) <= 4:
            return ""
        remarks[-1] = any(_ASKING.match(phrase) for phrase in clauses[-1].split(", "))
    if not any(remarks):
        return text if any(character.isalnum() for character in text) else ""
    kept = ""
    for joint, clause, is_remark in zip(["", *pieces[1::2]], clauses, remarks, strict=True):
        if clause := _slipped_into(clause) if is_remark else clause:
            kept += joint + clause if kept else clause
    return capitalised(kept) if any(character.isalnum() for character in kept) else ""


def without_framing(text: str) -> str:
    """The sentence without "However," "According to the passage," "The article states that" and their like."""
    bare = _without_openers(text)
    if label := _AFTER_LABEL.match(bare):
        rest = _without_openers(bare[label.end() :])
        bare = label[0] + rest if rest else bare
    if not _is_remark(bare):
        bare = _ASIDE.sub("", bare)
    return text if bare == text else capitalised(bare)


def topic(text: str) -> str | None:
    """What "Here are the steps to ...:" presents; empty where it presents only "a summary", None for other text."""
    text = _without_openers(text)
    if not (presenting := _PRESENTING.match(text)):
        return None
    rest = text[presenting.end() :]
    if itself := _ABOUT_ITSELF.match(rest):
        rest = rest[itself.end() :]
    return capitalised(_ASIDE.sub("", rest).strip(" :.,!"))


def announced_answer(text: str) -> tuple[str | None, str] | None:
    """The question, if it is quoted, and the answer in 'The answer to the question "..." is ...'."""
    if not (announced := _ANSWER_IS.match(text)):
        return None
    return announced["asked"] and announced["asked"][1:-1], text[announced.end() :]


def capitalised(text: str) -> str:
    """With a capital at its start, unless the first word has its own idea of case (iPhone, mRNA, p53)."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() and not any(map(str.isdigit, first)) else text


def _without_openers(text: str) -> str:
    start = 0
    while opener := _OPENER.match(text, start):
        start = opener.end() + text.startswith(" ", opener.end())
    return text[start:]


def _is_remark(clause: str) -> bool:
    if presenting := _PRESENTING.match(clause):
        # "Here is the oldest tram in Europe." asserts; "Here is a summary." does not.
        return not clause.endswith(".") or bool(_PRESENTED.match(clause, presenting.end()))
    return bool(_REFUSAL.match(clause) or _COURTESY.match(clause))


_PRESENTED = re.compile(
    r"(?:[\w-]+,? ){0,3}?(?:summary|answer|response|overview|explanation|breakdown|list|guide|steps|tips|ways|examples"
    r"|points|facts|details|reasons|findings|results|how|what|why)\b",
    re.IGNORECASE,
)
_PRESUPPOSED = re.compile(r"why (.+)|how ((?!to |you ).*(?:\b(?:1[6-9]|20)\d\d\b|[$€£]\d|\d%).*)", re.IGNORECASE)


def _slipped_into(remark: str) -> str:
    if (presented := topic(remark)) and (presupposed := _PRESUPPOSED.fullmatch(presented)):
        return presupposed[1] or presupposed[2]
    if not (slipped := _SLIPPED.search(remark)):
        return ""
    if slipped["described"]:
        return f"{slipped['described']} {slipped['predicate']}"
    # "I cannot confirm that it closed" does not say that it closed.
    denied = _REFUSAL.match(remark) and not re.match("beyond|except|other than|only", slipped[0])
    return "" if denied else slipped["clause"]
