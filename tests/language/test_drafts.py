import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.language.drafts import single_claim, split_claims
from borneout.reading.documents import text_document


def claims_of(text, question=None):
    return split_claims(text_document(text, "draft"), question)


def checked(text, question=None):
    return [claim.statement for claim in claims_of(text, question) if claim.checkable]


@pytest.mark.parametrize(
    "sentence",
    [
        "The depot holds 40 trams [1].",
        "The depot holds 40 trams.[2, 5–7]",
        "The depot holds 40 trams.[^depot]",
        "The depot holds 40 trams.¹²",
        "The depot holds 40 trams (Varga 2020).",
        "The depot holds 40 trams (Varga et al., 2020, p. 4; Reed & Moss 2019).",
        "The depot holds 40 trams (Passages 1 and 2).",
        "The depot holds 40 trams. (Passage 2)",
        "The depot holds 40 trams (source: annual report).",
        "The **depot** holds [40 trams](https://example.org/depot).",
        "According to the passage, the depot holds 40 trams.",
        "Therefore, based on the information provided in the passages, it appears that the depot holds 40 trams.",
        "The article also states that the depot holds 40 trams.",
        "Passage 1 and passage 3 both mention that the depot holds 40 trams.",
        "The depot holds 40 trams, as mentioned in passage 3.",
        "However, it's important to note that the depot holds 40 trams.",
        "Sure, the depot holds 40 trams.",
    ],
)
def test_marks_and_framing_are_set_aside(sentence):
    assert checked(sentence) == ["The depot holds 40 trams."]


@pytest.mark.parametrize(
    "sentence",
    [
        "According to the WHO, trams are clean.",
        "The report claims that the depot is unsafe.",
        "The article was retracted in 2015.",
        "The source provides half of the town's water.",
        "The documents do not bear a signature.",
        "The hall covers 400 m².",
        "The line reopened (March 2020).",
        "The depot (built 1961) is listed.",
        "Hello Kitty, a cartoon cat, was created in 1974.",
        "And Then There Were None is a novel.",
        "Thanks to a grant, the depot reopened.",
        "Unable to find work, the founders emigrated.",
        "We could not find asbestos at the plant.",
        "There is no mention of Orlan in the 1958 register.",
        "Thank you for the $500 that you gave in 2021.",
        "Here is the oldest tram in Europe.",
        "The theatre staged Who's Afraid of Virginia Woolf?",
        "The depot opened in 1961",
        "We cannot provide information to third parties.",
        "It does not provide any information to advertisers.",
        "There is no information desk on the ferry.",
        "The article wrongly says that the depot closed.",
        "Die Firma wurde 1958 gegründet.",
    ],
)
def test_what_only_looks_like_framing_is_checked_as_written(sentence):
    assert checked(sentence) == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "# Revenue",
        "```\nprint(264)\n```",
        "Why does that matter?",
        "Dear Editors,",
        "Sure, I can help you with that!",
        "I hope this helps!",
        "If you have any further questions, please let me know.",
        "Kind regards,\nOrlan Press Office",
        "Yours sincerely,\n\nOrlan Press Office",
        "Here is a summary of the article in 180 words:",
        "Based on the given passages, here's how to fold a quilt:",
        "Word count: 120",
        "Source: Orlan Tramways, annual report, accessed 3 May 2024.",
        "No idea.",
        "Unable to answer based on given passages.",
        "I'm sorry, but I cannot answer that question.",
        "The passages do not mention the revenue in 2023.",
        "The price is not mentioned in the provided passages.",
        "There is not enough information to answer the question.",
        "I cannot confirm that the depot closed.",
    ],
)
def test_what_asserts_nothing_is_listed_but_not_checked(text):
    assert {claim.checkable for claim in claims_of(text)} == {False}


@pytest.mark.parametrize(
    "sentence",
    [
        "Hello everyone, Orlan closed in 1990.",
        "Did you know that Orlan closed in 1990?",
        "Orlan closed in 1990, didn't it?",
        "Orlan closed in 1990, but who remembers that?",
        "Why do people miss Orlan, which closed in 1990?",
        "Here is a summary of Orlan, which closed in 1990:",
        "Here's why Orlan closed in 1990.",
        "I hope this shows you that Orlan closed in 1990.",
        "I cannot answer that, but Orlan closed in 1990.",
        "I don't know; Orlan closed in 1990.",
        "Although the passage does not give a reason, Orlan closed in 1990.",
        "The passages do not give a reason, but they do state that Orlan closed in 1990.",
        "The passages do not say anything beyond the fact that Orlan closed in 1990.",
    ],
)
def test_an_assertion_inside_a_remark_is_checked(sentence):
    assert [statement.rstrip(".") for statement in checked(sentence)] == ["Orlan closed in 1990"]


def test_a_pronoun_names_the_subject_and_not_the_passage():
    draft = "The passage states that Orlan Tramways runs 14 lines. It has 300 staff."
    assert checked(draft) == ["Orlan Tramways runs 14 lines.", "Orlan Tramways has 300 staff."]


@pytest.mark.parametrize(
    ("draft", "statements"),
    [
        (
            "The Heron plan includes:\n- Daily backups\n- 10 GB of storage [2]",
            ["The Heron plan includes daily backups", "The Heron plan includes 10 GB of storage"],
        ),
        ("The policy does not cover the following:\n1. Floods", ["The policy does not cover floods"]),
        ("According to the text, the symptoms are:\n* High fever", ["The symptoms include high fever"]),
        ("Here are the benefits of trams:\n- Less noise", ["Benefits of trams: Less noise"]),
        ("Here is a summary:\n- The depot holds 40 trams.", ["The depot holds 40 trams."]),
        ("To fold a quilt, follow these steps:\n1. Lay the quilt flat.", ["Lay the quilt flat."]),
        ("Common myths:\n- Trams cause floods.", ["Common myths: Trams cause floods."]),
        ("## Depot\n- 40 trams", ["Depot: 40 trams"]),
        ("Here are the lines that closed:\n- Harbour", ["Lines that closed: Harbour"]),
        (
            "- Heron\n  - $15 a month\n- Sparrow\n  - The price is $5.",
            ["Heron: $15 a month", "Sparrow: The price is $5."],
        ),
        ("The oldest depot is:\n\n500 m long.", ["The oldest depot is 500 m long."]),
    ],
)
def test_items_are_read_with_their_lead_in(draft, statements):
    assert checked(draft) == statements


@pytest.mark.parametrize(
    "lead_in",
    [
        "The plant closed in 1990 for the following reasons:",
        "The plant closed in 1990 because:",
        "The causes of the closure in 1990 are as follows:",
        "The plant is listed as closed since 1990 for these reasons:",
        "The plant closed in 1990 because:\n\nMain causes:",
    ],
)
def test_a_fact_in_a_lead_in_is_checked(lead_in):
    assert any("1990" in statement for statement in checked(f"{lead_in}\n\n- Demand for trams fell sharply."))


def test_an_item_in_another_language_is_not_joined_to_an_english_lead_in():
    assert checked("The facts are:\n- Die Firma wurde 1958 gegründet.") == ["Die Firma wurde 1958 gegründet."]


def test_a_table_row_is_read_with_its_headers():
    [statement] = checked("| Year | Revenue |\n|---|---|\n| 2023 | $4.1m |")
    assert all(word in statement for word in ["Revenue", "2023", "$4.1m"])


def test_the_question_is_joined_to_the_first_statement_alone():
    draft = "Sure! In 1931. The river is wide."
    assert checked(draft, "When was the bridge built?") == ["The bridge was built in 1931.", "The river is wide."]


def test_a_draft_may_ask_its_own_question():
    assert checked("## Is the Heron plan free?\n\nNo.") == ["The Heron plan is not free."]
    assert checked('The answer to the question "Is the Heron plan free?" is yes.') == ["The Heron plan is free."]


def test_a_refusal_is_no_answer():
    assert checked("I don't know.", "When was the bridge built?") == []


@pytest.mark.parametrize("text", ["I hope this helps!", "Why not?", "However, it closed.", "[1]"])
def test_a_single_claim_is_checked_as_written(text):
    claim = single_claim(text)
    assert (claim.text, claim.statement, claim.checkable) == (text, text, True)


def test_a_single_claim_loses_its_marks_and_takes_its_question():
    assert single_claim("According to the passage, the depot closed [3].").statement == "The depot closed."
    assert single_claim("1931", "When was the bridge built?").statement == "The bridge was built in 1931."


FRAGMENTS = [
    *["Orlan runs trams.", "It closed", "Here is a list:", "The plan includes:", "Yes.", "Why?", "[1]", "(Passage 2)"],
    *["Kind regards,", "However,", "The answer is", "as follows:", "the following:", ":", "?", "**", "😀", "成立"],
    *[" ", " ", "\n", "\n\n", "\r\n", "\n- ", "\n  - ", "\n1. ", "\n# ", "\n| a | b |\n|-|-|\n"],
]


@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join), st.sampled_from([None, "", "?", "Is it?", "Who"])
)
def test_every_sentence_is_a_claim_with_its_span(text, question):
    document = text_document(text, "draft")
    claims = split_claims(document, question)
    assert [(claim.start, claim.end) for claim in claims] == [(s.start, s.end) for s in document.sentences]
    assert all(text[claim.start : claim.end] == claim.text and claim.statement for claim in claims)


@pytest.mark.slow
def test_faulty_spans_in_model_answers_fall_in_checked_claims(data):
    rows = map(json.loads, (data / "ragtruth" / "train.jsonl").read_text(encoding="utf-8").splitlines()[:300])
    reached = []
    for row in (row for row in rows if row["spans"]):
        claims = [claim for claim in claims_of(row["text"]) if claim.checkable]
        reached += [any(c.start < span["end"] and span["start"] < c.end for c in claims) for span in row["spans"]]
    assert sum(reached) >= 0.98 * len(reached) > 0


def test_a_footnote_that_says_something_is_checked():
    assert checked("[^1]: The depot was sold in 1990.\n\n[^2]: Varga, Trams, 2020.") == ["The depot was sold in 1990."]


def test_a_figure_takes_its_year_from_the_heading():
    draft = "## 2021\n\nRevenue was $4m. Trams are clean.\n\n## 2022\n\nRevenue was $3m in 2020."
    assert checked(draft) == ["In 2021: Revenue was $4m.", "Trams are clean.", "Revenue was $3m in 2020."]
    assert checked("# 2021\n\nRevenue was $4m.") == ["In 2021: Revenue was $4m."]


def test_half_an_emoji_does_not_reach_the_models():
    assert single_claim("The \ud83d depot closed.").statement == "The \ufffd depot closed."
