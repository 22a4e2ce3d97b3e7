import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from trainer.school.export import to_csv, to_xlsx

RISKY = [
    *("=1+1", " =A1", "＝1+1", "+7", "-3", "@SUM(A1)", "\tx", "#N/A", "#DIV/0!", "TRUE", "ложь"),
    *("12-3", "6:2", "6/2", "007", "1,5", "1e5", "50%", "(3)", "$5", "100 руб.", "5 PM", "5 a"),
    *("Mar-3", "3 March 2026", "May5", "3 мая", "1.янв", "2026-03-01T10:00:00Z"),
]
ORDINARY = ["Ada Quill", "Ёлкин Пётр", "May", "April March", "Anne-Marie", "5B", "5А", "e5", "f2 g3", "Mark 2", ""]


def opened(sheets):
    return load_workbook(io.BytesIO(to_xlsx(sheets)))


def parsed(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_csv_bytes():
    data = to_csv([["Имя", 'a "b";\nc'], [3, None, -1]], ";")
    assert data == '\ufeff"Имя";"a ""b"";\nc"\r\n3;;-1\r\n'.encode()


@pytest.mark.parametrize("text", RISKY)
def test_csv_guards_what_a_spreadsheet_would_convert(text):
    assert parsed(to_csv([[text]])) == [["'" + text]]


@pytest.mark.parametrize("text", ORDINARY)
def test_csv_leaves_ordinary_text(text):
    assert parsed(to_csv([[text]])) == [[text]]


def test_xlsx_keeps_text_as_text():
    texts = [*RISKY, "Ёлкин Пётр"]
    assert [(cell.value, cell.data_type) for cell in opened({"A": [texts]})["A"][1]] == [(t, "s") for t in texts]


def test_xlsx_layout():
    sheet = opened({"Итоги": [["Name", "N", "Note"], ["Лесная Вера", 0, None], [None, 2, "x" * 200]]})["Итоги"]
    assert list(sheet.values)[1] == ("Лесная Вера", 0, None)
    assert (sheet.freeze_panes, sheet["A1"].font.b, sheet["A2"].font.b) == ("A2", True, False)
    assert [sheet.column_dimensions[letter].width for letter in "ABC"] == [13, 6, 50]


def test_xlsx_replaces_what_xml_cannot_hold():
    assert opened({"A": [["a\x00b\ud800\uffff"]]})["A"]["A1"].value == "a\ufffdb\ufffd\ufffd"


def test_xlsx_escapes_what_excel_would_unescape():
    archive = zipfile.ZipFile(io.BytesIO(to_xlsx({"A": [["_x0041_"]]})))
    assert any(b"_x005F_x0041_" in archive.read(name) for name in archive.namelist())


def test_sheet_titles_are_made_legal_and_distinct():
    book = opened({"5/B": [], "5:b": [], "'": [], "x" * 40: [], "x" * 41: []})
    assert book.sheetnames == ["5 B", "5 b (2)", "Sheet", "x" * 31, "x" * 27 + " (2)"]
    assert opened({}).sheetnames == ["Sheet"]


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.text(), st.lists(st.text(st.characters()), min_size=1, max_size=5))
def test_any_text_can_be_exported(title, row):
    assert all(cell.data_type != "f" for cell in opened({title: [row]}).worksheets[0][1])
    [fields] = parsed(to_csv([row]))
    assert len(fields) == len(row)
    assert not any(field.startswith(("=", "+", "-", "@")) for field in fields)
