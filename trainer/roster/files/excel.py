"""Excel's own formats: .xlsx, by openpyxl, and the older .xls, by xlrd."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from defusedxml.ElementTree import fromstring

from trainer.roster.files.sheet import Collector, RawRow, Row, Sheet, cell_text, check_sheet_count

_SHEET_TAG = re.compile(rb"[<:]sheet\s")
_FORMULA_TAG = re.compile(rb"[<:]f[\s>]")
# Spreadsheets mark a formula that came to nothing as a string, so that it is not mistaken for one with no value.
_EMPTY_RESULT = re.compile(rb'(t="str"[^<>]{0,99}><f[^<>]{0,99}>(?:[^<]{0,9999}</f>)?)(?:<v ?/>|<v></v>)')
_ESCAPED_SPACE = re.compile("_x000[9AD]_")
# “Strict Open XML” is the same format under other names, which openpyxl does not know.
_STRICT_NAME = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAME = rb"http://schemas.openxmlformats.org/\1/2006/"
_XLS_VISIBLE = 0


def read_xlsx(parts: dict[str, bytes]) -> list[Sheet]:
    """The visible sheets of an unpacked .xlsx file."""
    from openpyxl import load_workbook

    check_sheet_count(sum(len(_SHEET_TAG.findall(part)) for part in parts.values()))
    parts = _with_declared_names(parts)
    sheet_parts = _parts_of_sheets(parts)
    repacked = _repacked(parts)
    books = [load_workbook(repacked, read_only=True, data_only=True, keep_links=False)]
    if any(map(_FORMULA_TAG.search, parts.values())):
        # A formula that no spreadsheet has yet worked out has no value, and is then read as it was typed.
        books.append(load_workbook(repacked, read_only=True, data_only=False, keep_links=False))
    collector = Collector()
    for views in zip(*(book.worksheets for book in books), strict=True):
        sheet = views[0]
        if sheet.sheet_state == "visible":
            collector.add(sheet.title, _xlsx_rows(views, _hidden_rows(sheet_parts.get(sheet.title, b""))))
    return collector.sheets


def _with_declared_names(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The parts, spelt as in the file's own list of them. The format ignores their case, and openpyxl does not."""
    declared = [entry.get("PartName", "").lstrip("/") for entry in fromstring(parts["[Content_Types].xml"])]
    spelling = {name.lower(): name for name in declared}
    return {spelling.get(name.lower(), name): part for name, part in parts.items()}


def _parts_of_sheets(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The part that holds each sheet, by title. Sheets that share one are refused: it would be read for each."""
    titles_by_path: dict[str, str] = {}
    for book_path, book in parts.items():
        if _SHEET_TAG.search(book):
            paths = _linked_paths(parts, book_path)
            for sheet in fromstring(book).iterfind(".//{*}sheet"):
                link_id = next((value for name, value in sheet.items() if name.endswith("}id")), "")
                path = paths.get(link_id, "")
                if path in titles_by_path:
                    raise zipfile.BadZipFile("two sheets in one part")
                if path in parts:
                    titles_by_path[path] = sheet.get("name", "")
    return {title: parts[path] for path, title in titles_by_path.items()}


def _linked_paths(parts: dict[str, bytes], path: str) -> dict[str, str]:
    """The paths of the parts that one part links to, by the links' ids."""
    folder, name = posixpath.split(path)
    paths = {}
    for link in fromstring(parts.get(f"{folder}/_rels/{name}.rels", b"<none/>")):
        target = posixpath.join("/", folder, link.get("Target", ""))
        paths[link.get("Id", "")] = posixpath.normpath(target).lstrip("/")
    return paths


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    """The checked parts as a zip file again, in a form that openpyxl reads rightly."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            with_usual_names = _STRICT_NAME.sub(_USUAL_NAME, part)
            archive.writestr(name, _EMPTY_RESULT.sub(rb"\1<v> </v>", with_usual_names))
    return file


def _xlsx_rows(views: tuple[Any, ...], hidden: set[int]) -> Iterator[RawRow]:
    """The rows of one sheet. Its first view has the cells' values, and its last has them as they were typed."""
    for view in views:
        # The size that a sheet claims may be far too large, or too small.
        view.reset_dimensions()
    rows = zip(*(view.values for view in views), strict=True)
    for number, row_in_views in enumerate(rows, 1):
        cells = _xlsx_cells(values=row_in_views[0], as_typed=row_in_views[-1])
        yield RawRow(cells, is_hidden=number in hidden)


def _xlsx_cells(values: tuple[object, ...], as_typed: tuple[object, ...]) -> Row:
    row = [""] * len(as_typed)
    if as_typed.count(None) == len(as_typed):
        return row
    for column, (value, typed) in enumerate(zip(values, as_typed, strict=True)):
        if value is None:
            value = typed
        if value is not None:
            row[column] = _ESCAPED_SPACE.sub(" ", cell_text(value))
    return row


def _hidden_rows(part: bytes) -> set[int]:
    """The numbers of a sheet's hidden rows. openpyxl tells them only when it trusts the sizes that a file claims."""
    if b'hidden="1"' not in part and b'hidden="true"' not in part:
        return set()
    numbers = set()
    for place, row in enumerate(fromstring(part).iterfind(".//{*}row"), 1):
        if row.get("hidden") in ("1", "true"):
            numbers.add(int(row.get("r", place)))
    return numbers


def read_xls(data: bytes) -> list[Sheet]:
    """The visible sheets of an .xls file."""
    import xlrd

    collector = Collector()
    # One sheet at a time, and no row longer than it is, so that the limits are met before memory is.
    with xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    ) as book:
        check_sheet_count(book.nsheets)
        for number in range(book.nsheets):
            sheet = book.sheet_by_index(number)
            if sheet.visibility == _XLS_VISIBLE:
                collector.add(sheet.name, _xls_rows(sheet))
            book.unload_sheet(number)
    return collector.sheets


def _xls_rows(sheet: Any) -> Iterator[RawRow]:
    hidden = {place for place, row in sheet.rowinfo_map.items() if row.hidden}
    for place in range(sheet.nrows):
        cells = [cell_text(value) for value in sheet.row_values(place)]
        yield RawRow(cells, is_hidden=place in hidden)
