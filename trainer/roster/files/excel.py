"""Excel's own formats: .xlsx, by openpyxl, and the older .xls, by xlrd."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from defusedxml.ElementTree import fromstring

from trainer.roster.files.sheet import Collector, Row, Sheet, cell_text, check_sheet_count

_SHEET_TAG = re.compile(rb"[<:]sheet\s")
_FORMULA_TAG = re.compile(rb"[<:]f[\s>]")
# Spreadsheets mark a formula that came to nothing as a string, so that it is not mistaken for one with no value.
_EMPTY_RESULT = re.compile(rb'(t="str"[^<>]{0,99}><f[^<>]{0,99}>(?:[^<]{0,9999}</f>)?)(?:<v ?/>|<v></v>)')
_ESCAPED_SPACE = re.compile("_x000[9AD]_")
# “Strict Open XML” is the same format under other names, which openpyxl does not know.
_STRICT_NAME = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAME = rb"http://schemas.openxmlformats.org/\1/2006/"


def read_xlsx(parts: dict[str, bytes]) -> list[Sheet]:
    from openpyxl import load_workbook

    check_sheet_count(sum(len(_SHEET_TAG.findall(part)) for part in parts.values()))
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _EMPTY_RESULT.sub(rb"\1<v> </v>", _STRICT_NAME.sub(_USUAL_NAME, part)))
    # A formula that no spreadsheet has yet worked out has no value, and is then read as it was typed.
    views = (True, False) if any(map(_FORMULA_TAG.search, parts.values())) else (True,)
    books = [load_workbook(checked, read_only=True, data_only=view, keep_links=False) for view in views]
    collector, hidden = Collector(), _hidden_rows(parts)
    for twins in zip(*(book.worksheets for book in books), strict=True):
        if twins[0].sheet_state == "visible":
            numbers = hidden.get(twins[0].title, set())
            collector.add(twins[0].title, ((row, number in numbers) for number, row in enumerate(_rows(twins), 1)))
    return collector.sheets


def _rows(views: tuple[Any, ...]) -> Iterator[Row]:
    for view in views:
        # The size that a sheet claims may be far too large, or too small.
        view.reset_dimensions()
    for row in zip(*(view.values for view in views), strict=True):
        values, typed = row[0], row[-1]
        if typed.count(None) == len(typed):
            yield [""] * len(typed)
        else:
            cells = (other if value is None else value for value, other in zip(values, typed, strict=True))
            yield ["" if cell is None else _ESCAPED_SPACE.sub(" ", cell_text(cell)) for cell in cells]


def _hidden_rows(parts: dict[str, bytes]) -> dict[str, set[int]]:
    """Their numbers, by sheet. openpyxl tells them only in the mode that trusts the sizes a file claims."""
    book, links = parts.get("xl/workbook.xml"), parts.get("xl/_rels/workbook.xml.rels")
    if not book or not links:
        return {}
    paths = {link.get("Id"): link.get("Target", "").lstrip("/").removeprefix("xl/") for link in fromstring(links)}
    hidden = {}
    for sheet in fromstring(book).iterfind(".//{*}sheet"):
        link_id = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        part = parts.get(f"xl/{paths.get(link_id)}", b"")
        if b'hidden="1"' in part or b'hidden="true"' in part:
            rows = enumerate(fromstring(part).iterfind(".//{*}row"), 1)
            numbers = {int(row.get("r", place)) for place, row in rows if row.get("hidden") in ("1", "true")}
            hidden[sheet.get("name", "")] = numbers
    return hidden


def read_xls(data: bytes) -> list[Sheet]:
    import xlrd

    collector = Collector()
    # One sheet at a time, and no row longer than it is, so that the limits are met before memory is.
    with xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    ) as book:
        check_sheet_count(book.nsheets)
        for number in range(book.nsheets):
            sheet = book.sheet_by_index(number)
            hidden = {place for place, row in sheet.rowinfo_map.items() if row.hidden}
            if not sheet.visibility:
                rows = (list(map(cell_text, sheet.row_values(place))) for place in range(sheet.nrows))
                collector.add(sheet.name, ((row, place in hidden) for place, row in enumerate(rows)))
            book.unload_sheet(number)
    return collector.sheets
