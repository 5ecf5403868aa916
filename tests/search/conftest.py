import pytest


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """An empty sources folder, and a home of its own for the index."""
    monkeypatch.setenv("BORNEOUT_HOME", str(tmp_path / "home"))
    folder = tmp_path / "sources"
    folder.mkdir()
    return folder


@pytest.fixture
def write(sources):
    def write(files):
        for name, text in files.items():
            (sources / name).parent.mkdir(parents=True, exist_ok=True)
            (sources / name).write_text(text)

    return write
