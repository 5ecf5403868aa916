import csv
import io
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.reports.brief import arguments, file_stem
from borneout.reports.formats import Format


def test_pieces_that_differ_in_their_reasoning_each_keep_their_own(brief, written):
    *others, last = brief.evidence
    brief = replace(brief, evidence=(*others, replace(last, reasoning="Herds need young.")))
    assert [each.reasoning for each in arguments(brief.evidence, "pro")] == [None, None]
    shown = written(brief, Format.TERMINAL)
    assert (shown.count("Herds need young."), shown.count("Hunting endangers rare species.")) == (1, 1)


def test_every_line_is_a_piece_and_the_first_says_what_was_left_out(brief, written):
    first, *rest = map(json.loads, written(brief, Format.JSONL).splitlines())
    assert (first["found"], first["is_complete"]) == (9, True)
    assert first["skipped"] == [{"source": "torn.pdf", "reason": "damaged"}]
    assert [line["text"] for line in (first, *rest)] == [piece.text for piece in brief.evidence]
    assert (rest[1]["speaker"], rest[1]["point"]) == ("the Varn Institute", "Whales are scarce")
    last = json.loads(written(brief, Format.JSONL, with_near_misses=True).splitlines()[-1])
    assert (last["text"], last["acceptable"]) == ("The quay is busy.", False)


def test_a_spreadsheet_keeps_its_first_columns_and_no_speaker_is_a_formula(brief, written):
    piece = replace(brief.evidence[2], speaker="=1+1")
    (row,) = csv.DictReader(io.StringIO(written(replace(brief, evidence=(piece,)), Format.CSV)))
    assert list(row)[:9] == "id motion text acceptable score stance reasoning source not_searched".split()
    assert (row["speaker"], row["point"], row["not_searched"]) == ("'=1+1", "Whales are scarce", "torn.pdf: damaged")
    assert row["listed"] == "the best 1 of 9 pieces of evidence"


@pytest.mark.parametrize("format", [Format.TERMINAL, Format.CSV, Format.HTML])
def test_a_brief_with_no_evidence_names_the_unread_sources(format, brief, written):
    assert "torn.pdf" in written(replace(brief, evidence=(), found=0), format)


def test_a_file_is_named_after_its_motion():
    assert file_stem("Should cafés tax children’s drinks?") == "should-cafes-tax-childrens-drinks"


@given(st.text())
def test_any_motion_gives_a_plain_file_name(motion):
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,79}", file_stem(motion))


@pytest.mark.parametrize("format", [Format.TERMINAL, Format.CSV, Format.JSONL, Format.HTML])
def test_a_tables_row_keeps_its_headers(format, brief, written):
    piece = brief.evidence[0]
    cited = replace(piece.citation, text="Varn | 429", row="Port: Varn; Whales killed: 429")
    brief = replace(brief, evidence=(replace(piece, text=cited.text, citation=cited),))
    assert cited.row in re.sub(r"(?s)<details.*?</details>", "", written(brief, format))


def test_quoted_speech_gets_no_second_pair_of_marks(brief, written):
    speech = replace(brief.evidence[0], text="“Stocks fell,” said Ruiz.")
    assert " “Stocks fell,” said Ruiz.\n" in written(replace(brief, evidence=(speech,)), Format.TERMINAL)
