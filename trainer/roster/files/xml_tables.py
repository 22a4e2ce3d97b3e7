"""Tables in .ods, .docx and Excel's 2003 XML.

They are read with defusedxml, since the libraries for these formats expand a repeated or merged cell before any limit
can be checked.
"""

from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from trainer.roster.files.sheet import MAX_COLUMNS, Collector, Row, Sheet

_SPACES = ("p", "s", "tab", "br", "line-break")
# Comments, and what was struck out with changes tracked.
_NOT_TEXT = ("annotation", "del", "instrText", "Comment")


def _name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str:
    return "" if element is None else next((value for key, value in element.items() if _name(key) == name), "")


def _text(element: Element) -> str:
    if _name(element.tag) in _NOT_TEXT:
        return ""
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return " " * (_name(element.tag) in _SPACES) + (element.text or "") + inner


def _placed(cells: Iterator[tuple[int, str]]) -> Row:
    """A row from its cells' columns and texts. It stops just past the limit, which the collector then refuses."""
    row: Row = []
    for column, text in cells:
        if text.strip():
            row += [""] * (min(column, MAX_COLUMNS) - len(row)) + [text]
        if len(row) > MAX_COLUMNS:
            break
    return row


def read_ods(content: bytes) -> list[Sheet]:
    root, collector = fromstring(content), Collector()
    hidden_styles = {
        _attribute(style, "name")
        for style in root.iterfind(".//{*}style")
        if _attribute(style.find("{*}table-properties"), "display") == "false"
    }
    for table in root.iterfind("{*}body/*/{*}table"):
        if _attribute(table, "style-name") not in hidden_styles:
            collector.add(_attribute(table, "name"), _ods_rows(table))
    return collector.sheets


def _ods_rows(table: Element) -> Iterator[tuple[Row, bool]]:
    for element in table.iterfind(".//{*}table-row"):
        if row := _placed(_ods_cells(element)):
            hidden = _attribute(element, "visibility") in ("filter", "collapse")
            yield from repeat((row, hidden), int(_attribute(element, "number-rows-repeated") or 1))


def _ods_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        times, text = int(_attribute(cell, "number-columns-repeated") or 1), _text(cell)
        if text.strip():
            yield from zip(range(column, column + times), repeat(text))
        column += times


def read_docx(document: bytes) -> list[Sheet]:
    """One sheet: each row of a table, and each paragraph between the tables."""
    collector = Collector()
    collector.add(
        "", ((row, False) for block in fromstring(document).iterfind("{*}body/*") for row in _docx_rows(block))
    )
    return collector.sheets


def _docx_rows(block: Element) -> Iterator[Row]:
    if _name(block.tag) != "tbl":
        yield _text(block).split("\t")
    for row in block.iterfind("{*}tr"):
        yield _placed(_docx_cells(row))


def _docx_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row.iterfind("{*}tc"):
        yield column, _text(cell)
        column += int(_attribute(cell.find("{*}tcPr/{*}gridSpan"), "val") or 1)


def read_xml_workbook(text: str) -> list[Sheet]:
    collector = Collector()
    for sheet in fromstring(text).iterfind("{*}Worksheet"):
        if "Hidden" not in sheet.findtext(".//{*}Visible", ""):
            rows = sheet.iterfind("{*}Table/{*}Row")
            collector.add(
                _attribute(sheet, "Name"),
                ((_placed(_xml_cells(row)), _attribute(row, "Hidden") == "1") for row in rows),
            )
    return collector.sheets


def _xml_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row.iterfind("{*}Cell"):
        column = int(_attribute(cell, "Index") or column + 1) - 1
        yield column, _text(cell)
        column += 1 + int(_attribute(cell, "MergeAcross") or 0)
