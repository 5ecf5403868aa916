"""Tell what a sentence asserts about the world from what it says about the answer, the sources or the reader.

The patterns name what is set aside, and all else is checked: a missed remark costs a false alarm, while a missed
assertion would pass a draft unchecked.
"""

import re

from borneout.language.framing import ADVERBS, GREETING, SAYS, any_of, capitalised, without_asides, without_openers
from borneout.language.marks import SOURCE

_NOT = r"(?: not|n['’]t)"
_TOLD = (
    r"(?:provided|mentioned|specified|stated|given|addressed|discussed|listed|included|found|available|described"
    r"|covered|explained|answered|determined)"
)
_CANNOT = r"(?:can(?:not| not|['’]t)|could(?: not|n['’]t)|(?:am |are |was )?(?:unable|not able) to)"
_ANSWER = rf"(?:[\w-]+ ){{0,5}}(?:information|details|instructions|answer|response|explanation|mention|{SOURCE})\b"
_REFUSAL = any_of(
    # "We could not find asbestos" and "Unable to find work, he left" are claims.
    rf"(?:(?:i|we)(?:['’]m)? )?{_CANNOT} {ADVERBS}(?:answer(?! the (?:phone|door|charges?))|summari[sz]e"
    rf"|(?:provide|give|find|offer) {_ANSWER}|(?:say|tell|determine|confirm|verify|find)\b.{{0,200}} {SOURCE})",
    rf"i(?:['’]m)? {_CANNOT} {ADVERBS}(?:provide|give|say|tell|determine|confirm|verify|help|assist|comment)\b",
    rf"i (?:do|did){_NOT} (?:know\b|have access\b|(?:have|see|find) {_ANSWER})",
    r"i(?:['’]m| am) (?:not (?:sure|certain)|unsure|able to answer)\b",
    r"i (?:have|found) no (?:information|way|access|idea|mention)\b",
    rf"{SOURCE} {ADVERBS}(?:(?:do|does){_NOT} {ADVERBS}(?:{SAYS}|answer|have|seem|appear|make)"
    rf"|(?:lacks?|(?:makes?|provides?|contains?|gives?)(?= no| enough| sufficient)) {_ANSWER}"
    rf"|(?:is|are){_NOT} {ADVERBS}(?:relevant|related|clear|enough|sufficient))\b",
    rf"(?:none of|neither(?: of)?|no) (?:{SOURCE}|passage) {ADVERBS}{SAYS}\b",
    rf"(?:(?:it|they) )?{ADVERBS}(?:do|does){_NOT} {ADVERBS}(?:mention|specify|provide (?:any|specific) {_ANSWER})",
    rf"there is(?: no| not|n['’]t| insufficient) (?:[a-z]+ ){{0,2}}(?:information|mention|answer)\b"
    r"(?! (?!on|about|in|of|to|for|from|that|as|with|available|given|made|here|\w+(?:ed|ing|ly)\b)[a-z])"
    rf"(?!.{{0,200}} in (?!{SOURCE})the )",
    rf"[^,;]{{0,200}}\b(?:not|no|none|cannot)\b[^,;]{{0,100}}?\b{_TOLD} (?:in|by|from|within|based on) {SOURCE}",
    r"[^,;]{1,200} (?:is|are) not (?:explicitly|specifically|directly|clearly) (?:mentioned|stated|provided)\W*$",
    rf"(?:the|this|your) (?:answer|question)\b.{{0,300}} cannot be {ADVERBS}{_TOLD}",
    r"(?:without [^,]{1,150}, )?it(?: is|['’]s) (?:difficult|hard|impossible|not possible) to "
    rf"{ADVERBS}(?:say|answer|(?:give|provide) {_ANSWER}|determine\b.{{0,200}} (?:{SOURCE}|information|context))",
    r"(?:no|not enough|insufficient) (?:information|answer|context)(?: (?:is |was )?(?:provided|given|available)"
    r"| to answer[a-z ]{0,20})?\W*$",
    r"(?:unknown|no idea|n/a|not (?:specified|mentioned|stated|provided)|none mentioned|unanswerable)\W*$",
)
_COURTESY = any_of(
    r"(?:i |we )?hope (?:this|that|these|it|you|all)\b",
    r"(?:please |just )?(?:let (?:me|us) know|feel free|(?:do not|don['’]t) hesitate)\b",
    r"if you (?:have|need|want|would like)\b.{0,120}\b(?:let (?:me|us) know|feel free|just ask|hesitate|reach out)",
    r"(?:if|could|can) you (?:could |can )?(?:please )?(?:provide|share|clarify) (?:me|more|additional|further)\b",
    r"please (?:provide|share) (?:me|more|additional|further)\b",
    r"i(?:['’]d| would|['’]ll| will|['’]m| am) (?:be )?(?:happy|glad|here) to (?:help|assist|answer|provide|explain)\b",
    r"i(?: can| will| would|['’]ll) (?:help|assist|explain|answer|summari[sz]e|provide|try|do my best)\b",
    r"(?:many )?thank(?:s| you)(?: (?:so|very) much| again| in advance)?(?: for\b|\W*$)",
    r"(?:i|we) (?:apologi[sz]e|look forward)\b|looking forward to\b|(?:i['’]m |i am )?sorry(?: for\b|\W*$)",
    r"(?:sure(?: thing)?|certainly|of course|okay|ok|no problem|good luck|enjoy(?: your [a-z ]{1,40})?|happy [a-z]+ing"
    r"|(?:(?:best|kind|warm) )?regards|best(?: wishes)?|all the best|(?:yours )?(?:sincerely|faithfully|truly)|cheers"
    r"|you['’]re welcome|have (?:fun|a (?:nice|good|great) [a-z]+)|that['’]s (?:it|all)|welcome(?: aboard| back)?"
    r"|(?:good)?bye|thanks"
    r"|happy to help|(?:that['’]s an? )?(?:great|good|excellent) question|spoiler alert|stay tuned|read on"
    r"|(?:tune in|read on) to find out)(?:,(?-i:(?: [A-Z][\w'’-]{0,30}){1,3}))?\W*$",
    rf"{GREETING}\W*$",
    r"\(?\d+ words\W*$",
    r"(?:this|the above|the|my) (?:summary|answer|response|steps|information) (?:above )?(?:is|are|has|contains) "
    rf"(?:(?:about |exactly |within |under )?\d+ words"
    rf"|based (?:solely |only )?on (?:{SOURCE}|the limited information))",
    r"let(?:['’]s| us| me) (?:take|look|dive|break|start|begin|explore|explain|see|go|get)\b",
    r"(?:passage|method|option|step|part) \d{1,2}\W*$",
)
_FIGURE = r"\b(?:1[6-9]|20)\d\d\b|[$€£]\d|\d ?%|\d{3}\b(?! words)"
_CREDIT = re.compile(r"(?:sources?|references?): |\[\^?\w{1,10}\]: |\(?word count:? \d+(?: words)?\W*$", re.IGNORECASE)
_STATES = re.compile(
    r" (?:is|are|was|were|has|have|had) |[$€£]\d|\d ?%(?!\w)"
    r"| (?!accessed|retrieved|published|updated|viewed)[a-z]{3,}ed (?:\d|the |an? )"
)
"""A footnote or a credit line with one of these says something of its own."""
_TO_OTHERS = re.compile(
    r"(?<!enough )(?<!sufficient )(?:information|details) to (?!answer|address|assess)(?:\w+ )?\w+(?<!thi)s\b"
)
"""It is a policy, and no refusal, that "we cannot provide information to third parties"."""

_PRESENTING = re.compile(
    r"(?:(?:here|below)(?:['’]s| is| are)|the following (?:is|are)) "
    r"(?:(?:some(?: of the)?|a few|several|an?|the|my|your) )?",
    re.IGNORECASE,
)
_PRESENTED = re.compile(
    r"(?:[\w-]+,? ){0,3}?(?:summary|answer|response|overview|explanation|breakdown|list|guide|steps|tips|ways|examples"
    r"|points|facts|details|reasons|findings|results|how|what|why)\b",
    re.IGNORECASE,
)
_ITSELF = re.compile(
    r"(?:[\w-]+,? ){0,3}?(?:summary|answers?|response|overview|explanation|breakdown)\b"
    rf"(?: (?:of|to|for) (?:{SOURCE}|the news|(?:the|your) question(?: [\"“][^\"“”]{{1,300}}[\"”])?))?"
    r"(?:,? \(?(?:in|within|of|under|with)\b[a-z ]{0,20} \d+ words(?: or (?:less|fewer))?\)?)?"
    r"(?: (?:of|on|about)\b)? ?",
    re.IGNORECASE,
)
_ANSWER_IS = re.compile(
    r"(?:the|my) (?:(?:short|brief|correct|final) )?answer(?: to (?:the|your|this) question)?"
    r"(?:,? [\"“](?P<asked>[^\"“”]{1,300})[\"”],?)?"
    r" (?:is|would be|can be summari[sz]ed(?: as| in \w+ steps)?)\b(?: as follows| follows| that\b)?[:,]? ?",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"(?:Q: )?(?:(?:so|and|but|in|on|at|to|for|by|with|from) )?(?:wh(?:o|om|ose|at|ich|en|ere|y)|how|(?:is|are|was|were"
    r"|do|does|did|has|have|had|could|should|would)(?:n['’]t)?|am|can|will|shall|may|might|any|anything|want|need|ready"
    r"|ever|question)\b",
    re.IGNORECASE,
)
_RHETORICAL = any_of(
    r"^(?:(?:did|do) you (?:know|reali[sz]e)|(?:are|were) you aware|have you heard|isn['’]t it \w+)(?: that\b|,)",
    r"^did you know(?! (?:wh|how|about|this|it\W*$))(?= \w)",
    r", (?:right|correct|(?:is|are|was|were|do|does|did|has|have)(?:n['’]t)? (?:it|he|she|they|there))(?=\?$)",
)
_CONCEDED = re.compile(r"(?:while|although|though|since|as) ([^,]+), ", re.IGNORECASE)
_JOINT = re.compile(
    r"(,? but (?:rather |instead )?|; | [—–] |—|: |, (?:and|so|although|though|yet|as|since|however,?) |,? because "
    r"|, (?=(?:the|it|they|we|he|she|this|[A-Z][\w-]{0,30})(?: [\w-]{1,30}){0,4}"
    r" (?:is|are|was|were|has|had|do|does|[a-z]+ed)\b))"
)
# After "The passages do not give a price, but", the subject is still the passages.
_STILL_SAYS = re.compile(rf"(?:(?:it|they) )?{ADVERBS}{SAYS} (?:that )?", re.IGNORECASE)
_DESCRIBED = re.compile(
    r"\b(?P<name>(?:[A-Z][\w'’-]{0,30} ){0,4}[A-Z][\w'’-]{0,30}|the(?: [\w-]{1,30}){1,3}), "
    r"(?:(?:which|who) (?P<does>(?:[^,]|,\d)+)|(?P<is>(?:an?|the|[a-z]+ed (?:in|by|on)) (?:[^,]|,\d)+))"
)
_TOLD_THAT = re.compile(
    r"\b(?:see|shows?|know|understand|clarifies|clear|confirm(?:s|ing)?|noting)(?: you)? (?:that|why) (.+)"
)
_EXCEPT_THAT = re.compile(r"\b(?:beyond|except|other than|apart from|only)(?: the fact| stating| saying)? that (.+)")
_PRESUPPOSED = re.compile(rf"why (.+)|how ((?!to |you ).*(?:{_FIGURE}).*)", re.IGNORECASE)


def assertion(text: str) -> str:
    """What the sentence asserts, with its framing set aside; empty if it asserts nothing."""
    if credit := _CREDIT.match(text):
        if not _STATES.search(text):
            return ""
        text = capitalised(text[credit.end() :])
    if text.endswith("?") and (direct := _RHETORICAL.sub("", text)) != text:
        text = capitalised(direct.strip()[:-1]) + "."
    bare = without_openers(text)
    if bare.endswith("?") and (_ASKING.match(bare) or len(bare.split()) <= 4):
        return _described(bare)
    if (conceded := _CONCEDED.match(bare)) and _REFUSAL.match(conceded[1]):
        bare = f"{conceded[1]}; {bare[conceded.end() :]}"
    pieces = _JOINT.split(bare)
    clauses = [without_openers(clause) for clause in pieces[::2]]
    remarks = [_is_remark(clause) for clause in clauses]
    remarks[-1] |= bare.endswith("?") and bool(_ASKING.match(clauses[-1].rpartition(", ")[2]) and len(clauses) > 1)
    if any(remarks):
        bare = ""
        for joint, clause, is_remark in zip(["", *pieces[1::2]], clauses, remarks, strict=True):
            if not bare and not is_remark and joint and (says := _STILL_SAYS.match(clause)):
                clause = clause[says.end() :]
            if clause := _slipped_into(clause) if is_remark else clause:
                bare += joint + clause if bare else clause
    bare = without_asides(bare)
    if not any(character.isalnum() for character in bare):
        return ""
    return text if bare == text else capitalised(bare)


def topic(text: str) -> str:
    """What "Here are the steps to ...:" presents. "Here is a summary:" and other sentences present nothing."""
    text = without_openers(text)
    if not (presenting := _PRESENTING.match(text)):
        return ""
    itself = _ITSELF.match(text, presenting.end())
    return capitalised(without_asides(text)[(itself or presenting).end() :].strip(" :.,!"))


def announced_answer(text: str) -> tuple[str | None, str] | None:
    """The question, if it is quoted, and the answer in 'The answer to the question "..." is ...'."""
    announced = _ANSWER_IS.match(text)
    return (announced["asked"], text[announced.end() :]) if announced else None


def _is_remark(clause: str) -> bool:
    if presenting := _PRESENTING.match(clause):
        # "Here is the oldest tram in Europe." asserts; "Here is a summary." does not.
        return not clause.endswith(".") or bool(_PRESENTED.match(clause, presenting.end()))
    # "Thank you for the $500 that you gave in 2021" is polite, and may be wrong.
    is_courtesy = _COURTESY.match(clause) and not re.search(_FIGURE, _unslipped(clause))
    return bool(is_courtesy or (_REFUSAL.match(clause) and not _TO_OTHERS.search(clause)))


def _unslipped(remark: str) -> str:
    return _TOLD_THAT.sub("", _DESCRIBED.sub("", remark))


def _slipped_into(remark: str) -> str:
    """What a remark asserts on the way: "I hope you can see that ...", "Here is why ..."."""
    if presupposed := _PRESUPPOSED.fullmatch(topic(remark)):
        return presupposed[1] or presupposed[2]
    # "I cannot confirm that it closed" does not say that it closed.
    told = (_EXCEPT_THAT if _REFUSAL.match(remark) else _TOLD_THAT).search(remark)
    return told[1] if told else _described(remark)


def _described(remark: str) -> str:
    """The statement in "... about Orlan, which closed in 1990"."""
    if not (found := _DESCRIBED.search(remark)) or (found["is"] and not re.search(rf"{_FIGURE}|est\b", found["is"])):
        return ""
    return capitalised(f"{found['name']} {found['does'] or 'is ' + found['is']}".rstrip(".:?!")) + "."
