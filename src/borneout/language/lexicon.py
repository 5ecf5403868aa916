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
    hence her here hers him his how however i if in indeed inside instead into is it its just last later least less
    like many may me meanwhile might more moreover most much must my near neither nevertheless next no none nor not now
    of off often on once one only onto or other our out outside over overall per previously recently same several
    shall she should since so some still such than that the their them then there therefore these they this those
    though through throughout thus to today together too toward towards under unless unlike until up upon us very via
    was we were what when whenever where whereas whether which while who whom whose why will with within without would
    yes yesterday yet you your
""")

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")

BUSINESS_NOUNS = words("company firm business manufacturer retailer")
BUSINESS_ENDINGS = words("""
    ag airlines airways bakery bank brewery co company corp corporation dairy electronics energy engineering foods
    gmbh group holdings inc industries insurance labs limited llc logistics ltd mills motors partners pharmaceuticals
    plc railways software studios systems technologies textiles tramways
""")


def could_describe(noun: str, last_word: str) -> bool:
    """Whether "the NOUN" fits a name that ends in this word, as "the firm" fits "Orlan Tramways"."""
    return noun == last_word or (noun in BUSINESS_NOUNS and last_word in BUSINESS_ENDINGS)


def initials(name: Iterable[str]) -> str:
    return "".join(word[0] for word in name if word.lower() not in FUNCTION_WORDS).lower()
