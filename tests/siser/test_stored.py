import json
import shutil
from pathlib import Path

import pytest

from borneout.errors import BorneoutError
from borneout.records import Hit, Sentence, Verdict
from borneout.siser.case import Case
from borneout.siser.stored import DESCRIPTION, FORMAT, LAYERS, SHIPPED, load_verifier
from borneout.siser.verifier import Calibration

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FORMATS / str(FORMAT), tmp_path / "verifier")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_verifier_of_each_format_still_judges_alike(version):
    folder = FORMATS / str(version)
    expected = json.loads((folder / "expected.json").read_text())
    case = Case(expected["claim"], (Hit(Sentence("a", 0, expected["source"], 0, 1), 2.0),))
    [judgement] = load_verifier(folder).judge([case])
    assert judgement.probabilities == pytest.approx(expected["probabilities"], abs=0.02)


def test_a_newer_format_is_refused_by_name(copy):
    (copy / DESCRIPTION).write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(BorneoutError, match=f"format {FORMAT + 1}, from a newer borneout"):
        load_verifier(copy)


@pytest.mark.parametrize("name", [DESCRIPTION, LAYERS])
def test_a_damaged_file_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:50])
    with pytest.raises(BorneoutError, match=r"verifier.* is damaged"):
        load_verifier(copy)


def test_another_folder_is_no_verifier(tmp_path):
    with pytest.raises(BorneoutError, match="is not a verifier"):
        load_verifier(tmp_path)


def test_the_shipped_weights_are_small_and_hold_no_pickle():
    assert {path.suffix for path in SHIPPED.iterdir()} == {".json", ".safetensors"}
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15e6


@pytest.mark.parametrize(
    ("probabilities", "verdict"),
    [
        ([0.8, 0.1, 0.1], Verdict.SUPPORTED),
        ([0.6, 0.3, 0.1], Verdict.NOT_ENOUGH_INFO),
        ([0.3, 0.6, 0.1], Verdict.REFUTED),
        ([0.3, 0.45, 0.25], Verdict.NOT_ENOUGH_INFO),
    ],
)
def test_an_unsure_verdict_gives_way(probabilities, verdict):
    assert Calibration(support_floor=0.7, refutation_floor=0.5).verdict(probabilities) is verdict
