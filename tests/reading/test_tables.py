import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from borneout.reading.documents import read_draft, text_document
from borneout.records import Kind
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import NLI_BASE


@pytest.fixture
def rows(read):
    return lambda table: [s.standalone for s in read("t.csv", table).sentences if s.kind is Kind.ROW]


@pytest.mark.parametrize(
    "table",
    [
        "Year,Revenue ($m)\n2022,3.5\n2023,4.1",
        "year;revenue (USD millions)\n2022;3,5\n2023;4,1",
        "Revenue ($m),Year\n3.5,2022\n4.1,2023",
        "Year,Revenue\n,$m\n2022.0,3.5\n\n2023.0,4.1",
        ",2022,2023\nRevenue ($m),3.5,4.1",
        "$m,2022,2023\nRevenue,3.5,4.1",
        "Metric,Unit,2022,2023\nRevenue,$m,3.5,4.1",
        "Accounts (in millions of dollars)\n\nItem,2022,2023\nRevenue,3.5,4.1",
        "Metric,Year,Value\nRevenue ($m),2022,3.5\nRevenue ($m),2023,4.1",
    ],
)
def test_a_figure_reads_the_same_however_the_table_is_turned(rows, table):
    assert "Revenue in 2023 was $4.1 million." in " ".join(rows(table))


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Line,Length (km)\nHill Line,5.1", "Length for Hill Line is 5.1 km."),
        ("Item,Price\nTicket,$3", "Price for Ticket is $3."),
        ("Pump,Result\n104,passed\n105,failed", "Result for Pump 105 is failed."),
        ("Room,Seats\n2019,40", "Seats for Room 2019 is 40."),
        ("#,Line,Stops\n1,Hill,12\n2,Harbour,18", "Stops for Harbour is 18."),
        ("Pier,Year,Calls\nNorth,2022,5\nNorth,2023,7", "Calls for North in 2023 was 7."),
        ("Pier,Year,Calls\nNorth,2022,5\n,2023,7", "Calls for North in 2023 was 7."),
        (",Basic,Plus\nStorage,10 GB,90 GB\nPrice,$1,$5", "Price for Basic is $1. Price for Plus is $5."),
        ("Firm,Listed,Canteen\nHalvern,No,Yes", "Halvern is not listed. Halvern has canteen."),
        ("Founded,1958\nEmployees,640", "Employees is 640."),
        ("$m,2023\nRevenue,4.1\nEmployees,640", "Employees in 2023 was 640."),
        ("Line,Stops,Trams\nHill,n/a,9", "Trams for Hill is 9."),
        ("Date,Calls\n01/02/2024,5\n13/02/2024,7", "Calls on 13 February 2024 was 7."),
        ("Date,Calls\n01/02/2024,5", "Calls on 01/02/2024 was 5."),
        ("Pier,2022,,2023,\n,In,Out,In,Out\nNorth,1,,,4", "In for North in 2022 was 1. Out for North in 2023 was 4."),
        ("Pier,Calls\nEast,\nSalt Quay,5\nWest,\nMill Road,7", "West: Calls for Mill Road is 7."),
        ("Pier,Calls\nSalt Quay,5\nCrane Hollow,\nMill Road,7", "Calls for Mill Road is 7."),
        ("Line,Stops\nHill,12\n\nStaff\nRole,People\nDriver,290", "Staff: People for Driver is 290."),
    ],
)
def test_a_row_is_read_with_its_headers(rows, table, last):
    assert rows(table)[-1] == last


def test_a_wide_row_becomes_several_sentences_that_each_name_it(rows):
    found = rows(f"Line,{','.join(map(str, range(2000, 2020)))}\nTrips,{','.join(map(str, range(100, 120)))}")
    assert len(found) == 4
    assert found[-1] == "Trips in 2018 was 118. Trips in 2019 was 119."


def test_a_long_cell_is_split_into_sentences(read):
    document = read("t.csv", "Line,History\nHill Line," + "It was rebuilt after the flood. " * 9 + "It is steep.")
    last = document.sentences[-1]
    assert (last.text, last.standalone) == ("It is steep.", "History for Hill Line: It is steep.")


def test_a_markdown_table_keeps_its_caption_and_spans():
    text = "Table 2: Orlan\n\n| Year | Revenue |\n|--|--:|\n| **2023** | $4.1m |\n\nIt grew."
    _, header, row, after = text_document(text, "d").sentences
    assert (header.kind, after.headings) == (Kind.HEADING, ())
    assert (row.text, row.standalone) == ("**2023** | $4.1m", "Orlan: Revenue in 2023 was $4.1m.")


CELLS = ["", "", "", "2023", "4,1", "7", "$m", "Year", "Unit", "n/a", "Yes", "Total", "Pier (km)", "13/02/2024", "#"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from([*CELLS, "word", "word"]), max_size=5), max_size=7))
def test_no_cell_of_any_grid_vanishes(tmp_path_factory, grid):
    lines = [
        "\t".join(cell.replace("word", f"Name{r}x{c}") for c, cell in enumerate(row)) for r, row in enumerate(grid)
    ]
    path = tmp_path_factory.getbasetemp() / "grid.tsv"
    path.write_text("sep=\t\n" + "\n".join(lines))
    cited = " ".join(sentence.text for sentence in read_draft(path).sentences)
    assert re.findall(r"Name\w+", cited) == re.findall(r"Name\w+", " ".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "true", "false"),
    [
        ("Year,Revenue ($m),Costs ($m)\n2023,4.1,3.2", "Revenue in 2023 was $4.1m.", "Revenue in 2023 was $3.2m."),
        ("$m,2022,2023\nRevenue,3.5,4.1", "Revenue in 2023 was $4.1m.", "Revenue in 2023 was $3.5m."),
        ("Line,Stops,Trams\nHill Line,12,9", "The Hill Line has 12 stops.", "The Hill Line has 9 stops."),
        ("Firm,Founded,Listed\nHalvern,1921,No", "Halvern was founded in 1921.", "Halvern is listed."),
    ],
)
def test_the_encoder_can_check_a_claim_against_a_row(rows, table, true, false):
    [row] = rows(table)
    assert load_encoder(NLI_BASE).classify([(row, true), (row, false)]).argmax(-1).tolist() == [0, 2]


def test_a_profit_in_brackets_is_a_loss(rows):
    assert rows("Year,Profit ($m),Costs\n2022,(0.2),(7)") == [
        "Profit in 2022 was -$0.2 million. Costs in 2022 was (7)."
    ]


def test_an_emoji_answers_yes_or_no(rows):
    assert rows("Plan,Backups\nHeron,❌\nCrane,✅") == ["Heron has no backups.", "Crane has backups."]
