import shutil

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BORNEOUT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_an_index_is_built_listed_and_deleted(borneout, notes, home):
    (notes / "scan.pdf").write_bytes(b"not a PDF")
    built = borneout("index", notes)
    assert (built.status, built.out) == (0, "Indexed 1 sentence in 1 file.\n")
    assert "scan.pdf" in built.err
    assert sorted(path.name for path in notes.iterdir()) == ["ferry.txt", "scan.pdf"]
    assert str(notes) in borneout("index", "--list").out

    shutil.rmtree(notes)
    assert borneout("index", notes, "--delete").status == 0
    assert borneout("index", "--list").out == "There are no indexes.\n"
    assert sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) == 0
    assert "no index" in borneout("index", notes, "--delete").refusal


def test_deleting_names_another_index_that_holds_the_same_text(borneout, notes):
    borneout("index", notes)
    borneout("index", notes / "ferry.txt")
    assert f"{notes / 'ferry.txt'} also holds" in borneout("index", notes, "--delete").err


def test_an_unset_shell_variable_is_not_the_current_folder(borneout, notes, monkeypatch):
    monkeypatch.chdir(notes)
    assert "the path is empty" in borneout("index", "").refusal
    assert "the path is empty" in borneout("check", "The ferry sailed.", "--sources", "").refusal
