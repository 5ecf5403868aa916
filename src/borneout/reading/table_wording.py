"""A table's cells as English sentences, whichever way the table is turned."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from borneout.reading import cells

_NAMES_ATTRIBUTES = re.compile(
    r"metric|measure|indicator|feature|spec(?:ification)?|attribute|property|characteristic|parameter|variable|field",
    re.IGNORECASE,
)
_NAMES_VALUES = re.compile(r"|values?|amount|details?|figure", re.IGNORECASE)
_NAMES_TIME = re.compile(r"(?:fiscal |financial |calendar )?(?:year|quarter|month|period)|date|fy", re.IGNORECASE)
# Room 2019 and invoice 1958 are not years.
_ADMITS_TIME = re.compile(r"^$|year|date|day|quarter|month|period|season|time|\bfy\b", re.IGNORECASE)
_NAMES_COUNTER = re.compile(r"|#|no\.?|id|index|row|rank|unnamed: 0", re.IGNORECASE)
_IS_MONEY = re.compile(
    r"(?!.*(?:margin|per |rate|growth|ratio|number|units|volume|staff|%)).*\b(?:revenue|sales|turnover|income|cost|"
    r"expens|expenditure|profit|loss|earnings|ebit|asset|liabilit|debt|cash|equity|tax|budget|spend|invest|dividend)",
    re.IGNORECASE,
)
_ADJECTIVE = re.compile(r"(?:\w+(?:ed|proof|ble|ive|ant|free)|open|public|vegan|in stock)\b", re.IGNORECASE)
_ANSWERS = dict.fromkeys(["yes", "true", *"✓✔✅", "✔\ufe0f"], True) | dict.fromkeys(["no", "false", *"✗✘❌"], False)
# Accounts put a negative figure in brackets. A cost in brackets is still that cost.
_HAS_SIGN = re.compile(r"profit|income|earnings|ebit|margin|growth|change|cash flow|result|balance|return", re.I)
_BRACKETED = re.compile(r"^([$£€]?) ?\(([$£€]?\d[\d,.]*(?:%|[a-z]{1,2})?)\)$")
_MOST_KEYS = 3
_SAMPLE = 200
LONG_CELL = 200


@dataclass(frozen=True, slots=True)
class TableWording:
    header: Sequence[str]
    units: Sequence[str]
    keys: Sequence[int]
    """The columns that say what a row is about."""
    unit_column: int | None
    currency: str
    is_turned: bool
    """Whether the rows name what is measured, and the columns of whom."""

    @classmethod
    def of(cls, header: Sequence[str], body: Sequence[Sequence[str]], caption: str) -> "TableWording":
        """``header`` is all empty for a table that has none."""
        names, units = zip(*(cells.split_unit(name.replace("_", " ")) for name in header), strict=True)
        corner_currency = cells.money_unit(header[0]) if not names[0] or cells.money_unit(names[0]) else ""
        return cls(
            names,
            units,
            _key_columns(names, body),
            next((column for column, name in enumerate(names) if name.lower() in ("unit", "currency")), None),
            corner_currency or cells.money_unit(header[0]) or cells.money_unit(caption),
            bool(corner_currency or _NAMES_ATTRIBUTES.fullmatch(names[0])) or _has_like_rows(names, body),
        )

    def says(self, row: Sequence[str], column: int) -> bool:
        """Whether this cell makes a statement of its own."""
        is_counter = self.header[column].lower() in ("", "#", "unnamed: 0") and not column and bool(self.keys)
        return (
            not is_counter
            and column not in self.keys
            and column != self.unit_column
            and not cells.is_missing(row[column])
        )

    def topic(self, row: Sequence[str], column: int) -> str:
        """Such as "Revenue for Orlan in 2023"."""
        attribute, subject, when, _ = self._parts(row, column)
        return " for ".join(filter(None, (attribute, subject))) + when

    def statement(self, row: Sequence[str], column: int) -> str:
        attribute, subject, when, unit = self._parts(row, column)
        value = _BRACKETED.sub(r"-\1\2", row[column]) if _HAS_SIGN.search(attribute) else row[column]
        value = cells.with_unit(value, unit).removesuffix(".")
        answer = _ANSWERS.get(value.lower())
        if answer is not None and attribute and subject:
            verbs = ("is not", "is") if _ADJECTIVE.match(attribute) else ("has no", "has")
            attribute = attribute if attribute[1:2].isupper() else attribute[0].lower() + attribute[1:]
            return f"{subject} {verbs[answer]} {attribute.removesuffix('?')}{when}."
        topic = (" for ".join(filter(None, (attribute, subject))) + when).strip()
        return f"{topic[:1].upper()}{topic[1:]} {'was' if when else 'is'} {value}." if topic else f"{value}."

    def _parts(self, row: Sequence[str], column: int) -> tuple[str, str, str, str]:
        """What is measured, of whom, when, and in what unit."""
        attribute, unit = self.header[column], self.units[column]
        names, times = [], []
        for key in self.keys:
            name, key_unit = cells.split_unit(row[key].removesuffix(":"))
            unit = unit or key_unit
            if cells.is_time(name) and _ADMITS_TIME.search(self.header[key]):
                times.append(name)
            elif name:
                is_bare = cells.is_measure(name) or len(name) < 3 or name.isdigit()
                names.append(
                    f"{self.header[key]} {cells.with_unit(name, self.units[key])}".strip() if is_bare else name
                )
        if cells.is_time(attribute):
            times.append(attribute)
            attribute = ""
        elif dated := re.fullmatch(r"(.+?),?(?: in)? \(?((?:19|20)\d\d)\)?", attribute):
            attribute = dated[1]
            times.append(dated[2])
        if names and (self.is_turned or not attribute) and not cells.is_time(row[0]):
            attribute, names = names[-1], [*names[:-1], "" if _NAMES_VALUES.fullmatch(attribute) else attribute]
        if self.unit_column is not None:
            unit = row[self.unit_column] or unit
        if not unit and self.currency and _IS_MONEY.match(attribute):
            unit = self.currency
        when = "".join(f" {'on' if cells.is_day(time) else 'in'} {time}" for time in times)
        return attribute, ", ".join(filter(None, names)), when, unit


def _has_like_rows(header: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether values are of one kind along a row, and differ down a column, in a table with an empty corner."""
    if header[0]:
        return False
    if any(cells.split_unit(row[0])[1] for row in body[:_SAMPLE]):
        return True
    kinds = [[_kind(cell) for cell in row[1:]] for row in body[:_SAMPLE]]
    in_rows = sum(len(set(row)) == 1 for row in kinds) / len(kinds)
    return in_rows > sum(len(set(column)) == 1 for column in zip(*kinds, strict=True)) / max(len(header) - 1, 1)


def _kind(cell: str) -> str:
    if cells.is_measure(cell):
        return re.sub(r"[\d,. -]", "", cell)[-1:]
    return "answer" if cell.lower() in _ANSWERS else "time" if cells.is_time(cell) else "text"


def _key_columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[int]:
    """The column that names the rows, any that dates them, and as many more as it takes to tell them apart."""
    if any(len(row[0]) > LONG_CELL for row in body):
        return []
    sample = body[:_SAMPLE]
    labels = [
        column
        for column in range(len(header))
        if 2 * sum(cells.is_measure(row[column]) or not 0 < len(row[column]) <= 80 for row in sample) < len(sample)
    ]
    names = [column for column in labels if not any(cells.is_time(row[column]) for row in sample)]
    times = [column for column in labels if _NAMES_TIME.fullmatch(header[column])]
    keys = [0]
    is_value = 0 not in labels or (0 not in names + times and bool(times))
    if is_value and any(header) and not _is_numbered(header[0], [row[0] for row in sample]):
        # Of several columns of words, the one that holds names is written with capitals.
        keys = [max(names or times or keys, key=lambda column: sum(row[column][:1].isupper() for row in sample))]
    elif 0 in times and 1 in names and len(header) > 2:
        keys.append(1)
    for column in (*times[:1], *labels):
        if column in keys or len(keys) >= min(_MOST_KEYS, len(header) - 1):
            continue
        if column in times or len({tuple(row[key] for key in keys) for row in body}) < len(body):
            keys.append(column)
    return keys


def _is_numbered(name: str, column: Sequence[str]) -> bool:
    """Whether the column numbers things, as in "Pump 104", rather than measuring them or counting the rows."""
    if _NAMES_COUNTER.fullmatch(name):
        return False
    is_sorted = column == sorted(column, key=lambda cell: (len(cell), cell))
    return all(cell.isalnum() for cell in column) and (
        is_sorted or len(set(map(len, column))) == 1 < len(column[0]) - 1
    )
