from borneout.language.parse import parse


def test_each_text_gets_its_parse_in_order():
    texts = ["The trams ran late.", "", "Fares rose.", "The trams ran late."]
    docs = parse(texts)
    assert [doc.text for doc in docs] == texts
    trams = docs[0][1]
    assert (trams.tag_, trams.lemma_, trams.dep_, trams.head.text) == ("NNS", "tram", "nsubj", "ran")


def test_leaving_out_lemmas_changes_no_dependency():
    text = "The council closed the old depot in 1987."
    (full,), (bare,) = parse([text]), parse([text], lemmas=False)
    assert [(t.tag_, t.dep_, t.head.i) for t in full] == [(t.tag_, t.dep_, t.head.i) for t in bare]
    assert not bare.has_annotation("LEMMA")
