import zipfile

import pytest

from borneout.errors import BorneoutError
from borneout.records import Kind


def test_a_document_that_writer_saved(read, files):
    document = read(files / "writer.docx")
    by_wording = {s.standalone: s for s in document.sentences}
    assert document.title == "Tarvel Ferries in 2023"
    assert by_wording["Fog stopped the service on fourteen mornings."].headings == ("The fleet",)
    assert by_wording["Two piers closed in 2023: Crane Hollow"].kind is Kind.ITEM
    assert any("Revenue in 2023 was $4.1 million." in wording for wording in by_wording)
    assert by_wording["The count leaves out the dredger."].headings == ("Notes",)
    assert [s.text[:22] for s in document.sentences if s.kind is Kind.REFERENCE] == ["Tarvel River Authority"]


def test_tracked_changes_are_accepted(read, files):
    with zipfile.ZipFile(files / "writer.docx") as archive:
        assert b">246</w:delText>" in archive.read("word/document.xml")
    assert "The company employs 264 people." in read(files / "writer.docx").text


def test_a_broken_part_is_named_as_damage(read, files, tmp_path):
    with zipfile.ZipFile(files / "writer.docx") as whole, zipfile.ZipFile(tmp_path / "a.docx", "w") as broken:
        for name in whole.namelist():
            broken.writestr(name, whole.read(name)[: -200 if name == "word/document.xml" else None])
    with pytest.raises(BorneoutError, match=r"a\.docx: damaged"):
        read(tmp_path / "a.docx")
