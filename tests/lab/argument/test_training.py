import json

import pytest

from borneout.argument.detector import Detector
from borneout.argument.weights import SHIPPED, Weights
from borneout.cli.main import main
from borneout.lab.argument import labelled_texts
from borneout.lab.argument.closed_domain import Budget
from borneout.lab.argument.labelled import read_labelled
from borneout.lab.argument.reproduction import own_models, paper_models, read_banks, read_topics
from borneout.lab.argument.tables import reproduction_report
from borneout.records import Candidate
from borneout.runtime.models import EMBEDDER

MOTION = "We should ban fireworks"
TOWNS = ["Orlan", "Skarrow", "Tolmouth", "Varn", "Kessary", "Brede", "Halm", "Ister"]


def poll(town):
    return f"A poll found that most people in {town} want fireworks banned."


def study(town):
    return f"A study in {town} found that fireworks injure children."


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def labelled(*kinds, towns=TOWNS, motion=MOTION):
    return [{"motion": motion, "text": text(town), "label": label} for town in towns for text, label in kinds]


@pytest.fixture
def small_data(tmp_path, monkeypatch):
    """The layout of the public sets and of the project's own labels, with a few rows."""
    monkeypatch.setattr(labelled_texts, "LABELS", tmp_path / "labels")
    (tmp_path / "articles").mkdir()
    for town in TOWNS[:2]:
        (tmp_path / f"articles/{town}.txt").write_text(f"{study(town)} A shop in {town} sells fireworks.")
    motion = {"motion": MOTION, "kind": "direct", "pro": [0], "con": []}
    points = {"Fireworks hurt people": [0], "Fireworks are noisy": []}
    write(tmp_path / "labels/real.jsonl", [{"source": "articles/Orlan.txt", "motions": [motion | {"points": points}]}])
    for name in ("written", "rivals", "namesakes"):
        write(tmp_path / f"labels/{name}.jsonl", [{"title": "Bonfires", "text": study("Halm"), "motions": [motion]}])
    mirrored = motion | {"mirror": "Fireworks should stay on sale"}
    write(tmp_path / "labels/mirrored.jsonl", [{"source": "articles/Orlan.txt", "motions": [mirrored]}])
    pointed = {"source": "articles/Orlan.txt", "start": 0, "motion": "We should ban whaling", "made": [], "unsure": []}
    write(tmp_path / "labels/points.jsonl", [pointed])
    argument = {"motion": MOTION, "pro": True, "point": "Voters want it", "theme": "opinion", "example": poll("Halm")}
    write(tmp_path / "labels/arguments.jsonl", [argument])
    piece = {"source": "articles/Skarrow.txt", "start": 0, "end": len(study("Skarrow")), "good": True, "stance": "pro"}
    write(tmp_path / "labels/dev.jsonl", [{"motion": MOTION, "kind": "direct", "evidence": [piece]}])
    (tmp_path / "labels/dev-articles.txt").write_text("articles/Skarrow.txt\n")
    kinds = (study, "acceptable"), (lambda town: f"A shop in {town} sells fireworks.", "unacceptable")
    for year in (2018, 2020):
        write(tmp_path / f"evidence-{year}/train.jsonl", labelled(*kinds, towns=TOWNS[:3]))
        write(tmp_path / f"evidence-{year}/dev.jsonl", labelled(*kinds, (poll, "acceptable"), towns=TOWNS[3:5]))
    write(tmp_path / "evidence-2020/six-topics.jsonl", labelled(*kinds, towns=TOWNS[:5]))
    for name in ("train", "claims-train", "dev"):
        write(tmp_path / f"stance/{name}.jsonl", labelled((study, "pro"), towns=TOWNS[:2]))
    for name in ("irac", "arct"):
        write(tmp_path / f"reasonings/{name}.jsonl", [{"claim": MOTION, "premise": "They injure", "reasoning": name}])
    return tmp_path


def test_adapting_learns_what_this_user_counts_as_evidence(tmp_path, capsys):
    labels = write(tmp_path / "labels.jsonl", labelled((study, "acceptable"), (poll, "unacceptable")))
    assert main(["train", "detector", str(labels), "--output", str(tmp_path / "mine")]) == 0
    assert "adapted (five folds)" in capsys.readouterr().err
    new = [Candidate("1", MOTION, study("Wend")), Candidate("2", MOTION, poll("Wend"))]
    assert [each.acceptable for each in Detector.load().judge(new)] == [True, True]
    assert [each.acceptable for each in Detector.load(tmp_path / "mine").judge(new)] == [True, False]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["labels.jsonl", "mine"]


def test_adapting_to_labels_with_no_rule_in_them_changes_nothing(tmp_path, capsys):
    rows = labelled((study, "acceptable"), (poll, "acceptable"))
    for row in (rows[0], rows[5], rows[11]):
        row["label"] = "unacceptable"
    assert main(["train", "detector", str(write(tmp_path / "l.jsonl", rows)), "--output", str(tmp_path / "mine")]) == 0
    assert "no clear gain" in capsys.readouterr().err
    assert Weights.load(tmp_path / "mine").acceptable.equal(Weights.load(SHIPPED).acceptable)


def test_labels_are_read_as_people_type_them(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("Motion;Text;Label\n" + "".join(f"m;t;{label}\n" for label in ("Yes", " FALSE", "1", "Against")))
    assert [(row.acceptable, row.pro) for row in read_labelled(path)] == [
        (True, None),
        (False, None),
        (True, None),
        (True, False),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (labelled((study, "acceptable")), "at least 10"),
        (labelled((study, "acceptable"), (poll, "acceptable")), "all alike"),
        (labelled((study, "acceptable"), (poll, "maybe")), "line 2: the label is 'maybe'"),
        ([{"motion": MOTION, "text": "x"}], "line 1: a row needs"),
    ],
)
def test_bad_labels_are_refused_and_nothing_is_left_behind(tmp_path, capsys, rows, message):
    labels = write(tmp_path / "labels.jsonl", rows)
    assert main(["train", "detector", str(labels), "--output", str(tmp_path / "mine")]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [labels]


def test_a_folder_with_files_is_not_written_over(tmp_path, capsys):
    labels = write(tmp_path / "labels.jsonl", labelled((study, "yes"), (poll, "no")))
    assert main(["train", "detector", str(labels), "--output", str(tmp_path)]) == 2
    assert "already exists" in capsys.readouterr().err


@pytest.mark.slow
def test_training_across_motions_gives_a_detector_that_can_be_measured(small_data, capsys):
    output = str(small_data / "trained")
    assert main(["train", "detector", str(small_data), "--output", output]) == 0
    assert main(["eval", "detector", str(small_data), "--detector", output]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split("|")[4].strip() for line in lines if "stance accuracy" in line] == ["1.000"]
    shop = Candidate("2", MOTION, "A shop in Wend sells fireworks.")
    good, poor = Detector.load(small_data / "trained").judge([Candidate("1", MOTION, study("Wend")), shop])
    assert good.score > poor.score


@pytest.mark.slow
def test_table_2_runs_and_a_second_run_trains_nothing(small_data, monkeypatch):
    monkeypatch.setenv("BORNEOUT_HOME", str(small_data / "home"))
    topics, banks = read_topics(small_data), read_banks(small_data)
    budget = Budget(seeds=1, epochs=1, layers=1, model=EMBEDDER)
    table = paper_models(topics, banks, budget)
    kept = {path: path.stat().st_mtime_ns for path in (small_data / "home/table2").iterdir()}
    assert len(kept) == 3 * 5
    assert paper_models(topics, banks, budget) == table
    assert {path: path.stat().st_mtime_ns for path in kept} == kept
    assert table["majority"][MOTION] == pytest.approx((0.25, 0.5, 1 / 3))
    report = reproduction_report(topics, table, own_models(topics, banks[0], 1), budget)
    assert all(words in report for words in ("0.528", "Seeds: 1", "These 10 rows (5 acceptable", "adapted + IRAC"))
