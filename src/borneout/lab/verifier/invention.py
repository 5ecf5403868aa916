"""Invented names and values, for training examples that no model can answer from memory."""

import re
from random import Random

_OPENINGS = "Al Bren Cal Dor El Fen Gar Hol Is Jor Kes Lum Mor Nev Ost Pra Quen Ros Sel Thal Ul Ver Wyn Yar Zan".split()
_ENDINGS = "a by dale en ford gren holm ia ick is lin mont na o ova ra sen ston ta vik well wyn".split()
_RANGE = re.compile(r"(\d+)\.\.(\d+)")


def invented_word(random: Random) -> str:
    return random.choice(_OPENINGS) + random.choice(_ENDINGS)


def values(kind: str, count: int, random: Random) -> list[str]:
    """Different values of a kind: ``place``, ``person``, ``low..high``, or a list with commas."""
    if bounds := _RANGE.fullmatch(kind):
        return [str(number) for number in random.sample(range(int(bounds[1]), int(bounds[2]) + 1), count)]
    if kind not in ("place", "person"):
        return random.sample(kind.split(", "), count)
    words = [opening + random.choice(_ENDINGS) for opening in random.sample(_OPENINGS, count)]
    return [f"{invented_word(random)} {word}" if kind == "person" else word for word in words]


def other_number(number: str, random: Random) -> str:
    """A plausible wrong value: two digits swapped, or one changed."""
    digits = [place for place, character in enumerate(number) if character.isdigit()]
    changed = list(number)
    place = random.choice(digits[-2:] if is_year(number) else digits[:2])
    if len(digits) > 2 and number[digits[-1]] != number[digits[-2]] and random.random() < 0.3:
        changed[digits[-1]], changed[digits[-2]] = number[digits[-2]], number[digits[-1]]
    else:
        changed[place] = random.choice([digit for digit in "123456789" if digit != number[place]])
    return "".join(changed)


def is_year(value: str) -> bool:
    return re.fullmatch(r"(?:1[5-9]|20)\d\d", value) is not None
