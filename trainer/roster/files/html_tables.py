"""The tables of a web page."""

import re
from html.parser import HTMLParser

from trainer.roster.files.sheet import MAX_COLUMNS, MAX_SCANNED_CELLS, Collector, Row, Sheet, too_much

_LONGEST_CELL = 2000
_NEW_LINE = ("tr", "table", "caption", "p", "div", "h1", "h2", "h3", "h4")
_NOT_SHOWN = ("script", "style", "title", "xml")
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(?:(/?[A-Za-z][\w:]*+)([^<>]*+)>|[!?][^<>]*+>)?", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\b(colspan|rowspan|style)\s?=\s?["']?(\d{1,8}|[\w\s:;%#.-]{1,200})""", re.IGNORECASE)


def _plain_tag(found: re.Match[str]) -> str:
    """Older Pythons' parsers take quadratic time over unclosed tags, so only whole and simple ones reach it."""
    if not found[1]:
        return "&lt;" if found[0] == "<" else ""
    attributes = "".join(f' {name}="{value}"' for name, value in _ATTRIBUTE.findall(found[2]))
    return f"<{found[1]}{attributes}>"


def read_html(text: str) -> list[Sheet]:
    """One sheet, with the lines between its tables, which often name the class. None if there is no table."""
    parser, collector = _TableParser(), Collector()
    parser.feed(_MARKUP.sub(_plain_tag, text))
    parser.close()
    if parser.cell_count:
        collector.add("", zip(parser.rows, parser.hidden, strict=True))
    return collector.sheets


class _TableParser(HTMLParser):
    """Exports often leave cells and rows unclosed, so each begins where its own tag does."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = [[]]
        self.hidden = [False]
        self.cell_count = 0
        self._in_cell = self._skipping = False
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
            self._table_rows += tag == "tr"
            self._begin_row("display:none" in values.get("style", "").replace(" ", ""))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in _NOT_SHOWN:
            self._skipping = False
        elif tag in ("tr", "table"):
            self._begin_row(False)

    def handle_data(self, data: str) -> None:
        row = self.rows[-1]
        if row and not self._skipping:
            row[-1] = (row[-1] + data)[:_LONGEST_CELL] if row[-1].strip() else data
        elif data.strip() and not self._skipping:
            row.append(data)

    def _begin_row(self, hidden: bool) -> None:
        self.rows.append([])
        self.hidden.append(hidden)
        self._in_cell, self._colspan = False, 1

    def _begin_cell(self, colspan: int, rowspan: int) -> None:
        row, before = self.rows[-1], len(self.rows[-1])
        row += [""] * (self._colspan - 1)
        while self._covered_until.get(len(row), -1) >= self._table_rows:
            row.append("")
        if rowspan > 1:
            self._covered_until |= dict.fromkeys(range(len(row), len(row) + colspan), self._table_rows + rowspan - 1)
        row.append("")
        self._in_cell, self._colspan = True, colspan
        self.cell_count += len(row) - before + colspan - 1
        if self.cell_count > MAX_SCANNED_CELLS:
            raise too_much()


def _span(value: str) -> int:
    number = re.match(r"[0-9]{1,8}", value)
    return max(1, min(int(number[0]), MAX_COLUMNS)) if number else 1
