"""The tables of a web page."""

import re
from html.parser import HTMLParser

from trainer.roster.files.sheet import MAX_COLUMNS, MAX_SCANNED_CELLS, RawRow, Sheet, single_sheet, too_much

_LONGEST_CELL = 2000
_NEW_LINE = ("tr", "table", "caption", "p", "div", "h1", "h2", "h3", "h4")
_NOT_SHOWN = ("script", "style", "title", "xml")
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(?:(/?[A-Za-z][\w:]*+)([^<>]*+)>|[!?][^<>]*+>)?", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\b(colspan|rowspan|style)\s?=\s?["']?(\d{1,8}|[\w\s:;%#.-]{1,200})""", re.IGNORECASE)


def _plain_tag(markup: re.Match[str]) -> str:
    """A tag with only the attributes that matter here, or nothing for a comment or a declaration.

    Older Pythons' parsers take quadratic time over unclosed tags, so only whole and simple ones reach the parser.
    """
    if markup[0] == "<":
        return "&lt;"
    tag, attributes = markup.groups()
    if not tag:
        return ""
    kept = "".join(f' {name}="{value}"' for name, value in _ATTRIBUTE.findall(attributes))
    return f"<{tag}{kept}>"


def read_html(text: str) -> list[Sheet]:
    """A page as one sheet, with the lines between its tables, which often name the class. No table, no sheet."""
    parser = _TableParser()
    parser.feed(_MARKUP.sub(_plain_tag, text))
    parser.close()
    if not parser.cell_count:
        return []
    return single_sheet(parser.rows)


class _TableParser(HTMLParser):
    """Gathers a page's rows. Exports often leave cells and rows unclosed, so each begins at its own tag."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = [RawRow([])]
        self.cell_count = 0
        self._in_cell = False
        self._skipping = False
        # Of the latest cell. The columns that it covers are filled when the next one begins.
        self._colspan = 1
        # For a cell that spans rows: its column, and the last row that it covers.
        self._covered_until: dict[int, int] = {}
        self._table_rows = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in _NOT_SHOWN:
            self._skipping = True
        elif tag in ("td", "th"):
            self._begin_cell(_span(values.get("colspan", "")), _span(values.get("rowspan", "")))
        elif tag in ("tr", "table") or (tag in _NEW_LINE and not self._in_cell):
            if tag == "tr":
                self._table_rows += 1
            style = values.get("style", "").replace(" ", "")
            self._begin_row(is_hidden="display:none" in style)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in _NOT_SHOWN:
            self._skipping = False
        elif tag in ("tr", "table"):
            self._begin_row(is_hidden=False)

    def handle_data(self, data: str) -> None:
        if self._skipping:
            return
        row = self.rows[-1].cells
        if not row:
            if data.strip():
                row.append(data)
        elif row[-1].strip():
            row[-1] = (row[-1] + data)[:_LONGEST_CELL]
        else:
            row[-1] = data

    def _begin_row(self, is_hidden: bool) -> None:
        self.rows.append(RawRow([], is_hidden))
        self._in_cell = False
        self._colspan = 1

    def _begin_cell(self, colspan: int, rowspan: int) -> None:
        row = self.rows[-1].cells
        length_before = len(row)
        row += [""] * (self._colspan - 1)
        while self._covered_until.get(len(row), -1) >= self._table_rows:
            row.append("")
        if rowspan > 1:
            columns = range(len(row), len(row) + colspan)
            last_row = self._table_rows + rowspan - 1
            self._covered_until |= dict.fromkeys(columns, last_row)
        row.append("")
        self._in_cell = True
        self._colspan = colspan
        self.cell_count += len(row) - length_before + colspan - 1
        if self.cell_count > MAX_SCANNED_CELLS:
            raise too_much()


def _span(value: str) -> int:
    number = re.match(r"[0-9]{1,8}", value)
    if not number:
        return 1
    return max(1, min(int(number[0]), MAX_COLUMNS))
