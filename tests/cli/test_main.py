import os
import re
import runpy
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

CLAIM = "The Tolmouth ferry first sailed in 1931."
ROOT = Path(__file__).parents[2]

WRONG_CALLS = [
    (["check", "", "--sources", "notes"], "the claim is empty"),
    (["check", CLAIM], "--sources"),
    (["check", CLAIM, "--sources", "nots"], "nots does not exist"),
    (["check", CLAIM, "--sources", "empty"], "no documents in"),
    (["check", "The", "ferry", "sank", "--sources", "notes"], "extra argument 'ferry'"),
    (["evidence", "We should ban ferries", "--sources", "notes", "empty"], "--sources before each source"),
    (["check", "--sources", "notes/a.txt", "notes/b.pdf", "draft.md"], "is 'notes/b.pdf' a source or a draft?"),
    (["check", "-s", "a.pdf", "b.pdf", "draft.md"], "is 'b.pdf' a source or a draft?"),
    (["check", "-s", "notes/a.txt", "--", "notes/b.pdf", "draft.md"], "no such file"),
    (["check", "-s", "empty/../notes", "empty/../a.md", "draft.md"], "a.md: no such file"),
    (["check", "##[error]a.md", "--sources", "notes"], "## [error]a.md"),
    (["check", "draft.docx", "--sources", "notes"], "draft.docx: no such file"),
    (["check", "damaged.docx", "--sources", "notes"], "damaged.docx"),
    (["check", "notes", "--sources", "notes"], "notes is a folder"),
    (["check", "broken.jsonl", "--sources", "notes"], "broken.jsonl, line 101"),
    (["check", "batch.jsonl"], "needs --sources"),
    (["check", "caf\udce9 prices rose.", "--sources", "notes"], "encoding"),
    (["check", CLAIM, "--sources", "notes", "--format", "xml"], "'xml'"),
    (["check", CLAIM, "--sources", "notes", "--fail-on", "always"], "'always'"),
    (["check", CLAIM, "--sources", "notes", "--model", "empty"], "not a verifier"),
    (["check", CLAIM, "--sources", "notes", "--output", "report.pdf"], "--format"),
    (["check", CLAIM, "--sources", "notes", "--output", "absent/report.html"], "absent does not exist"),
    (["check", CLAIM, "--sources", "notes", "--output", "empty"], "is a folder"),
    (["check", CLAIM, "--sources", "notes", "--resume"], "--resume is for a batch"),
    (["check", CLAIM, "--sources", "notes", "--ray", "auto"], "--ray is for a batch"),
    (["check", "batch.jsonl", "--sources", "notes", "--resume"], "--output"),
    (["check", "batch.jsonl", "--sources", "notes", "--resume", "--output", "report.html"], ".jsonl or .csv"),
    (["check", "notes/ferry.txt", "--sources", "notes", "damaged.docx"], "name the drafts side by side"),
    (["check", "notes/ferry.txt", "batch.jsonl", "--sources", "notes"], "batch.jsonl is not a draft"),
    (["check", "notes/ferry.txt", "absent.md", "--sources", "notes"], "absent.md: no such file"),
    (["check", "batch.jsonl", "--min-pass-rate", "90"], "such as 0.9"),
    (["check", "batch.jsonl", "--strictness", "nan"], "from 0 to 1, not nan"),
    (["check", "batch.jsonl", "--fail-on", "worse"], "name them with --baseline"),
    (["check", "batch.jsonl", "--baseline", "batch.jsonl"], "line 1: not a result"),
    (["check", "batch.jsonl", "-o", "a.xml", "-o", "./a.xml"], "the same place twice"),
    (["check", "batch.jsonl", "-o", "a.jsonl", "-o", "a.xml", "--resume"], "one --output"),
    (["evidence", "We should ban ferries", "--sources", "notes", "--format", "sarif"], "is for `borneout check`"),
    (["evidence", " ", "--sources", "notes"], "the motion is empty"),
    (["evidence", "We should ban ferries"], "--sources"),
    (["evidence", "notes/ferry.txt"], "not a batch"),
    (["evidence", "batch.jsonl"], 'line 1: "motion"'),
    (["evidence", "batch.jsonl", "--near-misses"], "--near-misses is for a motion"),
    (["evidence", "ferries", "--sources", "notes"], "does not seem to take a side"),
    (["evidence", "ferries", "--sources", "notes"], 'such as "We should ban whaling"'),
    (["evidence", "batch.jsonl", "--sources", "notes"], "--sources is for a motion"),
    (["evidence", "We should ban ferries", "--sources", "notes", "--limit", "0"], "--limit"),
    (["evidence", "We should ban ferries", "--sources", "notes", "--reasonings", "bank.jsonl"], "bank.jsonl"),
    (["index"], "--list"),
    (["index", "--list", "--delete"], "--list"),
    (["index", "nots"], "nots does not exist"),
    (["eval", "absent.jsonl"], "borneout eval verifier"),
    (["train"], "borneout train --help"),
    (["chek"], "'check'"),
]


@pytest.mark.parametrize(("arguments", "cause"), WRONG_CALLS, ids=[cause for _, cause in WRONG_CALLS])
def test_a_wrong_call_gets_one_line(borneout, notes, write_batch, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("damaged.docx").write_bytes(b"PK\x03\x04")
    write_batch([{"claim": CLAIM}])
    write_batch([{"claim": CLAIM}] * 100 + [{"clam": CLAIM}], "broken.jsonl")
    before = sorted(tmp_path.rglob("*"))
    assert cause in borneout(*arguments).refusal
    assert sorted(tmp_path.rglob("*")) == before


def test_a_name_with_escape_codes_stays_on_one_harmless_line(borneout, notes):
    assert "\x1b" not in borneout("check", CLAIM, "--sources", notes / "a\nb\x1b[2J").refusal


def test_version_and_bare_call(borneout):
    assert borneout("--version").out == f"borneout {version('borneout')}\n"
    assert borneout() == borneout("--help")


@pytest.mark.parametrize("group", [[], ["train"], ["eval"]], ids=str)
def test_no_commands_summary_is_cut_short(borneout, group):
    assert "..." not in borneout(*group, "--help").out.partition("Commands:")[2]


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "document-commands"))
    assert script["PAGE"].read_text("utf-8") == script["reference"](), "run scripts/document-commands"


@pytest.mark.parametrize("arguments", [["--help"], ["check", "--help"], ["check", "batch.jsonl"]], ids=" ".join)
def test_help_and_refusals_import_no_model_library(program, write_batch, tmp_path, arguments):
    write_batch([{"clam": CLAIM}])
    command = [sys.executable, "-X", "importtime", program, *arguments]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    imported = set(re.findall(r"\| +(\w+)", log))
    assert "typer" in imported
    assert not imported & {"torch", "spacy", "transformers", "fastapi", "ray"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
def test_a_full_disk_gets_one_line(borneout, program, notes):
    refusal = borneout("check", CLAIM, "--sources", notes, "--format", "html", "--output", "/dev/full").refusal
    assert "No space left" in refusal
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([program, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "borneout: could not read or write: No space left on device\n")


@pytest.mark.parametrize("format", ["terminal", "jsonl"])
def test_a_reader_that_leaves_is_neither_an_error_nor_a_failed_gate(borneout, notes, monkeypatch, format):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", pipe)
        run = borneout("check", CLAIM, "--sources", notes, "--format", format)
    assert (run.status, run.err) == (141, "")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(
    ("name", "status", "word"),
    [("SIGINT", 130, "interrupted"), ("SIGTERM", 143, "terminated"), ("SIGHUP", 129, "terminated")],
)
def test_a_signal_ends_cleanly_and_leaves_no_report(program, notes, tmp_path, name, status, word):
    number = getattr(signal, name)
    (notes / "scan.pdf").write_bytes(b"not a PDF")
    command = [program, "check", "-", "--sources", notes, "--output", tmp_path / "report.html"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits ignored signals.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert "scan.pdf" in process.stderr.readline()
        while process.poll() is None and not any(tmp_path.glob(".*.partial")):
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait(60) == status
        assert process.stderr.read() == f"borneout: {word}\n"
    assert list(tmp_path.iterdir()) == [notes]


def test_an_unforeseen_error_does_not_quote_the_users_text(borneout, notes, monkeypatch):
    class Unwilling:
        def write(self, text):
            raise LookupError(text)

        def flush(self):
            pass

    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", Unwilling())
        run = borneout("check", CLAIM, "--sources", notes, "--format", "jsonl")
    assert run.status == 70
    assert "LookupError" in run.err
    assert "Tolmouth" not in run.err
