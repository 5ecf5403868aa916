import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from borneout.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The message of a run that was refused as it should be: status 2, one line, and no results."""
        assert (self.status, self.out) == (2, "")
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def borneout(capsys):
    """The real command line, in this process, where the models stay loaded from test to test."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def program():
    """The installed command, for tests that need a process of its own."""
    return Path(sys.executable).with_name("borneout")


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / "ferry.txt").write_text("The Tolmouth ferry first sailed in 1931.\n")
    return folder


@pytest.fixture
def write_batch(tmp_path):
    def write(rows, name="batch.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write
