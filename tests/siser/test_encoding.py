import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from borneout.records import Hit, Sentence
from borneout.siser.case import Case, premise
from borneout.siser.encoding import encode_cases
from borneout.siser.semantic_graph import COREFERENCE, RELATIONS
from borneout.siser.settings import Settings
from borneout.siser.stored import load_verifier

TEXTS = ["Ivesham Mills makes paper.", "It employs 40 people.", "Rain fell.", "Prices rose.", "Nobody objected."]


def sentence(text, document="a", number=0, **more):
    return Sentence(document, number, text, 0, len(text), **more)


def case(count):
    return Case(
        "The mill has 40 staff.", tuple(Hit(sentence(text, number=n), 2.0 - n) for n, text in enumerate(TEXTS[:count]))
    )


@pytest.fixture(scope="module")
def backbone():
    return load_verifier().backbone


def test_a_premise_keeps_documents_together_under_their_headings():
    text, _ = premise([
        sentence("It is blue.", "b", 4, title="Plans", headings=("Gold",)),
        sentence("No title here", "a"),
        sentence("It is red.", "b", 1, title="Plans", headings=("Tin",), rewording="The Tin plan is red."),
    ])  # fmt: skip
    assert text == "Plans, Tin: The Tin plan is red. Plans, Gold: It is blue. | No title here."


@given(
    st.lists(st.tuples(st.text(min_size=1).filter(str.split), st.sampled_from("abc"), st.integers(0, 9)), max_size=5)
)
def test_each_span_holds_its_sentence(rows):
    text, spans = premise([sentence(*row, title=row[1] * (row[2] % 2)) for row in rows])
    assert [text[start:end] for start, end in spans] == [" ".join(row[0].split()) for row in rows]


@pytest.mark.parametrize("encoding", ["joined", "pairs"])
def test_any_number_of_sentences_is_encoded(backbone, encoding):
    counts = [0, 1, 5]
    encoded = encode_cases([case(count) for count in counts], backbone, Settings(encoding=encoding))
    assert [len(each.sentences) for each in encoded] == counts
    assert [len(each.words) for each in encoded] == [0, 4, 14]
    assert all(each.words.any(1).all() and each.sentences.isfinite().all() for each in encoded)
    assert encoded[2].prior.any() == (encoding == "joined")


def test_a_word_is_the_mean_of_its_subwords(backbone):
    [features] = encode_cases([case(1)], backbone, Settings())
    [encoding] = backbone.encode([(TEXTS[0], case(1).claim)])
    last = encoding.tokens.tokens.index("▁Mills")
    assert last > 2
    torch.testing.assert_close(features.words[0].float(), encoding.states[1:last].float().mean(0), atol=0.03, rtol=0.01)
    torch.testing.assert_close(features.words[1], encoding.states[last])


def test_the_graph_links_a_pronoun_to_its_name(backbone):
    [features] = encode_cases([case(2)], backbone, Settings())
    mills, makes, it = 1, 2, 4
    assert [makes, mills, RELATIONS.index("nsubj")] in features.arcs.tolist()
    assert [it, mills, COREFERENCE] in features.arcs.tolist()
