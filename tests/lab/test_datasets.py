import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.errors import BorneoutError
from borneout.lab.datasets import read_examples, sources_beside
from borneout.lab.labels import parse_label

CLAIM = "Orlan Tramways was founded in 1958."


def read(folder, *rows, name="claims.jsonl", **options):
    (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return read_examples(folder / name, **options)


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("supported", ["SUPPORTS", " Supported ", "entailment", True, "TRUE", "yes"]),
        ("refuted", ["REFUTES", "CONTRADICT", "contradiction", False, "False."]),
        ("not_enough_info", ["NOT ENOUGH INFO", "not-enough-info", "Not enough information", "NEI", "neutral"]),
        ("unsupported", ["Unsupported", "not_supported"]),
        ("disputed", ["DISPUTED"]),
    ],
)
def test_labels_are_read_as_people_write_them(label, spellings):
    assert {parse_label(spelling) for spelling in spellings} == {label}


@pytest.mark.parametrize("value", [0, 1, "2", "-1", "partly true", ["supported"]])
def test_a_label_that_could_mean_several_things_is_refused(value):
    with pytest.raises(BorneoutError, match="is none of supported, refuted"):
        parse_label(value)


def test_a_spreadsheet_gives_the_same_examples_as_json_lines(tmp_path):
    sheet = tmp_path / "claims.csv"
    sheet.write_text(
        f'\ufeffID;Claim; Label ;Evidence\r\na;{CLAIM};Supports;"[[[""notes.md"", 2]]]"\r\nb;No.;NEI;see p. 4\r\n'
    )
    assert read_examples(sheet) == read(
        tmp_path,
        {"id": "a", "claim": CLAIM, "label": "supported", "evidence": [[["notes.md", 2]]]},
        {"id": "b", "claim": "No.", "label": "not_enough_info"},
    )


def test_official_fever_claims_keep_their_page_names(tmp_path):
    page = "Orlan_-LRB-tramway-RRB-"
    verifiable, unverifiable = read(
        tmp_path,
        {
            "id": 7,
            "claim": CLAIM,
            "label": "REFUTES",
            "evidence": [[[1, 2, page, 0], [1, 2, "Orlan", 3]], [[3, 4, page, 5]]],
        },
        {"id": 8, "claim": CLAIM, "label": "NOT ENOUGH INFO", "evidence": [[[5, None, None, None]]]},
    )
    assert (verifiable.row.id, verifiable.label) == ("7", "refuted")
    assert verifiable.evidence == (((page, 0), ("Orlan", 3)), ((page, 5),))
    assert unverifiable.evidence == ()


KGAT = [
    ["Orlan_-LRB-tramway-RRB-", 4, "It opened -LRB- late -RRB- in 1958 ."],
    ["Brell", 10, "Brell is a town ."],
    ["Brell", 2, "It has a port ."],
]


@given(order=st.permutations(KGAT), scores=st.lists(st.sampled_from([1.0, 0.3, -0.9]), min_size=3, max_size=3))
def test_neither_kgats_scores_nor_its_order_survive_reading(tmp_path_factory, order, scores):
    evidence = [[*sentence, score] for sentence, score in zip(order, scores, strict=True)]
    row = {"id": 1, "claim": CLAIM, "label": "SUPPORTS", "evidence": evidence}
    [example] = read(tmp_path_factory.mktemp("kgat"), row, name="bert_dev.json")
    assert [(hit.sentence.document, hit.sentence.number, hit.score) for hit in example.hits] == [
        ("Brell", 2, 0.0),
        ("Brell", 10, 0.0),
        ("Orlan_-LRB-tramway-RRB-", 4, 0.0),
    ]
    assert [(passage.title, passage.text) for passage in example.row.context] == [
        ("Brell", "It has a port."),
        ("Brell", "Brell is a town."),
        ("Orlan (tramway)", "It opened (late) in 1958."),
    ]
    assert example.evidence == ()


def test_a_drafts_faults_and_its_passages_labels_are_kept(tmp_path):
    context = [{"text": "One.", "label": "REFUTES"}, {"text": "Two.", "label": "neutral"}]
    [example] = read(
        tmp_path, {"text": CLAIM, "label": "unsupported", "spans": [{"start": 30, "end": 34}], "context": context}
    )
    assert example.row.is_draft
    assert example.spans == ((30, 34),)
    assert example.context_labels == ("refuted", "not_enough_info")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"label": None}, "has no label"),
        ({"label": "probably"}, "'probably' is none of"),
        ({"evidence": [["notes.md", 2]]}, "list of groups"),
        ({"evidence": [[["notes.md", "2"]]]}, "list of groups"),
        ({"evidence": "[[oops"}, "not valid JSON"),
        ({"spans": [{"start": 1}]}, "a start and an end"),
        ({"documents": ["text"]}, "must map"),
        ({"documents": {"../outside.txt": "text"}}, "not a plain file name"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, fault, message):
    good = {"claim": CLAIM, "label": "supported"}
    with pytest.raises(BorneoutError, match=f"claims.jsonl, line 2: .*{message}"):
        read(tmp_path, good, good | fault)


def test_a_blind_file_needs_no_labels(tmp_path):
    assert [example.label for example in read(tmp_path, {"claim": CLAIM}, blind=True)] == [""]


def test_the_public_sets_are_read_with_their_answers(data):
    scifact = read_examples(data / "scifact" / "dev.jsonl")
    assert all(bool(example.evidence) == (example.label != "not_enough_info") for example in scifact)
    assert sources_beside(data / "scifact" / "dev.jsonl") == data / "scifact" / "sources.jsonl"
    assert sources_beside(data / "hard-cases" / "dev.jsonl") is None
    assert all(example.kind and example.documents for example in read_examples(data / "hard-cases" / "dev.jsonl"))
    assert len(read_examples(data / "fever-official" / "sample.jsonl")) == 60
