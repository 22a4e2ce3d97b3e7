"""The markbook as tables for a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator

from trainer.queries.assignments.exports import Table
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import Markbook
from trainer.school.export import Cell
from trainer.school.marking import TermMark
from trainer.school.scale import on_scale
from trainer.text.translation import _


def marks_table(book: Markbook, scale: str) -> Table:
    """As the screen has it. With a scale, each percent has its mark beside it."""

    def figures(percents: Iterable[int | None]) -> list[Cell]:
        return [cell for percent in percents for cell in (percent, _on_scale(percent, scale))[: 1 + bool(scale)]]

    headings = []
    for title in (*_distinct_titles(book.columns), str(_("Average"))):
        headings += [title, str(_("{title}: mark", title=title))][: 1 + bool(scale)]
    table: Table = [[str(_("Pupil")), *headings, str(_("Notes"))]]
    for pupil in book.pupils:
        marks = [(column, column.marks[pupil.id]) for column in book.columns if pupil.id in column.marks]
        notes = "; ".join(f"{column.title}: {_remarks(mark)}" for column, mark in marks if mark.remarks)
        percents = [*(column.percents.get(pupil.id) for column in book.columns), book.averages[pupil.id]]
        table.append([pupil.listed_name, *figures(percents), notes or None])
    return [
        *table,
        [str(_("Average")), *figures([*(column.average for column in book.columns), book.class_average]), None],
    ]


def details_table(book: Markbook, scale: str) -> Table:
    """A row for each mark, with its date."""
    headings = (_("Pupil"), _("Assignment"), _("Date"), _("Percent"), _("Mark"), _("Notes"))
    table: Table = [list(map(str, headings))]
    for pupil in book.pupils:
        for column in book.columns:
            if (mark := column.marks.get(pupil.id)) is not None:
                figures = mark.percent, _on_scale(mark.percent, scale)
                table.append([pupil.listed_name, column.title, column.day, *figures, _remarks(mark) or None])
    return table


def _distinct_titles(columns: list[Column]) -> Iterator[str]:
    seen = Counter[str]()
    for column in columns:
        seen[column.title] += 1
        yield column.title if seen[column.title] == 1 else f"{column.title} ({seen[column.title]})"


def _on_scale(percent: int | None, scale: str) -> Cell:
    mark = on_scale(percent, scale) if scale else ""
    return int(mark) if mark.isdecimal() else mark or None


def _remarks(mark: TermMark) -> str:
    return ", ".join(map(str, mark.remarks))
