"""Numbers and dates in the spelling that claims use, where their column shows what they mean.

A column that leaves it open, such as one with only 1.234 or 01/02/2024, stays as written.
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from borneout.reading.cells import is_measure

_CONTINENTAL = re.compile(r"(\D{0,4})(\d{1,3}(?:[. ]\d{3})+|\d+)(?:,(\d+))?( ?[^\d,.]{0,8})")
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[Ee][-+]\d\d?")
_WHOLE = re.compile(r"-?\d+\.0|\D*")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]00:00(?::00)?)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})")
_SERIAL = re.compile(r"[2-5]\d{4}|")
_FIRST_SERIAL = date(1899, 12, 30)


def plain_column(header: str, column: Sequence[str]) -> Sequence[str]:
    if all(map(_WHOLE.fullmatch, column)):
        # pandas writes 2023.0 in a column of whole numbers that has a gap.
        column = [cell.removesuffix(".0") for cell in column]
    if re.search(r"\bdate\b", header, re.IGNORECASE) and all(map(_SERIAL.fullmatch, column)):
        return [_spelled(_FIRST_SERIAL + timedelta(int(cell))) if cell else "" for cell in column]
    column = [f"{Decimal(cell):f}" if _EXPONENT.fullmatch(cell) else cell for cell in column]
    return _with_named_months(_with_decimal_points(column))


def _with_decimal_points(column: Sequence[str]) -> Sequence[str]:
    matches = [_CONTINENTAL.fullmatch(cell) for cell in column]
    if not any(match and _shows_marks(match[2], match[3]) for match in matches):
        return column
    if any(not match and is_measure(cell) for cell, match in zip(column, matches, strict=True)):
        return column
    return [
        match[1] + re.sub("[. ]", "", match[2]) + (f".{match[3]}" if match[3] else "") + match[4] if match else cell
        for cell, match in zip(column, matches, strict=True)
    ]


def _shows_marks(whole: str, fraction: str | None) -> bool:
    """Whether this can only be a number with a decimal comma, or with points or spaces between its thousands."""
    if fraction is None:
        return whole.count(".") > 1 or " " in whole
    return len(fraction) != 3 or whole == "0" or not whole.isdigit()


def _with_named_months(column: Sequence[str]) -> Sequence[str]:
    matches = [match for cell in column if (match := _YEAR_LAST.fullmatch(cell))]
    is_day_first = any(int(match[1]) > 12 or match[2] == "." for match in matches)
    is_month_first = any(int(match[3]) > 12 for match in matches)

    def named(cell: str) -> str:
        if match := _YEAR_FIRST.fullmatch(cell):
            year, month, day = match.groups()
        elif is_day_first != is_month_first and (match := _YEAR_LAST.fullmatch(cell)):
            year, month, day = match.group(4, 3, 1) if is_day_first else match.group(4, 1, 3)
        else:
            return cell
        try:
            return _spelled(date(int(year), int(month), int(day)))
        except ValueError:
            return cell

    return [named(cell) for cell in column]


def _spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
