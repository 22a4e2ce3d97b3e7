"""Tables in .ods, .docx and Excel's 2003 XML.

They are read with defusedxml, since the libraries for these formats expand a repeated or merged cell before any limit
can be checked.
"""

from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from trainer.roster.files.sheet import MAX_COLUMNS, Collector, RawRow, Row, Sheet, single_sheet

# It stands for a line break until a paragraph is split. XML cannot hold this character.
_LINE_BREAK = "\v"
_CHARACTERS = {
    **dict.fromkeys(("p", "s", "tab", "line-break"), " "),
    **dict.fromkeys(("br", "cr"), _LINE_BREAK),
    "noBreakHyphen": "-",
}
# Comments, pictures, and what was struck out or moved away with changes tracked.
_NOT_TEXT = ("annotation", "Comment", "drawing", "pict", "object", "frame", "del", "moveFrom", "instrText")
# They only hold rows, cells or paragraphs: Word's content controls, and a spreadsheet's groups of rows.
_WRAPPERS = ("sdt", "sdtContent", "customXml", "table-header-rows", "table-rows", "table-row-group")


def _name(tag: str) -> str:
    """A tag's or an attribute's name without its namespace."""
    return tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str:
    """An attribute's value, in whatever namespace. It is empty if there is no such attribute or element."""
    if element is None:
        return ""
    for key, value in element.items():
        if _name(key) == name:
            return value
    return ""


def _number(element: Element | None, name: str, default: int) -> int:
    return int(_attribute(element, name) or default)


def _text(element: Element) -> str:
    """All the text that an element shows."""
    name = _name(element.tag)
    if name in _NOT_TEXT:
        return ""
    pieces = [_CHARACTERS.get(name, ""), element.text or ""]
    for child in element:
        pieces.append(_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _children(element: Element, *names: str) -> Iterator[Element]:
    """An element's children with these names, also those inside wrappers. No element is met twice."""
    for child in element:
        if _name(child.tag) in names:
            yield child
        elif _name(child.tag) in _WRAPPERS:
            yield from _children(child, *names)


def _placed(cells: Iterator[tuple[int, str]]) -> Row:
    """A row from its cells' columns and texts. It stops just past the limit, which the collector then refuses."""
    row: Row = []
    for column, text in cells:
        if text.strip():
            gap = min(column, MAX_COLUMNS) - len(row)
            row += [""] * gap
            row.append(text)
        if len(row) > MAX_COLUMNS:
            break
    return row


def read_ods(content: bytes) -> list[Sheet]:
    """The visible sheets in the content.xml of an .ods file."""
    root = fromstring(content)
    hidden_styles = set()
    for style in root.iterfind(".//{*}style"):
        if _attribute(style.find("{*}table-properties"), "display") == "false":
            hidden_styles.add(_attribute(style, "name"))
    collector = Collector()
    for table in root.iterfind("{*}body/*/{*}table"):
        if _attribute(table, "style-name") not in hidden_styles:
            collector.add(_attribute(table, "name"), _ods_rows(table))
    return collector.sheets


def _ods_rows(table: Element) -> Iterator[RawRow]:
    for row in _children(table, "table-row"):
        if cells := _placed(_ods_cells(row)):
            is_hidden = _attribute(row, "visibility") in ("filter", "collapse")
            times = _number(row, "number-rows-repeated", default=1)
            yield from repeat(RawRow(cells, is_hidden), times)


def _ods_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        times = _number(cell, "number-columns-repeated", default=1)
        text = _text(cell)
        if text.strip():
            yield from zip(range(column, column + times), repeat(text))
        column += times


def read_docx(document: bytes) -> list[Sheet]:
    """A Word document as one sheet: each row of a table, and each line between the tables."""
    return single_sheet(_docx_rows(fromstring(document)))


def _docx_rows(document: Element) -> Iterator[RawRow]:
    for body in _children(document, "body"):
        for block in _children(body, "p", "tbl"):
            if _name(block.tag) == "p":
                yield from _lines_of_paragraph(block)
            for row in _children(block, "tr"):
                yield RawRow(_placed(_docx_cells(row)))


def _lines_of_paragraph(paragraph: Element) -> Iterator[RawRow]:
    for line in _text(paragraph).split(_LINE_BREAK):
        # It stops just past the limit, which the collector then refuses.
        yield RawRow(line.rstrip().split("\t", MAX_COLUMNS))


def _docx_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in _children(row, "tc"):
        yield column, _text(cell)
        column += _number(cell.find("{*}tcPr/{*}gridSpan"), "val", default=1)


def read_xml_workbook(text: str) -> list[Sheet]:
    """The visible sheets of a workbook in Excel's 2003 XML."""
    collector = Collector()
    for sheet in fromstring(text).iterfind("{*}Worksheet"):
        if "Hidden" not in sheet.findtext(".//{*}Visible", ""):
            collector.add(_attribute(sheet, "Name"), _xml_rows(sheet))
    return collector.sheets


def _xml_rows(sheet: Element) -> Iterator[RawRow]:
    for row in sheet.iterfind("{*}Table/{*}Row"):
        yield RawRow(_placed(_xml_cells(row)), is_hidden=_attribute(row, "Hidden") == "1")


def _xml_cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row.iterfind("{*}Cell"):
        # An index counts from 1.
        column = _number(cell, "Index", default=column + 1) - 1
        yield column, _text(cell)
        column += 1 + _number(cell, "MergeAcross", default=0)
