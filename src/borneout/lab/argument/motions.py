"""Other wordings of a training motion, on its own side or the opposite one.

The public sets word nearly every motion "We should ...", and take each topic from one side only. Trained on
those alone, a model learns what is usually said of a topic rather than which way the motion points.
"""

import random
import re

_AGAINST = "abandon|abolish|ban|cancel|disband|end|fight(?! for)|limit|prohibit|not subsidize"
_FOR = "adopt|build|fight for|further exploit|increase|introduce|legalize|promote|protect|subsidize|support"
_FORMS = (
    (re.compile(rf"(?:We should|This house would) (?:{_AGAINST}) (.+)"), False),
    (re.compile(rf"(?:We should|This house would) (?:{_FOR}) (.+)"), True),
    (re.compile(r"(.+) should be (?:abandoned|abolished|banned|ended|a criminal offence)"), False),
    (re.compile(r"(.+) should be (?:mandatory|protected)"), True),
)
_VERBS = {
    False: "ban/banned abolish/abolished restrict/restricted end/ended reject/rejected phase_out/phased_out"
    " limit/limited prohibit/prohibited scrap/scrapped stop/stopped discourage/discouraged",
    True: "support/supported keep/kept allow/allowed subsidize/subsidized promote/promoted expand/expanded"
    " adopt/adopted legalize/legalized fund/funded encourage/encouraged introduce/introduced",
}
_PROPOSALS = (
    "We should {verb} {topic}",
    "We should {verb} {topic}",
    "{topic} should be {participle}",
    "This house would {verb} {topic}",
    "The government must {verb} {topic}",
    "Should we {verb} {topic}?",
    "{verb} {topic}",
)
_DENIALS = ("We should not {verb} {topic}", "{topic} should not be {participle}")
_JUDGEMENTS = {
    False: ("{topic} would do more harm than good", "{topic} should be illegal", "We are better off without {topic}"),
    True: ("{topic} would do more good than harm", "{topic} should be legal", "We need {topic}"),
}


def reworded(motion: str, chance: random.Random) -> tuple[str, bool]:
    """Another wording, and whether it takes the opposite side. A motion of no known form stays as it is."""
    for form, favours in _FORMS:
        if found := form.fullmatch(motion):
            opposite = chance.random() < 0.65
            return _worded(found[1], favours != opposite, chance), opposite
    return motion, False


def _worded(topic: str, favours: bool, chance: random.Random) -> str:
    form = chance.choice((*_PROPOSALS, *_DENIALS, chance.choice(_JUDGEMENTS[favours])))
    verbs = _VERBS[favours != (form in _DENIALS)]
    verb, participle = chance.choice(verbs.split()).replace("_", " ").split("/")
    text = form.format(verb=verb, participle=participle, topic=topic)
    return text[0].upper() + text[1:]
