import json

import pytest

from borneout.argument.bank_files import Argument, read_arguments
from borneout.errors import BorneoutError

CLAIM, PREMISE, REASONING = "We should ban fireworks", '"Bangs, flashes and smoke scare pets', "Cafés stay calm"
EXPECTED = [Argument(CLAIM, PREMISE, REASONING)]
ROW = {"claim": CLAIM, "premise": PREMISE, "reasoning": REASONING}
ARCT_HEADER = "#id\twarrant0\twarrant1\tcorrectLabelW0orW1\treason\tclaim\tdebateTitle\tdebateInfo\n"
QUOTED = PREMISE.replace('"', '""')


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("bank.jsonl", f"{json.dumps(ROW)}\n\n{json.dumps(ROW | {'format': 1})}\n", "utf-8"),
        ("bank.csv", f'claim,premise,reasoning\n{CLAIM},"{QUOTED}",{REASONING}\n', "utf-8-sig"),
        ("BANK.CSV", f'Claim; Premise ;REASONING\r\n{CLAIM};"{QUOTED}";{REASONING}\r\n;;\r\n', "cp1252"),
        ("irac.json", json.dumps({f"{CLAIM}, {PREMISE}": [REASONING]}, indent=4), "utf-8"),
        ("train-full.txt", f"{ARCT_HEADER}7\tPets like noise\t{REASONING}\t1\t{PREMISE}\t{CLAIM}\tT\tI\n", "utf-8"),
        ("dev-full.txt", f"{ARCT_HEADER}7\t{REASONING}\tPets like noise\t0\t{PREMISE}\t{CLAIM}\tT\tI\n", "utf-16"),
    ],
)
def test_every_format_gives_the_same_bank(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_arguments(tmp_path / name) == EXPECTED


def test_a_folder_is_one_bank(tmp_path):
    (tmp_path / "README.md").write_text("About these files")
    for topic in ("zoos", "fireworks"):
        (tmp_path / f"{topic}.json").write_text(json.dumps({f"Ban {topic}, they harm animals": ["One", "Two"]}))
    assert [argument.claim for argument in read_arguments(tmp_path)] == ["Ban fireworks"] * 2 + ["Ban zoos"] * 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bank.jsonl", f'{json.dumps(ROW)}\n{{"claim": "a", "premise": "b"}}', 'line 2: "reasoning" is missing'),
        ("bank.jsonl", json.dumps(ROW | {"format": 2}), "format is '2'"),
        ("bank.jsonl", "", "holds no reasonings"),
        ("bank.json", json.dumps(ROW), "expected IRAC's"),
        ("bank.json", "[" * 100_000, "expected IRAC's"),
        ("bank.json", '{"no comma": ["x"]}', 'entry 1: "premise" is missing'),
        ("data.txt", "#id\twarrant0\twarrant1\treason\tclaim\n1\ta\tb\tc\td", "-full files"),
        ("bank.pdf", "x", "must be one of"),
    ],
    ids=range(8),
)
def test_a_bad_bank_is_refused_with_its_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BorneoutError, match=message):
        read_arguments(tmp_path / name)


def test_a_missing_bank_is_refused(tmp_path):
    with pytest.raises(BorneoutError, match="cannot be read"):
        read_arguments(tmp_path / "absent.json")
