import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.language.answers import answered


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("When did the bridge open?", "In 1931.", "The bridge did open in 1931."),
        ("when did the bridge open", "1931", "The bridge did open in 1931."),
        ("When was the library opened?", "14 March 1962", "The library was opened on 14 March 1962."),
        ("In what year did the library open?", "1962.", "The library did open in 1962."),
        ("Where is the factory?", "In Orsby.", "The factory is in Orsby."),
        ("Why did the plant close?", "Because demand fell.", "The plant did close because demand fell."),
        ("How many nurses did the trial enrol?", "264", "The trial did enrol 264 nurses."),
        ("How many nurses were enrolled?", "264 nurses", "264 nurses were enrolled."),
        ("How many depots are there in Orsby?", "Three.", "There are three depots in Orsby."),
        ("How much does the Heron plan cost?", "$15.", "The Heron plan does cost $15."),
        ("How tall is the tower?", "300 metres.", "The tower is 300 metres tall."),
        ("Who bought the depot?", "Nordacre Mills.", "Nordacre Mills bought the depot."),
        ("Who was the depot built by?", "Nordacre Mills", "The depot was built by Nordacre Mills."),
        ("What's the capital of France?", "Paris.", "The capital of France is Paris."),
        ("Which Danish firm bought the depot?", "Nordacre", "The Danish firm Nordacre bought the depot."),
        ("Did the bridge open in 1931?", "Yes.", "The bridge did open in 1931."),
        ("Did the bridge open in 1931?", "No, it did not.", "The bridge did not open in 1931."),
        ("Did the bridge open in 1931?", "It didn't.", "The bridge did not open in 1931."),
        ("Is the Torvale Ranger waterproof?", "Yes, it is.", "The Torvale Ranger is waterproof."),
        ("Can the strap be removed?", "no", "The strap can not be removed."),
        ("Is the plan free?", "No, it costs $5.", "The plan is not free. The plan costs $5."),
        ("When was Orlan founded?", "It was founded in 1958.", "Orlan was founded in 1958."),
        ("The bridge opened in ____.", "1931.", "The bridge opened in 1931."),
        ("Who bought the depot?", "Nordacre Mills did.", "Nordacre Mills bought the depot."),
        ("Who bought the depot?", "It was Nordacre Mills.", "Nordacre Mills bought the depot."),
        ("When did the bridge open?", "It was 1931.", "The bridge did open in 1931."),
        ("What is the fare?", "It's $3.", "The fare is $3."),
        ("Wann wurde die Brücke eröffnet?", "1931", "Wann wurde die Brücke eröffnet? 1931"),
    ],
)
def test_a_short_answer_becomes_a_statement(question, answer, statement):
    assert answered(question, answer) == statement


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is it red or blue?", "Red"),
        ("Did the plant not close?", "yes"),
        ("The bridge opened in which year?", "1931"),
        ("Is the plan not free?", "no"),
        ("When did the plant close?", "never"),
        ("When did it open and who built it?", "1931, Nordacre"),
        ("Did the plant close?", "Orlan did"),
    ],
)
def test_where_no_rule_fits_the_question_is_quoted(question, answer):
    assert answered(question, answer) == f'The answer to "{question}" is {answer}.'


@pytest.mark.parametrize(
    "answer", ["The bridge opened in 1931.", "No bridge opened that year.", "Die Brücke wurde 1931 eröffnet."]
)
def test_a_whole_sentence_is_left_alone(answer):
    assert answered("Did the bridge open in 1931?", answer) == answer


WORDS = ["who", "how many", "when", "which", "in", "did", "is", "there", "the", "bridge", "Orlan", "open", "by", "'s"]


@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_the_answer_is_never_lost(question):
    assert "264" in answered(question, "264")
