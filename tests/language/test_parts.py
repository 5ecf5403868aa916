import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.language.parts import MOST_PARTS, split_parts


@pytest.mark.parametrize(
    ("statement", "parts"),
    [
        (
            "The kettle holds 1.7 litres, boils in three minutes and costs $40.",
            ["The kettle holds 1.7 litres.", "The kettle boils in three minutes.", "The kettle costs $40."],
        ),
        (
            "The lamp is cheap, charges through a cable and has a red light.",
            ["The lamp is cheap.", "The lamp charges through a cable.", "The lamp has a red light."],
        ),
        ("Orlan was founded in 1958 and sold in 1990.", ["Orlan was founded in 1958.", "Orlan was sold in 1990."]),
        ("The poet was born in Oslo and died in Rome.", ["The poet was born in Oslo.", "The poet died in Rome."]),
        ("The van has no radio but seats three people.", ["The van has no radio.", "The van seats three people."]),
        ("The firm nearly lost its depot and was sold.", ["The firm nearly lost its depot.", "The firm was sold."]),
        ("Revenue rose by 5% and profit fell by 2%.", ["Revenue rose by 5%.", "Profit fell by 2%."]),
        ("The lamp is cheap, and it has a red light.", ["The lamp is cheap.", "The lamp has a red light."]),
        ("The lamp weighs 60 grams; it has a red light.", ["The lamp weighs 60 grams.", "The lamp has a red light."]),
        ("The plan is not free. The plan costs $5.", ["The plan is not free.", "The plan costs $5."]),
        ("The library, which opened in 1962, is free.", ["The library opened in 1962.", "The library is free."]),
        ("The depot is in Oslo, which has a port.", ["The depot is in Oslo.", "Oslo has a port."]),
        (
            "Orlan Tramways, a Danish firm, runs trams.",
            ["Orlan Tramways is a Danish firm.", "Orlan Tramways runs trams."],
        ),
        (
            "Founded in 1958, the company runs 14 lines.",
            ["The company was founded in 1958.", "The company runs 14 lines."],
        ),
        (
            "The hotel has a pool, a gym, and free parking.",
            ["The hotel has a pool.", "The hotel has a gym.", "The hotel has free parking."],
        ),
        ("The lamp is cheap and waterproof.", ["The lamp is cheap.", "The lamp is waterproof."]),
        ("Heron: The plan is free and has a quota.", ["Heron: The plan is free.", "Heron: The plan has a quota."]),
    ],
)
def test_a_compound_statement_splits(statement, parts):
    assert [part.statement for part in split_parts([statement])[0]] == parts


@pytest.mark.parametrize(
    "statement",
    [
        "The depot holds 40 trams.",
        "The lamp is not cheap and waterproof.",
        "The firm did not buy vans and sell buses.",
        "No tram is red and has a ramp.",
        "Some trams are red and have a ramp.",
        "Two trams are red and have a ramp.",
        "The lamp is either cheap or has a red light.",
        "The line runs between Orsby and Carrow.",
        "Orlan said that the line is closed and has no buyer.",
        "Orlan said that the line is closed; the depot is empty.",
        "Revenue rose by 5% and profit fell by 2%, the company said.",
        "The firm is said to have bought vans and sold buses.",
        "If demand falls, the plant closes a line and cuts jobs.",
        "The alarm sounds a tone and locks the door when there is smoke.",
        "Orlan and Veltrane merged in 1990.",
        "The fund owns Marks and Spencer.",
        "The flag is red and white.",
        "The shop sells car and van parts.",
        "The firm has 300 drivers and mechanics.",
        "The studio wrote and produced the film.",
        "The firm bought a depot and sold it in 1990.",
        "Orlan is a firm that makes trams and sells buses.",
        "The owner of Orlan, which is Danish, bought a depot.",
        "The crash sparked outrage and calls for a ban.",
        "Myth: The lamp is cheap and has a red light.",
        "The shop sells hats, coats, boots, bags, belts and gloves.",
    ],
)
def test_a_statement_stays_whole_where_parts_would_say_something_else(statement):
    assert split_parts([statement]) == [[]]


def test_a_part_is_marked_by_the_words_that_set_it_apart():
    simple, compound = split_parts(["It closed.", "The lamp, which won a prize, weighs 60 grams and has a red light."])
    assert simple == []
    assert [part.text for part in compound] == ["which won a prize", "weighs 60 grams", "has a red light"]


PHRASES = ["The lamp", "Orlan", "it", "weighs 60 grams", "is cheap", "was sold", "has", "and", "but", "which", "a firm"]


@given(
    st.lists(st.tuples(st.sampled_from(PHRASES), st.sampled_from([" ", " ", " ", ", ", "; ", "  ", "\n"])), max_size=12)
)
def test_spans_lie_in_the_statement(phrases):
    statement = "The lamp " + "".join(phrase + gap for phrase, gap in phrases)
    [parts] = split_parts([statement])
    assert len(parts) != 1 and len(parts) <= MOST_PARTS
    assert all(part.text and statement[part.start : part.end] == part.text for part in parts)
