from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.errors import BorneoutError
from borneout.lab.paper import schedule
from borneout.lab.paper.recipe import read_recipe

RECIPES = Path(__file__).parents[3] / "recipes"
PAPER = read_recipe(RECIPES / "paper.toml")


def test_the_recipes_hold_the_papers_settings():
    assert (PAPER.learning_rate, PAPER.warmup, PAPER.batch, PAPER.clipping) == (2e-5, 0.06, 256, 1.0)
    for settings in (PAPER.settings, read_recipe(RECIPES / "paper-small.toml").settings):
        assert (settings.encoding, settings.prompt, settings.cues) == ("pairs", True, False)
        assert (settings.subgraphs, settings.threshold) == (6, 0.49)


def test_fevers_label_counts_give_the_published_class_weights():
    weights = schedule.class_weights([0] * 80035 + [1] * 29775 + [2] * 35639)
    assert weights.tolist() == pytest.approx([0.1685, 0.4530, 0.3785], abs=1e-4)
    assert schedule.class_weights([0, 0, 0, 1]).tolist() == pytest.approx([0.25, 0.75, 0])


def test_the_learning_rate_rises_for_six_percent_of_the_steps_then_falls():
    rates = [schedule.learning_rate(PAPER, step, 100) / 2e-5 for step in range(100)]
    assert rates[:6] == pytest.approx([n / 6 for n in range(1, 7)])
    assert rates[5:] == pytest.approx([n / 95 for n in range(95, 0, -1)])


@given(claims=st.integers(1, 60), batch=st.integers(1, 20))
def test_every_batch_is_full_and_every_epoch_holds_each_claim_once(claims, batch):
    recipe = PAPER.model_copy(update={"batch": batch})
    batches = [schedule.batch_at(recipe, step, claims) for step in range(schedule.step_count(recipe, claims))]
    assert {len(each) for each in batches} == {batch}
    seen = [place for each in batches for place in each]
    assert Counter(seen[: 3 * claims]) == dict.fromkeys(range(claims), 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("batch = 256", "batch = 0", "batch: input should be greater than 0"),
        ("learning_rate", "learning-rate", "learning_rate: field required"),
        ("[settings]", "colour = 1\n[settings]", "colour: extra inputs"),
        ("threshold", "tau", "settings.tau"),
        ("heads = 16", "heads = 7", "multiple of twice the 7 heads"),
        ("warmup = 0.06", "warmup = 6%", r"line \d"),
    ],
)
def test_a_fault_in_a_recipe_is_named(old, new, message, tmp_path):
    (tmp_path / "mine.toml").write_text((RECIPES / "paper.toml").read_text().replace(old, new))
    with pytest.raises(BorneoutError, match=f"mine.toml: .*{message}"):
        read_recipe(tmp_path / "mine.toml")
