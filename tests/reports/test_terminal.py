import io
from dataclasses import replace

from rich.text import Text

from borneout.grading import grade
from borneout.reports.formats import Format, write_findings

EXPECTED = """\
· Not a claim  Night shifts at Varden 🌙

✓ Supported  99% sure  draft.md:3
  The trial ran for two years.
    Supports · trial.pdf, page 1
    “The trial lasted two years.”

✗ Refuted  97% sure  draft.md:3
  It enrolled 246 nurses.
  Read as: The trial enrolled 246 nurses.
  ✗ “246”: the source says “264”
    Refutes · trial.pdf, page 2, under “Methods”
    “The trial enrolled 264 nurses from 11 hospitals.”

⇄ Disputed  80% sure  draft.md:3
  Sleep improved on the new rota.
    Supports · survey.md, sentence 15
    “Nurses slept better on the new rota.”
    Refutes · audit.md, sentence 15
    “The new rota did not improve sleep.”

? Not enough info  55% sure  ⚑ review  draft.md:5
  The canteen was rebuilt.
  Nothing in the sources settles this.

? Not enough info  draft.md:5
  La cantina es nueva.
  The text is not in English.

· Not a claim  What comes next?

═ Not borne out, score {score:.2f}  draft.md

! Not searched  scan.pdf: it is a scan with no text
· Left out  old.md: a copy of the draft

borneout checked 5 claims in draft.md: 1 refuted, 1 disputed, 2 not enough info, 1 supported; 1 to review.
"""


def test_a_draft_shows_verdicts_faults_the_quotes_that_matter_and_skipped_sources(report, written):
    assert written(report, Format.TERMINAL) == EXPECTED.format(score=grade(report).score)


def test_a_batch_shows_ids_and_a_single_claim_does_not(report, written):
    assert "id 1\n" in written(report.findings[1:2], Format.TERMINAL, name="claims.csv")
    assert "id 1" not in written(report.findings[1:2], Format.TERMINAL)


def test_a_tables_row_is_shown_with_its_headers(report, written):
    citation = replace(report.findings[2].citations[0], text="2023 | 264", row="In 2023, Nurses was 264.")
    for format in (Format.TERMINAL, Format.CSV, Format.HTML):
        assert citation.row in written([replace(report.findings[2], citations=(citation,))], format)


def test_a_finding_shows_what_decided_and_what_was_checked_where_that_is_news(report, written):
    same, other = (replace(each, decided_by="large judge") for each in report.findings[1:3])
    findings = [replace(same, checked_as=same.claim), other]
    shown = written(findings, Format.TERMINAL)
    assert "✓ Supported  99% sure (large judge)\n" in shown
    assert shown.count("Read as") == written(findings, Format.HTML).count("Read as") == 1
    assert '"The trial enrolled 246 nurses.","large judge"' in written(findings, Format.CSV)


def test_a_passage_is_named_as_an_answer_cites_it(report, written):
    citation = replace(report.findings[2].citations[0], document="1", page=None, passage=2)
    shown = written([replace(report.findings[2], citations=(citation,))], Format.TERMINAL)
    assert "Refutes · passage [2] “The Varden trial”, sentence 15\n" in shown


def test_markup_stays_text(report, written):
    claim = "[bold]Fares[/bold] rose :smile: [link=x]twice[/oops]"
    assert claim in written([replace(report.findings[1], claim=claim)], Format.TERMINAL)


def test_a_terminal_gets_colour_and_lines_that_fit(report, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("rich.console.Console._environ", {"COLUMNS": "40", "TERM": "xterm"})
    stream = Terminal()
    write_findings(report.findings[2:3], stream, Format.TERMINAL)
    lines = Text.from_ansi(stream.getvalue()).plain.splitlines()
    assert "\x1b[1;4;31m246\x1b[0m" in stream.getvalue()
    assert max(map(len, lines)) <= 40
    assert "    11 hospitals.”" in lines


def test_a_brief_is_shown_a_side_and_a_point_at_a_time(brief, written):
    assert [line for line in written(brief, Format.TERMINAL).splitlines() if line] == [
        "We should ban whaling",
        "Arguments for",
        "  Whales are scarce",
        "  Reasoning: Hunting endangers rare species.",
        "    “A survey found that stocks fell by half.”",
        "    — the Varn Institute · stocks.pdf, page 3 · score 0.88",
        "    “Few calves were seen.”",
        "    — stocks.pdf, page 3 · score 0.70",
        "  Other",
        "    “Harpoons kill slowly.”",
        "    — stocks.pdf, page 3 · score 0.90",
        "Arguments against",
        "  “Whaling employs 900 people, the ministry says.”",
        "  — ports.md, sentence 15 · score 0.93",
        "! Not searched  torn.pdf: damaged",
        "borneout lists the best 4 of 9 pieces of evidence: 3 for, 1 against.",
        "--limit 9 lists them all.",
        "--near-misses adds 1 text that fell just short.",
    ]


def test_a_brief_says_when_more_went_unread_and_shows_near_misses_on_request(brief, written):
    shown = written(replace(brief, is_complete=False), Format.TERMINAL, with_near_misses=True)
    assert "the best 4 of at least 9" in shown
    assert "A higher --limit" in shown
    assert "Near misses\n\n  “The quay is busy.”\n  — ports.md, sentence 15 · against · score 0.40" in shown
    assert "--limit" not in written(replace(brief, found=4), Format.TERMINAL)


def test_no_evidence_is_said_in_words(brief, evidence, written):
    assert "borneout found no evidence" in written(replace(brief, evidence=(), found=0), Format.TERMINAL)
    judged = written([replace(evidence[0], acceptable=False)], Format.TERMINAL)
    assert judged.startswith("Not evidence")
    assert "borneout found no evidence" in judged
