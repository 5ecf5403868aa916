from pathlib import Path

import pytest

from borneout.reading.documents import read_documents


@pytest.fixture(scope="session")
def files():
    return Path(__file__).parent / "files"


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """The one document of a file, or of this content saved under this name."""

    def read(name, content=None):
        path = name if content is None else save(name, content)
        [document] = read_documents(path, path.name)
        assert all(document.text[s.start : s.end] == s.text for s in document.sentences)
        return document

    return read
