import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.argument.pieces import pieces
from borneout.exact.sources import Sources
from borneout.reading.documents import text_document
from borneout.records import Evidence
from borneout.search.index import Index

RUIZ = "Dana Ruiz, a surgeon at the Orlan Eye Hospital"
HARM = "A study by the Orlan Eye Hospital found that fireworks blind about 300 children a year."


def made(texts, sides):
    """``sides`` maps the opening words of each accepted sentence to its side."""
    sources = Sources(Index.of(text_document(text, str(number)) for number, text in enumerate(texts)))
    entries = [entry for block in sources.search("") for entry in block.entries()]
    judged = [
        (entry, Evidence("We should ban fireworks", entry.sentence.text, True, 0.9 - place / 1000, side))
        for place, entry in enumerate(entries)
        for opening, side in sides.items()
        if entry.sentence.text.startswith(opening)
    ]
    return pieces(judged, sources)


def texts_of(text, sides):
    return [each.text for each in made([text], sides)]


def test_a_quotation_that_runs_on_is_one_piece():
    quotation = "“Fireworks maim children. Every winter brings more,” said Dana Ruiz."
    assert texts_of(f"The fair opens today. {quotation}", {"“Fireworks": "pro", "Every": "pro"}) == [quotation]


def test_a_result_joins_its_study_but_not_a_neighbour_on_another_point():
    study = "A survey by the Varn Institute followed 900 dogs. About 40% showed fear for days."
    fires = "Rockets start fires on farms."
    assert texts_of(f"{study} {fires}", {"A survey": "pro", "About": "pro", "Rockets": "pro"}) == [study, fires]


def test_a_sentence_takes_in_the_one_that_it_points_at():
    both = "Orlan banned rockets in 2019. This cut burns by half."
    assert texts_of(f"The fair opens today. {both}", {"This": "pro"}) == [both]
    alone = "It is dangerous to light rockets in a crowd."
    assert texts_of(f"The fair opens today. {alone}", {"It": "pro"}) == [alone]


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("Rockets burned 81 people.", "Of the 81, 70% were children."),
        ("A show costs £900 a minute.", "If you do the sums on that, a ban saves millions."),
        ("Orlan banned rockets in 2019.", "Since then, burns have halved."),
        ("Orlan banned rockets in 2019.", "Two years later, burns had halved."),
        ("Varn University followed 900 dogs for three years.", "The study found that rockets scare most of them."),
        ("Dana Ruiz criticised the mayor. The ward was full.", "“Rockets maim children,” she said."),
        ("Acme has lost its licence.", "A spokesman said that rockets are safe."),
    ],
)
def test_a_piece_takes_in_what_it_cannot_be_cited_without(before, sentence):
    assert texts_of(f"The fair opens today. {before} {sentence}", {sentence: "pro"}) == [f"{before} {sentence}"]


@pytest.mark.parametrize(
    "myth",
    [
        "Myth: Rockets are safe.",
        "**Myth 2:** Shows harm nobody. Rockets are safe.",
        "MISCONCEPTION – Rockets are safe.",
        "# Shows\n\n## Myth 1\n\nRockets are safe.",
        "Common myths:\n\n- Shows harm nobody.\n- Rockets are safe.",
    ],
)
def test_what_the_source_labels_a_myth_is_no_evidence(myth):
    sides = dict.fromkeys(("Myth", "MIS", "Rockets are"), "con") | {"Fact": "pro", "Dogs": "pro"}
    fact, later = "Fact: Burns doubled.", "Dogs bolt at night."
    assert texts_of(f"{myth}\n\n{fact}\n\n{later}", sides) == [fact, later]


def test_the_rebuttal_under_a_myths_heading_is_evidence():
    assert texts_of("# Shows\n\n## Myth: rockets are safe\n\nBurns doubled last year.", {"Burns": "pro"}) == [
        "Burns doubled last year."
    ]


def test_every_paragraph_of_a_quotation_has_its_speaker():
    text = "“It is late,” said Dana Ruiz. “Rockets maim. “They kill.”\n“Shows pay.\n“They please,” said Tom Vale."
    found = made([text], {"“Rockets": "pro", "“Shows": "con"})
    assert [each.speaker for each in found] == ["Dana Ruiz", "Tom Vale"]
    text = "Dana Ruiz said: “It is late. “Rockets maim. Why wait?” Tom Vale added: “Shows pay.”"
    assert [each.speaker for each in made([text], {"“Rockets": "pro"})] == ["Dana Ruiz"]


@pytest.mark.parametrize("other", ["“Shows pay well,” it says.", "Tom Vale said: “Shows pay well.”"])
def test_a_piece_does_not_take_in_the_quotation_of_another_voice(other):
    own = "“This must stop before a child dies,” said Dana Ruiz."
    found = made([f"The fair opens today. {other}\n{own}"], {"“This": "pro"})
    assert [(each.text, each.speaker) for each in found] == [(own, "Dana Ruiz")]


def test_a_piece_that_another_takes_in_is_listed_once():
    both = "Tom Vale said that rockets maim children. This costs the ward millions, said Dana Ruiz."
    found = made([f"The fair opens today. {both}"], {"Tom": "pro", "This": "pro"})
    assert [(each.text, each.speaker) for each in found] == [(both, None)]


def test_two_sides_or_two_speakers_are_two_pieces():
    text = "Dana Ruiz said that rockets maim children. Tom Vale said that rockets start fires. Shows employ thousands."
    found = made([text], {"Dana": "pro", "Tom": "pro", "Shows": "con"})
    assert [each.speaker for each in found] == ["Dana Ruiz", "Tom Vale", None]


@pytest.mark.parametrize(
    ("before", "sentence", "speaker"),
    [
        ("", HARM, "A study by the Orlan Eye Hospital"),
        ("", "Burns doubled last year, according to the Orlan Fire Service.", "the Orlan Fire Service"),
        (f"{RUIZ}, wants a ban. The fair opens today.", "“Rockets maim children,” Ruiz said.", RUIZ),
        (f"{RUIZ}, said that the ward was full.", "“Rockets maim children,” she said.", RUIZ),
        (f"“The ward is full,” said {RUIZ}.", "“Rockets maim children.”", RUIZ),
        (HARM, "The study also found that most were boys.", "A study by the Orlan Eye Hospital"),
        ("The Orlan Air Board (OAB) met.", "The OAB said that smoke had doubled.", "Orlan Air Board (OAB)"),
        ("Tom Vale: Shows are safe.\n\nDana Ruiz: They are not.", "Rockets maim children.", "Dana Ruiz"),
        ("The ward was full.", "“Rockets maim children,” she said.", None),
        ("Dana Ruiz said that it was late, and Ann Vale said that it was not.", "“Rockets maim,” she said.", None),
        (f"{RUIZ}, wants a ban.", "Critics say that a ban would cost jobs.", None),
        (f"{RUIZ}, said that the ward was full.", "Rockets start fires on farms.", None),
        (f"{HARM} Another study looked at dogs.", "The study found that most were afraid.", None),
        ("", "Tom Vale says that he agrees with Dana Ruiz, who said: “Rockets maim children.”", None),
        ("Acme hired a company in Leeds.", "The company says that rockets are safe.", None),
        ("Tom Vale said: “Shows are safe. “They pay,” he said.\nDana Ruiz said: “No.”\n", "Rockets maim.”", None),
        ("", "Dana Ruiz never said that rockets are safe.", None),
        (f"{RUIZ}, welcomed the council's decision.", "“Rockets maim children,” she said.", RUIZ),
        ("Mr Vale said that the mayor was wrong.", "“Rockets maim children,” he said.", "Mr Vale"),
        ("Mr Vale thanked Mrs Ruiz.", "“Rockets maim children,” he said.", "Mr Vale"),
        ("Mr Tom Vale said that his daughter was hurt.", "“Rockets maim children,” she said.", None),
        ("Tom Vale met his wife at the clinic.", "She said that rockets maim children.", None),
        ("Dana Ruiz criticised the mayor.", "He said that rockets maim children.", None),
        ("Dana Ruiz criticised Tom Vale.", "He said that rockets maim children.", None),
        ("Tom Vale said that a nurse was hurt.", "She said that rockets maim children.", None),
        ("Dana Ruiz was hurt. Tom Vale praised her courage.", "She said that rockets maim children.", None),
        ("Dana Ruiz said that it was late. She added that it was cold.", "“Rockets maim,” he said.", None),
        ("Tom Vale said that it was late. Okafor praised the show.", "“Rockets are safe,” he said.", None),
        ("Tom Vale was hurt. Nobody has seen Vale since.", "Mrs Vale said that rockets maim.", "Mrs Vale"),
        ("", "Orlan coach Tom Vale: “Rockets maim children.”", None),
        ("A man was arrested.", "“Rockets maim children,” he said.", None),
        ("One vet, who works nights, said that dogs bolt. He has seen it.", "“Rockets maim,” he says.", "One vet"),
        (
            "A Varn Council spokeswoman said that it was late.",
            "“Rockets maim,” she said.",
            "A Varn Council spokeswoman",
        ),
        ("", "Ruiz et al. (2019) found that rockets maim children.", "Ruiz et al. (2019)"),
        ("", "Ruiz and Vale (2019) showed that rockets maim children.", "Ruiz and Vale (2019)"),
        ("", "Oxford researchers found that rockets maim children.", "Oxford researchers"),
        (HARM, "The study also highlighted that most were boys.", "A study by the Orlan Eye Hospital"),
        ("", "According to Table 3, burns doubled last year.", None),
        ("", "Hurricane Orla showed that levees fail.", None),
        ("", "Dr Dana Ruiz showed that levees fail.", "Dr Dana Ruiz"),
        ("Acme makes rockets.", "Its chief executive, Tom Vale, said that they are safe.", "Tom Vale"),
        ("", "Another member of the council, Tom Vale, said that rockets are safe.", "Tom Vale"),
        ("The Board of Health met.", "Later, the BH said that smoke had doubled.", "Board of Health"),
        ("Pros: Shows are fun.\n\nCons: They are loud.", "Rockets maim children.", None),
        ("Tourism: Shows pay.\n\nHealth Risks: They are loud.", "Rockets maim children.", None),
        ("Myth: Shows are safe.\n\nFact: They are not.", "Rockets maim children.", None),
        ("VALE: I like shows.\n\nRUIZ: I do not.", "Rockets maim children.", "RUIZ"),
    ],
)
def test_the_speaker_is_as_full_as_the_source_gives_it_or_none(before, sentence, speaker):
    assert [each.speaker for each in made([f"{before} {sentence}"], {sentence: "pro"})] == [speaker]


def test_copies_fold_but_other_bodies_figures_findings_and_sides_do_not():
    others = [HARM.replace(*pair) for pair in (("Orlan", "Varn"), ("300", "45"), ("blind", "deafen"))]
    found = made([HARM, HARM.replace("about", "roughly"), HARM, *others], {"A study": "pro"})
    assert [each.text for each in found] == [HARM, *others]
    sides = {"Rockets are": "pro", "rockets are": "con"}
    assert len(made(["Rockets are loud.", "rockets are loud."], sides)) == 2


SENTENCES = [HARM, "This costs money.", "“It hurts. They cry,” she said.", "Is it so?", "No.", "\n\n", "\n\n# Dogs\n\n"]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=25), st.sampled_from(["pro", "con"]))
def test_a_piece_is_the_sources_own_words_and_at_most_three_sentences(parts, side):
    document = text_document(" ".join([HARM, *parts]), "0")
    found = made([document.text], {"A study": "pro", "This": side, "They": side, "“It": "pro", "No": side})
    assert found
    for piece in found:
        cited = piece.citation
        assert document.text[cited.start : cited.end] == cited.text == piece.text
        assert 1 <= sum(cited.start <= each.start < cited.end for each in document.sentences) <= 3
        others = [each.citation for each in found if each is not piece and each.stance == piece.stance]
        assert not any(cited.start <= each.start and each.end <= cited.end for each in others)
