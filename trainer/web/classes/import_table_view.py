"""The file itself in the preview of a class list: each row ticked, or left out with its reason."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.queries.classes.class_lists import ImportPlan
from trainer.queries.classes.recognising import Decision, Known, Where
from trainer.roster.lists.corrections import Line
from trainer.roster.lists.entry import LeftOut
from trainer.roster.lists.matching import Doubt
from trainer.roster.lists.reading import SheetReading
from trainer.text.translation import Phrase, _

_REASONS = {
    LeftOut.HEADING: _("a heading or title"),
    LeftOut.NOT_A_PUPIL: _("not a pupil"),
    LeftOut.NO_NAME: _("no name"),
    LeftOut.OTHER_TABLE: _("part of another table"),
    LeftOut.ADULT: _("an adult, by their role"),
    LeftOut.HAS_LEFT: _("has left the school"),
    LeftOut.REPEAT: _("the same pupil again"),
    LeftOut.HIDDEN: _("hidden in the file"),
    LeftOut.OTHER_CLASS: _("in another class"),
}


_DOUBTS: dict[Doubt | None, Phrase] = {
    Doubt.OTHER_ID: _("The same name as a pupil's, but another id."),
    Doubt.OTHER_NAME: _("The same id as a pupil's, but another name."),
}


class Option(NamedTuple):
    """One answer to a question of the preview."""

    value: str
    words: Phrase | str
    is_chosen: bool


class FileCell(NamedTuple):
    text: str
    holds_name: bool


@dataclass(frozen=True)
class TableRow:
    """One line of the list, beside the cells that it was read from."""

    line: Line
    label: Phrase | str
    css_class: str
    # Why the reader left the line out. None if it did not, or if the teacher has ticked it all the same.
    reason: Phrase | None
    # What can be done if the line seems to be a pupil whom the teacher has already.
    options: list[Option]
    why_asked: Phrase | None
    cells: list[FileCell]


@dataclass(frozen=True)
class TableColumn:
    """The head of one of the file's columns."""

    index: int
    heading: Phrase | str
    tick_label: Phrase
    holds_name: bool


@dataclass(frozen=True)
class SheetTable:
    """One sheet of the file."""

    label: Phrase | str
    title: str
    has_caption: bool
    # Whether the teacher can tick the columns that hold the name.
    offers_columns: bool
    columns: list[TableColumn]
    rows: list[TableRow]


def sheet_tables(plan: ImportPlan) -> list[SheetTable]:
    """A table for each sheet that holds pupils. Pupils who were typed in come at the end of the last."""
    known = plan.known
    tables: list[SheetTable] = []
    for sheet in plan.reading.sheets:
        columns = _columns(sheet)
        is_first = not tables
        table = SheetTable(
            label=sheet.sheet.title or _("The list"),
            title=sheet.sheet.title,
            has_caption=len(plan.reading.sheet_titles) > 1,
            offers_columns=is_first and len(columns) > 1,
            columns=columns,
            rows=_rows(sheet, plan.lines_by_row(sheet.number), known),
        )
        tables.append(table)
    for line in plan.lines_by_row(None).get(0, []):
        tables[-1].rows.append(_row(line, known.get(line.key), cells=[]))
    return tables


def _columns(sheet: SheetReading) -> list[TableColumn]:
    width = max((len(row) for row in sheet.sheet.rows), default=0)
    columns = []
    for index in range(width):
        heading: Phrase | str = str(index + 1)
        if index == 0:
            heading = _("In the file")
        tick_label = _("The name is in column {n}", n=index + 1)
        holds_name = index in sheet.columns
        columns.append(TableColumn(index=index, heading=heading, tick_label=tick_label, holds_name=holds_name))
    return columns


def _rows(sheet: SheetReading, lines_by_row: dict[int, list[Line]], known: dict[str, Known]) -> list[TableRow]:
    rows = []
    for row_number, texts in enumerate(sheet.sheet.rows):
        cells = [FileCell(text, holds_name=index in sheet.columns) for index, text in enumerate(texts)]
        for line in lines_by_row.get(row_number, []):
            rows.append(_row(line, known.get(line.key), cells))
            # A row of the file may hold several pupils. Its cells are shown beside the first.
            cells = []
    return rows


def _row(line: Line, known: Known | None, cells: list[FileCell]) -> TableRow:
    css_class = ""
    if not line.is_taken:
        css_class = "left-out"
    elif known and not known.is_surely_here:
        css_class = "to-check"
    reason = None
    if line.entry.left_out and not line.is_taken:
        reason = _REASONS[line.entry.left_out]
    why_asked = None
    if known:
        why_asked = _DOUBTS.get(known.doubt)
    return TableRow(
        line=line,
        label=line.name or _("no name"),
        css_class=css_class,
        reason=reason,
        options=_options(line, known),
        why_asked=why_asked,
        cells=cells,
    )


def _options(line: Line, known: Known | None) -> list[Option]:
    if known is None:
        return []
    return [
        Option(f"{decision}:{known.pupil.id}", words, is_chosen=decision is known.decision)
        for decision, words in _decisions_in_words(line, known).items()
    ]


def _decisions_in_words(line: Line, known: Known) -> dict[Decision, Phrase]:
    name = known.pupil.listed_name
    if known.where is Where.HERE:
        same = _("The same as {name}", name=name)
        if known.doubt is None and name == line.name:
            same = _("In the class already")
        return {Decision.LEAVE: same, Decision.NEW: _("Not {name}: a new pupil", name=name)}
    if known.where is Where.ARCHIVED:
        return {
            Decision.BRING: _("{name} is archived: bring back", name=name),
            Decision.LEAVE: _("Leave {name} archived", name=name),
            Decision.NEW: _("Not {name}: a new pupil", name=name),
        }
    class_name = known.pupil.class_name
    return {
        Decision.LEAVE: _("{name} is in {school_class}: leave there", name=name, school_class=class_name),
        Decision.BRING: _("Move {name} here from {school_class}", name=name, school_class=class_name),
        Decision.NEW: _("New, and not the one in {school_class}", school_class=class_name),
    }
