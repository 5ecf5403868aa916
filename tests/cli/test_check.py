import csv
import io
import json
import re

import pytest

TRUE = "The Tolmouth ferry first sailed in 1931."
FALSE = "The Tolmouth ferry first sailed in 1987."
UNKNOWN = "Paris is the capital of France."


def test_a_claim_gets_its_verdict_and_quote(borneout, examples):
    run = borneout("check", "Orlan Tramways was founded in 1958.", "--sources", examples / "notes")
    assert (run.status, run.err) == (0, "")
    assert "Supported" in run.out
    assert "history.md" in run.out
    assert "“Orlan Tramways was founded in 1958.”" in run.out


def test_the_example_draft_shows_every_verdict(borneout, examples):
    lines = borneout("check", examples / "draft.md", "--sources", examples / "notes", "--format", "jsonl").lines
    assert [line["verdict"] for line in lines] == [
        "not_a_claim", "not_a_claim", "supported", "refuted", "supported", "disputed", "not_enough_info",
    ]  # fmt: skip
    draft = (examples / "draft.md").read_text()
    assert all(draft[line["start"] : line["end"]] == line["claim"] for line in lines)


def test_a_log_gives_the_drafts_path_and_a_page_only_its_name(borneout, notes, tmp_path):
    draft = tmp_path / "index.md"
    draft.write_text(TRUE)
    assert f"{draft}:1\n" in borneout("check", draft, "--sources", notes).out
    assert str(tmp_path) not in borneout("check", draft, "--sources", notes, "--format", "html").out


def test_the_example_batch_keeps_its_order_and_ids(borneout, examples):
    lines = borneout("check", examples / "claims.jsonl", "--sources", examples / "notes", "--format", "jsonl").lines
    assert [(line["id"], line["verdict"]) for line in lines] == [
        ("founded", "supported"),
        ("staff", "refuted"),
        ("mascot", "not_enough_info"),
        ("summary", "supported"),
        ("summary", "supported"),
        ("answer", "supported"),
    ]


def test_sources_can_be_repeated(borneout, notes, tmp_path):
    (tmp_path / "bridge.md").write_text("The Skarrow bridge is made of oak.")
    sources = ["--sources", notes, "--sources", tmp_path / "bridge.md"]
    for claim, document in ((TRUE, "ferry.txt"), ("The Skarrow bridge is made of oak.", "bridge.md")):
        [line] = borneout("check", claim, *sources, "--format", "jsonl").lines
        assert line["citations"][0]["document"] == document


def test_a_batch_comes_from_standard_input_and_needs_no_sources_with_contexts(borneout, monkeypatch):
    rows = [{"claim": TRUE, "context": [TRUE]}, {"claim": UNKNOWN, "context": []}]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, rows)).encode())))
    lines = borneout("check", "-", "--format", "jsonl").lines
    assert [(line["id"], line["verdict"]) for line in lines] == [("1", "supported"), ("2", "not_enough_info")]


@pytest.mark.parametrize(
    ("claim", "fail_on", "status"),
    [
        (FALSE, None, 0),
        (FALSE, "refuted", 1),
        (FALSE, "unsupported", 1),
        (UNKNOWN, "refuted", 0),
        (UNKNOWN, "unsupported", 1),
        (TRUE, "unsupported", 0),
    ],
)
def test_fail_on_sets_the_status(borneout, notes, claim, fail_on, status):
    run = borneout("check", claim, "--sources", notes, *(["--fail-on", fail_on] if fail_on else []))
    assert run.status == status
    assert claim in run.out
    assert ("--fail-on" in run.err) == bool(status)


def test_a_dispute_meets_fail_on_refuted(borneout, notes):
    (notes / "other.txt").write_text(FALSE)
    run = borneout("check", TRUE, "--sources", notes, "--fail-on", "refuted")
    assert run.status == 1
    assert "disputed: 1" in run.err


def test_a_draft_with_no_claim_is_unsupported(borneout, notes, tmp_path, write_batch):
    (tmp_path / "draft.md").write_text("# Ferries\n\nHave you been on one?\n")
    for subject in (tmp_path / "draft.md", write_batch([{"claim": TRUE}, {"text": ""}])):
        assert borneout("check", subject, "--sources", notes, "--fail-on", "refuted").status == 0
        run = borneout("check", subject, "--sources", notes, "--fail-on", "unsupported")
        assert run.status == 1
        assert "drafts with no claim: 1" in run.err


@pytest.mark.parametrize("format", ["terminal", "jsonl", "csv", "html"])
@pytest.mark.parametrize("kind", ["claim", "draft", "batch"])
def test_a_skipped_source_is_named_once_and_is_unsupported(borneout, notes, tmp_path, write_batch, kind, format):
    (notes / "scan.pdf").write_bytes(b"not a PDF")
    (tmp_path / "draft.md").write_text("The Tolmouth ferry made its first crossing in 1931.")
    subject = {"claim": TRUE, "draft": tmp_path / "draft.md", "batch": write_batch([{"claim": TRUE}])}[kind]
    run = borneout("check", subject, "--sources", notes, "--format", format, "--fail-on", "unsupported")
    assert run.status == 1
    assert run.err.count("Not searched") == run.err.count("scan.pdf:") == 1
    assert "(sources not searched: 1)" in run.err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("draft.md", "The Skarrow bridge is made of oak."),
        ("batch.jsonl", '{"id": "1", "text": "The Skarrow bridge is made of oak."}'),
        ("batch.csv", "id,claim\n1,The Skarrow bridge is made of oak.\n"),
    ],
)
def test_a_file_among_the_sources_is_not_its_own_evidence(borneout, notes, name, content):
    (notes / name).write_text(content)
    run = borneout("check", notes / name, "--sources", notes, "--format", "jsonl")
    assert [line["verdict"] for line in run.lines] == ["not_enough_info"]
    assert name in run.err


def test_a_batch_among_the_sources_is_not_an_unread_source(borneout, notes, write_batch):
    batch = write_batch([{"claim": TRUE}], "notes/claims.jsonl")
    assert borneout("check", batch, "--sources", notes, "--fail-on", "unsupported").status == 0


def test_the_output_takes_its_format_from_its_suffix(borneout, notes, tmp_path):
    for name in ("r.jsonl", "r.CSV", "r.html", "r.txt"):
        assert borneout("check", TRUE, "--sources", notes, "--output", tmp_path / name) == (0, "", "")
    assert json.loads((tmp_path / "r.jsonl").read_text())["verdict"] == "supported"
    assert next(csv.DictReader((tmp_path / "r.CSV").read_text("utf-8-sig").splitlines()))["verdict"] == "supported"
    assert (tmp_path / "r.html").read_text().lower().startswith("<!doctype html>")
    assert "borneout checked 1 claim" in (tmp_path / "r.txt").read_text()
    assert len(list(tmp_path.iterdir())) == 5


def test_a_report_never_replaces_an_input(borneout, notes, write_batch):
    batch = write_batch([{"claim": TRUE}])
    link = batch.with_name("link.jsonl")
    link.symlink_to(batch)
    for target in (batch, link, notes / "ferry.txt"):
        before = target.read_bytes()
        assert "will not write" in borneout("check", batch, "--sources", notes, "--output", target).refusal
        assert target.read_bytes() == before


def test_a_failed_run_leaves_the_old_report(borneout, tmp_path, monkeypatch):
    report = tmp_path / "report.jsonl"
    report.write_text("the old report\n")
    rows = (json.dumps({"text": "Why?", "context": []}) + "\n") * 60 + "{broken\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(rows.encode())))
    assert "line 61" in borneout("check", "-", "--output", report).refusal
    assert report.read_text() == "the old report\n"
    assert list(tmp_path.iterdir()) == [report]


def test_the_python_example_of_the_manual_holds(examples, monkeypatch):
    monkeypatch.chdir(examples.parent)
    [example] = re.findall(r"```python\n(.*?)```", (examples.parent / "docs" / "checking.md").read_text(), re.DOTALL)
    exec(example, {})
