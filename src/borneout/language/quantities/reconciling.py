"""Reword a source's sentence in a claim's terms, so that the encoder has no sum to do."""

import math
import re

from borneout.language.quantities.comparison import Relation, best_relation, relation
from borneout.language.quantities.dates import YEAR
from borneout.language.quantities.finding import claimed_quantities, find_quantities
from borneout.language.quantities.quantity import ANNIVERSARY, COUNT, DATE, IDENTIFIER, ORDINAL, Bound, Quantity
from borneout.language.quantities.roles import counterpart
from borneout.language.quantities.units import UNITS, convert

_IN_A_RANGE = re.compile(r"(?: ?[-–—] ?| (?:to|and|or) )\d|(?<=\d[-–—])|(?<=\d to )")
_DATE_IN_DIGITS = re.compile(r"\d+(?:[-/.]\d+){2}")


def reconcile(claim: str, sentence: str) -> str:
    """The sentence with a note after each quantity that bears on one of the claim's: "248 (about 250) guests".

    A note only restates the quantity before it, so it is true whatever the claim is about.
    """
    notes: dict[int, list[str]] = {}
    for claimed in claimed_quantities(claim):
        if claimed.kind in (IDENTIFIER, ORDINAL) or _is_written_alike(claimed, sentence):
            continue
        stated = _bearing_on(claim, claimed, sentence)
        if stated is None or any(_IN_A_RANGE.match(sentence, edge) for edge in (stated.start, stated.end)):
            continue
        note = _note(claimed, claim[claimed.start : claimed.end], stated)
        if note and note != sentence[stated.start : stated.end]:
            notes.setdefault(stated.end, []).append(note)
    for end in sorted(notes, reverse=True):
        sentence = f"{sentence[:end]} ({', '.join(dict.fromkeys(notes[end]))}){sentence[end:]}"
    return sentence


def _bearing_on(claim: str, claimed: Quantity, sentence: str) -> Quantity | None:
    # An equal measure is worth pointing out whatever the words around it, but many values meet a bound by chance.
    if claimed.bound in (Bound.EXACT, Bound.ABOUT, Bound.NEARLY) and claimed.kind != COUNT:
        for stated in find_quantities(sentence):
            if relation(claimed, stated) is Relation.ENTAILS:
                return stated
    found = counterpart(claim, claimed, [sentence])
    return found.quantity if found else None


def _is_written_alike(claimed: Quantity, sentence: str) -> bool:
    """Whether the encoder will see the agreement for itself: "12" and "twelve", or 1962 and 14 March 1962."""
    return any(
        claimed.bound is stated.bound
        and claimed.unit == stated.unit
        and relation(claimed, stated) is Relation.ENTAILS
        and (
            (claimed.value, claimed.step) == (stated.value, stated.step)
            or (stated.kind in (DATE, ANNIVERSARY) and claimed.step <= YEAR and claimed.bound is Bound.EXACT)
        )
        # It cannot read the month in 2019-08-27.
        and (claimed.step >= YEAR or not _DATE_IN_DIGITS.fullmatch(sentence, stated.start, stated.end))
        for stated in find_quantities(sentence)
    )


def _note(claimed: Quantity, wording: str, stated: Quantity) -> str | None:
    verdict = relation(claimed, stated)
    if _is_ambiguous(claimed) or _is_ambiguous(stated) or best_relation(claimed, stated) is not verdict:
        return None
    if wording[1:2].islower() and (claimed.kind not in (DATE, ANNIVERSARY) or claimed.bound is not Bound.EXACT):
        wording = wording[0].lower() + wording[1:]
    is_period = claimed.kind == DATE and claimed.step > YEAR and claimed.bound is Bound.EXACT
    if verdict is Relation.ENTAILS:
        if claimed.bound is Bound.EXACT and stated.bound is not Bound.EXACT:
            return None
        # The encoder tells before from after unaided, and a note on the wrong event's date would mislead it.
        if claimed.kind in (DATE, ANNIVERSARY) and claimed.bound not in (Bound.EXACT, Bound.ABOUT):
            return None
        # Each end of "between 10 and 20" is a bound that its own words do not show.
        if find_quantities(wording) and find_quantities(wording)[0].bound is not claimed.bound:
            return None
        return f"in the {wording}" if is_period else wording
    if verdict is not Relation.CONFLICTS or stated.bound is not Bound.EXACT:
        return None
    if is_period:
        return f"not the {wording}"
    if claimed.unit != stated.unit:
        return _converted(stated, claimed, wording)
    # The encoder sees other conflicts better without a note, but it takes 87% to be "more than 87%".
    if claimed.bound in (Bound.ABOVE, Bound.BELOW) and claimed.value == stated.value:
        return f"not {wording}"
    return None


def _is_ambiguous(quantity: Quantity) -> bool:
    """Whether it is a day with two readings, as 03/04/2020 is."""
    return quantity.step == 1 and sum(reading.kind == DATE for reading in quantity.readings) > 1


def _converted(stated: Quantity, claimed: Quantity, wording: str) -> str | None:
    """The source's value to three digits in the claim's unit, spelled as the claim spells it."""
    spellings = [form for form, (_, unit) in UNITS.items() if unit == claimed.unit and wording.endswith(form)]
    value = convert(stated.value, stated.unit, claimed.unit)
    if not spellings or not 0.01 <= abs(value) < 1e9:
        return None
    rounded = round(value, max(0, 2 - math.floor(math.log10(abs(value)))))
    return f"{'' if math.isclose(rounded, value) else 'about '}{rounded:,.10g} {max(spellings, key=len)}"
