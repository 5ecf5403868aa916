"""The closed word classes that references are resolved with."""

from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FEMININE = words("she her hers herself")
MASCULINE = words("he him his himself")
NEUTER = words("it its itself")
PLURAL = words("they them their theirs themselves")

FUNCTION_WORDS = words("""
    a about above according across after against all along also although always am among an and another any are around
    as at be because been before behind being below beside besides between beyond both but by can could despite did do
    does during each either even every except few finally first following for from further furthermore had has have he
    hence her here hers him his how however i if in indeed inside instead into is it its just last later least less like
    many may me meanwhile might more moreover most much must my near neither nevertheless next no none nor not now of
    off often on once one only onto or other our out outside over overall per previously recently same several shall she
    should since so some still such than that the their them then there therefore these they this those though through
    throughout thus to today together too toward towards under unless unlike until up upon us very via was we were what
    when whenever where whereas whether which while who whom whose why will with within without would yes yesterday yet
    you your
""")

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")

HONORIFICS = words("dame dr miss mr mrs ms prof professor sir")
KIN = words("""
    aunt boyfriend brother child cousin daughter father girlfriend granddaughter grandfather grandmother grandson
    husband mother nephew niece sister son uncle widow wife
""")
PERSON_NOUNS = KIN | words("""
    actor actress adviser agent analyst architect artist assistant auditor author boss boy captain chair chairman
    chairwoman chemist chief client coach colleague councillor curator customer deputy designer director doctor driver
    economist editor employee engineer executive founder friend girl governor inspector judge king lawyer leader man
    manager mayor mentor minister nurse officer owner partner patient player predecessor president producer professor
    queen researcher scientist secretary senator singer spokesman spokesperson spokeswoman student successor supervisor
    surgeon teacher suspect treasurer tutor victim winner witness woman worker writer
""")

PLACE_PREPOSITIONS = words("across at in inside into near outside throughout within")
PLACE_WORDS = words("""
    avenue bay beach british central city coast county district east eastern great island islands kingdom lake las latin
    los lower mount mountain new north northern ocean park port province quay republic river road saint san sea south
    southern square st state states street town united upper vale valley west western
""")

DESCRIBING_NOUNS = words("""
    academy act agency agreement airline airport album app association authority band bank board book bridge business
    center centre charity church clinic club college commission committee company contract council department device
    factory festival film firm foundation fund gallery game hospital hotel institute laboratory library magazine
    manufacturer ministry museum newspaper novel observatory organisation organization pilot plan plant policy program
    programme project retailer scheme school series ship society song stadium station study survey theater theatre
    treaty trial trust union university
""")
"""Nouns that stand in for a name once it has been given: "the trial", "the institute"."""

DOCUMENT_WORDS = words("""
    abstract agenda annual appendix award awards background biography career conclusion conclusions details digest
    discussion early education experience findings guide handbook history information introduction journal letter life
    manual meeting methods minutes news notes overview post press prize profile questions release report results review
    steps summary terms times update weekly
""")
"""Words that a title capitalises without naming anybody."""

ORGANISATION_VERBS = words("""
    acquired agreed announced bought denied earned employed employs expects hired makes manufactures operates owns plans
    posted reported said says sells
""")
"""Verbs that an organisation is the subject of, and that a thing it made or a town it is named after is not."""

IRREGULAR_VERBS = words("""
    became began bought broke brought built came chose cost cut drew fell found gave got grew held kept led left lost
    made met paid put ran rose said sat saw sent set shrank shut sold spent spoke stood taught told took went won wrote
""")

BUSINESS_NOUNS = words("company firm business manufacturer retailer")
BUSINESS_ENDINGS = words("""
    ag airlines airways bakery bank brewery co company corp corporation dairy electronics energy engineering foods gmbh
    group holdings inc industries insurance labs limited llc logistics ltd mills motors partners pharmaceuticals plc
    railways software studios systems technologies textiles tramways
""")


def could_describe(noun: str, last_word: str) -> bool:
    """Whether "the NOUN" fits a name that ends in this word, as "the firm" fits "Orlan Tramways"."""
    return noun == last_word or (noun in BUSINESS_NOUNS and last_word in BUSINESS_ENDINGS)


def initials(name: Iterable[str]) -> str:
    return "".join(word[0] for word in name if word.lower() not in FUNCTION_WORDS).lower()


def may_end_noun_phrase(following: str) -> bool:
    """Whether a noun before this word can be its phrase's last: "the film won", but not "the film industry"."""
    return (
        not following[:1].isalnum()
        or following in FUNCTION_WORDS
        or following in IRREGULAR_VERBS
        or (following.islower() and following.endswith(("ed", "s", "ly")))
    )
