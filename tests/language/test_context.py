import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.language.context import resolve
from borneout.reading.documents import text_document


def last(text, title=""):
    return resolve(text_document(text, "a", title)).sentences[-1].standalone


@pytest.mark.parametrize(
    ("before", "sentence", "expected"),
    [
        ("Ilse Varga is a glass conservator.", "She trained in Graz.", "Ilse Varga trained in Graz."),
        ("Ilse Varga is an engineer. She trained in Graz.", "Her kiln is blue.", "Ilse Varga's kiln is blue."),
        ("Ilse Varga was born in Pike Hollow.", "In 1990, she moved.", "In 1990, Ilse Varga moved."),
        ("Ilse Varga is a conservator. The kiln broke.", "She mended it.", "Ilse Varga mended it."),
        ("Chief executive Ivo Tarn spoke.", '"We will grow," he said.', '"We will grow," Ivo Tarn said.'),
        ("# Staff\n\n## Ilse Varga\n\nShe paints.\n\n## Rosa Lind\n", "She welds.", "Rosa Lind welds."),
        ("The Kestrel Bridge opened in 1931.", "It is 90 m long.", "The Kestrel Bridge is 90 m long."),
        ("The Kestrel Bridge opened in 1931.", "It was sold to Brill.", "The Kestrel Bridge was sold to Brill."),
        ("The Merlin probe was built in 2030.", "Its radar failed.", "The Merlin probe's radar failed."),
        ("We tried water therapy (WT).", "WT helped.", "Water therapy (WT) helped."),
        ("Brill Foods won a prize.", "It employs 40 people.", "Brill Foods employs 40 people."),
        ("Brill Foods moved to a site in Acton.", "The firm grew.", "Brill Foods grew."),
        ("Quillon is a software company.", "The company's sales fell.", "Quillon's sales fell."),
        ("We ran the Harrow trial in Leeds.", "Ten left the trial early.", "Ten left the Harrow trial early."),
        ("# Plans\n\n## Oak plan\n\nIt is cheap.\n\n## Elm plan\n", "The plan costs $9.", "The Elm plan costs $9."),
        ("The survey was led by Ilse Varga.", "Varga retired in 2020.", "Ilse Varga retired in 2020."),
        ("Ilse Varga led the survey.", "Dr Varga retired.", "Ilse Varga retired."),
        ("Brill Foods makes soup.", "Brill employs 40 people.", "Brill Foods employs 40 people."),
        ("We measured heart rate (HR).", "Mean HR fell, and HR rose.", "Mean heart rate (HR) fell, and HR rose."),
        ("Ask the Office of Rail Safety (ORS).", "The ORS agreed.", "The Office of Rail Safety (ORS) agreed."),
        ("We used PCR (polymerase chain reaction).", "So PCR works.", "So polymerase chain reaction (PCR) works."),
        ('It binds Brill Foods (the "Supplier").', "Pay Supplier now.", "Pay Brill Foods (Supplier) now."),
    ],
)
def test_a_clear_reference_is_resolved(before, sentence, expected):
    assert last(f"{before}\n{sentence}" if before.endswith("\n") else f"{before} {sentence}") == expected


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("Ilse Varga works with Rosa Lind.", "She trained in Graz."),
        ("Ilse Varga has a daughter.", "She was born in 2015."),
        ("Ilse Varga is a conservator. Her mother was a nurse.", "She was born in Graz."),
        ("Ivo Tarn is a pilot. The inspector came late.", "He was fined."),
        ("Ilse Varga is a conservator. She married young.", "He was a welder."),
        ("Ilse Varga is a conservator.", "After she left, Rosa Lind took over."),
        ("Ilse Varga is a conservator.", "In her book, Rosa Lind disagrees."),
        ("Brill Foods makes soup.", "She joined in 2015."),
        ("# Speaker Biography\n", "She joined in 2015."),
        ("# Staff\n\n## Kilns\n\nIlse Varga is a conservator.\n\n## Welding\n", "She joined in 2015."),
        ("Brill Foods bought a ferry.", "It was built in 1920."),
        ("Brill Foods owns a bakery.", "It was founded in 1999."),
        ("Brill Foods raised prices in 2020.", "It caused protests."),
        ("Brill Foods sued Fennick. It lost the case.", "The company paid $4m."),
        ("The Kestrel Bridge stands near a mill.", "It was built in 1764."),
        ("Ivo Tarn interviewed Okafor.", "He confessed."),
        ("Ivo Tarn praised the winner.", "He is 19."),
        ("Ten left early.", "It had staff."),
        ("Brill Foods bought Fennick.", "It was founded in 1920."),
        ("Brill Foods bought Fennick.", "The company was founded in 1920."),
        ("Brill Foods sued a rival firm.", "The firm was fined."),
        ("The Kestrel Bridge opened in 1931.", "It is important to check the bolts."),
        ("The Kestrel Bridge opened in 1931.", "It was reported that nobody came."),
        ("The Kestrel Bridge opened in 1931.", "It rained all day."),
        ("The Harrow trial followed the Linden trial.", "The trial enrolled 40 people."),
        ("The Harrow trial ended. A second trial began.", "The trial enrolled 40 people."),
        ("Nightfall is a crime film.", "The film industry shrank."),
        ("Ilse Varga hired Anton Varga.", "Varga retired in 2020."),
        ("Ivo Tarn came with his wife.", "Mrs Tarn left early."),
        ("Acton Tramways runs trams.", "Acton has 40,000 residents."),
        ("They flew from South Africa.", "Africa is large."),
        ("We measured heart rate (HR). We give the hazard ratio (HR).", "The HR was 0.8."),
        ("Sales rose in the capital (UK).", "The UK grew."),
    ],
)
def test_a_doubtful_reference_is_left_alone(before, sentence):
    assert last(f"{before}\n{sentence}" if before.endswith("\n") else f"{before} {sentence}") == sentence


def test_among_excerpts_only_the_title_is_referred_to():
    excerpts = "Varga won twice. Her prizes are many. She smiled. She left. Ivo Tarn objected."
    assert last(f"{excerpts} Sales fell. Varga moved. She retired.", "Ilse Varga") == "Ilse Varga retired."
    assert last(f"{excerpts} He retired.", "Ilse Varga") == "He retired."
    assert last("Sales fell. The film won twice.", "Nightfall (1999 film)") == "Nightfall won twice."


def test_an_earlier_rewording_is_built_upon():
    text = "The Office of Rail Safety (ORS) met.\n\nReports go to:\n\n- the **ORS** board"
    assert last(text) == "Reports go to: the Office of Rail Safety (ORS) board"


PIECES = [
    "Ilse Varga",
    "She",
    "It",
    "Its",
    "the",
    "The",
    "company",
    "trial",
    "is a",
    "(IV)",
    "IV",
    ".",
    ",",
    '"',
    "\n\n",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map(" ".join), st.text(max_size=8))
def test_nothing_but_the_rewording_changes(text, title):
    document = text_document(text, "a", title)
    resolved = resolve(document)
    assert resolved.text == document.text
    assert [(s.number, s.text, s.start, s.end) for s in resolved.sentences] == [
        (s.number, s.text, s.start, s.end) for s in document.sentences
    ]
