import pytest

from borneout.argument.motions import require_motion, takes_side
from borneout.errors import BorneoutError
from borneout.lab.argument.motion_check import MOTION, written_inputs


@pytest.mark.parametrize(
    "motion",
    [
        "Ban whaling",
        "ban whale watching",
        "Should schools start later?",
        "This house would abolish juries",
        "THW scrap tuition fees",
        "Tourism does more harm than good",
        "Homework harms children",
        "Guns kill",
        "Tax sugar",
        "Banning fireworks",
        "A ban on whaling",
        "No more homework",
        "Sack the board",
        "Lockdowns worked",
        "Resolved: ban zoos",
        "Vaccinate children",
        "REINTRODUCE WOLVES",
        "Fracking pollutes water",
        "Tariffs backfire",
        "Decarbonise shipping",
        "Drill in the Arctic",
        "Votes at 16",
    ],
)
def test_a_motion_passes_in_any_usual_wording(motion):
    assert require_motion(motion) is None


@pytest.mark.parametrize(
    "text",
    [
        "whaling",
        "nuclear power",
        "the death penalty in Texas",
        "whale watching",
        "energy costs",
        "Gun Control",
        "free speech",
        "cap and trade",
        "vaccine mandates",
        "eating disorders",
        "What is whaling?",
        "tell me about whaling",
        "We should",
        "We should ban",
        "This house believes",
    ],
)
def test_what_takes_no_side_is_refused_with_a_way_to_reword_it(text):
    with pytest.raises(BorneoutError) as refusal:
        require_motion(f" {text}\n")
    assert str(refusal.value).startswith(f'"{text}" does not seem to take a side; give a motion as a full sentence')


@pytest.mark.parametrize("motion", ["We should ban whaling", "Homework harms children"])
def test_the_motions_that_a_refusal_suggests_pass(motion):
    with pytest.raises(BorneoutError, match=motion):
        require_motion("zoos")
    assert takes_side(motion)


def test_no_dev_input_is_trained_on():
    trained, dev = ({text.lower() for text in written_inputs(name)} for name in ("inputs.toml", "inputs-dev.toml"))
    assert not trained & dev


@pytest.mark.slow
def test_few_dev_motions_are_refused_and_most_other_inputs_are():
    dev = written_inputs("inputs-dev.toml")
    motions = [takes_side(text) for text, kind in dev.items() if kind == MOTION]
    others = [takes_side(text) for text, kind in dev.items() if kind != MOTION]
    # Each precision moves an input or two across the cut.
    assert sum(motions) / len(motions) > 0.98
    assert sum(others) / len(others) < 0.25
