from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout import BorneoutError
from borneout.cli.subject import is_batch, read_subject


@pytest.mark.parametrize(
    "path",
    [
        "draft.docx",
        "draft.dcox",
        "CLAIMS.JSONL",
        "claims.jsonl.gz",
        "drafts/summary",
        "../draft",
        "Annual report final (2).docx",
        "Notes from the May meeting.pdf",
        "~/My Documents/draft",
        "./my draft",
        r"C:\Users\Public\my draft",
        "What is new.md",
    ],
)
def test_a_path_that_names_no_file_is_an_error(path):
    with pytest.raises(BorneoutError, match="no such file"):
        read_subject(path, "claim")


@pytest.mark.parametrize(
    "claim",
    [
        "The trams run 24/7",
        "The top speed is 70 km/h",
        "Revenue rose 4.1% in 2022/23",
        "Node.js was released in 2009",
        "The site runs on Node.js",
        "The firm sells through example.com",
        "The steps are in README.md",
        "The tool reads settings.json.",
        "/usr is mounted read-only",
        "The line opened in the U.S.",
        "电车的速度为70公里/小时。",
        "The ferry is " + "very " * 2000 + "old",
    ],
    ids=lambda claim: claim[:40],
)
def test_slashes_and_dots_do_not_make_a_claim_a_path(claim):
    assert read_subject(claim, "claim") == claim


def test_a_mistyped_name_in_a_real_folder_is_an_error(notes):
    with pytest.raises(BorneoutError, match="no such file"):
        read_subject(f"{notes}/ferry timetable", "claim")


def test_a_file_is_a_batch_or_a_draft_by_its_suffix(notes):
    assert read_subject(str(notes / "ferry.txt"), "claim") == notes / "ferry.txt"
    assert [is_batch(each) for each in (Path("a.CSV"), Path("a.jsonl.gz"), "-")] == [True] * 3
    assert [is_batch(each) for each in (Path("a.md"), "Prices are in a.csv")] == [False] * 2


@given(st.text(st.characters(exclude_categories=())))
def test_any_argument_is_taken_unchanged_or_refused(argument):
    with suppress(BorneoutError):
        assert read_subject(argument, "claim") in (argument, Path(argument))
