import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from trainer.engine.board import Board
from trainer.roster.files import sheet as sheets
from trainer.roster.files.reading import read_board, read_sheets
from trainer.roster.files.sheet import Sheet
from trainer.roster.lists.reading import read_roster
from trainer.school.export import to_csv, to_xlsx
from trainer.text.errors import InputError

quick = settings(derandomize=True, deadline=None, database=None, max_examples=100)
ROWS = [["Name", "Age"], ["Ada Quill", "9"]]
BOOK = to_xlsx({"5B": [["Name", "Age"], ["Ada Quill", 9]]})
SHEET = "xl/worksheets/sheet1.xml"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
GRID = [[line[0], *map(int, line.split()[1:])] for line in str(Board.standard()).splitlines()]


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


with zipfile.ZipFile(io.BytesIO(BOOK)) as book:
    PARTS = {name: book.read(name) for name in book.namelist()}


def edited(old, new, part=SHEET):
    assert old in PARTS[part]
    return zipped(PARTS | {part: PARTS[part].replace(old, new, 1)})


def with_rows(xml):
    return edited(b"</sheetData>", xml + b"</sheetData>")


@pytest.mark.parametrize(
    "text",
    [
        "Name,Age\nAda Quill,9",
        "Name;Age;\r\n;;\r\nAda Quill;9;\r\n",
        "Name\tAge\rAda Quill\t9",
        "Name | Age\nAda  Quill | 9",
        'Name, Age\n "Ada\nQuill", "9"',
        "sep=:\nName:Age\nAda Quill:9",
        'Name,Age\n"Ada Quill,9',
    ],
)
def test_separators(text):
    assert read_sheets(text) == read_sheets(text.encode("utf-16")) == [Sheet("", ROWS)]


def test_commas_inside_cells_do_not_outvote_semicolons():
    assert read_sheets("Quill, Ada;1,5\nMarsh, Zoë;2,5")[0].rows == [["Quill, Ada", "1,5"], ["Marsh, Zoë", "2,5"]]


def test_an_unclosed_quote_swallows_nothing():
    assert read_sheets('"Ada\nTom\nZoë')[0].rows == [["Ada"], ["Tom"], ["Zoë"]]


@pytest.mark.parametrize("claim", [b"A1:B2", b"A1:A1", b"A1:XFD1048576"])
def test_a_sheet_is_read_whatever_size_it_claims(claim):
    assert read_sheets(edited(b"A1:B2", claim)) == [Sheet("5B", ROWS)]


def test_formatting_in_the_last_cell_is_not_content():
    assert read_sheets(with_rows(b'<row r="1048576"><c r="XFD1048576" s="1"/></row>'))[0].rows == ROWS


def test_formulas_give_their_value_or_else_their_text():
    cells = b'<c t="str"><f>A2</f><v>Ada</v></c><c t="str"><f>""</f><v></v></c><c><f>1+1</f><v/></c><c><v>7.0</v></c>'
    assert read_sheets(with_rows(b"<row>" + cells + b"</row>"))[0].rows[-1] == ["Ada", "", "=1+1", "7"]


def test_hidden_and_empty_sheets_are_left_out():
    book, data = Workbook(), io.BytesIO()
    for title in ("Old", "New"):
        book.create_sheet(title).append([title])
    book["Old"].sheet_state = "hidden"
    book.save(data)
    assert read_sheets(data.getvalue()) == [Sheet("New", [["New"]])]


def ods(rows):
    return zipped({"content.xml": f'<d xmlns="x"><body><s><table name="5B">{rows}</table></s></body></d>'})


def test_an_ods_has_its_hidden_rows_and_not_its_empty_edges():
    edge = '<table-cell number-columns-repeated="16000"/>'
    rows = f"""<table-row visibility="filter"><table-cell><p>Ada<s/>Quill</p></table-cell>{edge}</table-row>
        <table-row number-rows-repeated="1048000">{edge}</table-row>"""
    assert read_sheets(ods(rows)) == [Sheet("5B", [["Ada Quill"]], frozenset({0}))]


def test_strict_open_xml():
    def strict(part):
        for kind in (b"spreadsheetml", b"officeDocument"):
            part = part.replace(b"schemas.openxmlformats.org/%s/2006/" % kind, b"purl.oclc.org/ooxml/%s/" % kind)
        return part.replace(b"<workbook ", b'<workbook conformance="strict" ')

    assert read_sheets(zipped({name: strict(part) for name, part in PARTS.items()})) == [Sheet("5B", ROWS)]


REFUSED = [
    (b"", "empty"),
    (b" \n\n", "empty"),
    (to_xlsx({"A": []}), "empty"),
    (OLE + bytes(500), "damaged"),
    (OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
    (OLE + "WordDocument".encode("utf-16-le"), "word-processor"),
    (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "word-processor"),
    (ods('<table-row number-rows-repeated="999999999"><table-cell>a</table-cell></table-row>'), "5000 rows"),
    (ods('<table-row><table-cell number-columns-repeated="999999999">a</table-cell></table-row>'), "256 columns"),
    (b"<table>" + b"<a x='" * 100_000, "web page"),
    (b"<table><tr>" + b"<td colspan=256>" * 20_000, "too much"),
    (zipped({"list.csv": "Ada"}), "archive"),
    (b"%PDF-1.7", "PDF"),
    (b"\x89PNG\r\n\x1a\n", "picture"),
    (b"\xff\xd8\xff\xe0", "picture"),
    (BOOK[:-100], "damaged"),
    (edited(b"</row>", b""), "damaged"),
    (edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'), "damaged"),
    (b"a" * (sheets.MAX_FILE_BYTES + 1), "over 1 MB"),
    (with_rows(b" " * sheets.MAX_UNPACKED_BYTES), "over 20 MB"),
    (with_rows(b"<row/>" * sheets.MAX_XML_TAGS), "too much"),
    (with_rows(b'<row r="99999999999"/>'), "too much"),
    (with_rows(b'<row><c r="XFD3"/></row>' * 500), "too much"),
    (with_rows(b'<row><c r="XFD3"><v>1</v></c></row>'), "256 columns"),
    (with_rows(b"<row><c><v>1</v></c></row>" * sheets.MAX_ROWS), "5000 rows"),
    (edited(b"<sheets>", b"<sheets>" + b"<sheet />" * sheets.MAX_SHEETS, "xl/workbook.xml"), "50 sheets"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _data, cause in REFUSED])
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_sheets(data)


def test_a_board_from_each_kind_of_file():
    files = [
        str(Board.standard()).encode("utf-16"),
        b"sep=;\r\n" + to_csv(GRID, ";")[3:],
        to_xlsx({"Notes": [["Typed in 2026"]], "Board": [["Our board"], *GRID]}),
        to_xlsx({"Board": [[None, *row[1:]] for row in GRID]}),
    ]
    assert {read_board(data) for data in files} == {Board.standard()}


def test_a_bad_board_names_the_row():
    with pytest.raises(InputError, match="Row m should have 10 digits"):
        read_board(to_xlsx({"Notes": [["Ours"]], "Board": [GRID[0][:-1], *GRID[1:]]}))


def test_two_boards_are_not_chosen_between():
    with pytest.raises(InputError, match="several sheets"):
        read_board(to_xlsx({"A": GRID, "B": [row[:0:-1] for row in GRID]}))


def read_or_refuse(data):
    for read in (read_roster, read_board):
        with suppress(InputError):
            read(data)


@quick
@given(st.binary())
def test_any_bytes(data):
    read_or_refuse(data)


@quick
@given(st.integers(0, len(BOOK)), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive(place, damage):
    read_or_refuse(BOOK[:place] + damage + BOOK[place + len(damage) :])


@quick
@given(st.sampled_from(sorted(PARTS)), st.integers(0, 999), st.integers(0, 9), st.text('<>/"=19Ac- ', max_size=4))
def test_a_damaged_part(name, place, cut, damage):
    part = PARTS[name]
    place %= len(part)
    read_or_refuse(zipped(PARTS | {name: part[:place] + damage.encode() + part[place + cut :]}))


@pytest.mark.parametrize("name", ["fifty-sheets.xlsx", "nested-rows.ods", "six-million-tabs.docx"])
def test_a_small_file_that_would_cost_much_is_refused(name):
    with pytest.raises(InputError):
        read_roster((Path(__file__).parents[1] / "data" / "heavy" / name).read_bytes())


def test_the_case_of_a_parts_name_does_not_count():
    with zipfile.ZipFile(Path(__file__).parents[1] / "data" / "rosters" / "workbook.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    declared = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", declared.encode())
    parts["xl/SharedStrings.xml"] = f"<sst {main}><si><t>Ada Quill</t></si></sst>".encode()
    row = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {main}><sheetData>{row}</sheetData></worksheet>".encode()
    assert read_roster(zipped(parts)) == ["Ada Quill"]
