"""The markbook as tables for a spreadsheet."""

import re
from collections import Counter

from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import Markbook
from trainer.school.export import Cell, Table
from trainer.school.people import Learner
from trainer.school.scale import on_scale
from trainer.text.translation import _


def marks_table(book: Markbook, scale: str) -> Table:
    """Make a table like the one on the screen. With a scale, each percent has its mark beside it."""
    table = [_headings(book, scale)]
    for pupil in book.pupils:
        percents = [column.percents.get(pupil.id) for column in book.columns]
        percents.append(book.averages[pupil.id])
        table.append([pupil.listed_name, *_figures(percents, scale), _notes(book, pupil), book.missing[pupil.id]])
    averages = [column.average for column in book.columns]
    averages.append(book.class_average)
    table.append([str(_("Average")), *_figures(averages, scale), None, None])
    return table


def details_table(book: Markbook, scale: str) -> Table:
    """Make a table with a row for each mark, and its date."""
    headings = (_("Pupil"), _("Assignment"), _("Date"), _("Percent"), _("Mark"), _("Notes"))
    table: Table = [[str(heading) for heading in headings]]
    for pupil in book.pupils:
        for column, mark in book.marks_of(pupil):
            scaled = _scale_cell(mark.percent, scale)
            notes = mark.remarks_in_words or None
            table.append([pupil.listed_name, column.title, column.day, mark.percent, scaled, notes])
    return table


def _headings(book: Markbook, scale: str) -> list[Cell]:
    headings: list[Cell] = [str(_("Pupil"))]
    for title in [*_distinct_titles(book.columns), str(_("Average"))]:
        headings.append(title)
        if scale:
            headings.append(str(_("{title}: mark", title=title)))
    headings += [str(_("Notes")), str(_("Missing"))]
    return headings


def _distinct_titles(columns: list[Column]) -> list[str]:
    times_seen = Counter[str]()
    titles = []
    for column in columns:
        times_seen[column.title] += 1
        if times_seen[column.title] == 1:
            titles.append(column.title)
        else:
            titles.append(f"{column.title} ({times_seen[column.title]})")
    return titles


def _figures(percents: list[int | None], scale: str) -> list[Cell]:
    cells: list[Cell] = []
    for percent in percents:
        cells.append(percent)
        if scale:
            cells.append(_scale_cell(percent, scale))
    return cells


def _scale_cell(percent: int | None, scale: str) -> Cell:
    """A mark that is a number is stored as one, so that a spreadsheet can work with it."""
    if percent is None or not scale:
        return None
    mark = on_scale(percent, scale)
    if mark.isdecimal():
        return int(mark)
    if re.fullmatch(r"[0-9]+\.[0-9]+", mark):
        return float(mark)
    return mark


def _notes(book: Markbook, pupil: Learner) -> Cell:
    notes = [f"{column.title}: {mark.remarks_in_words}" for column, mark in book.marks_of(pupil) if mark.remarks]
    return "; ".join(notes) or None
