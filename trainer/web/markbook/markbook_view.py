"""What the markbook's page shows."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request, url_for
from markupsafe import Markup

from trainer.access.visitor import Visitor
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import Markbook, Period, markbook_of, terms_of
from trainer.school.marking import Term
from trainer.school.people import Learner, SchoolClass
from trainer.school.scale import on_scale
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.wording import day_in_words
from trainer.web.markbook.marks_view import mark_cell
from trainer.web.screen.setting import Link

_COLUMNS_A_SHEET = 28
# With more pupils than this, rows are made lower. With more columns, headings stand on end.
_FEW_PUPILS = 18
_FEW_COLUMNS = 10
# Each so many columns, the table is printed one size smaller, down to the smallest.
_COLUMNS_A_SIZE = 30
_SMALLEST_SIZE = 4
_KEPT_IN_LINKS = ("from", "to", "sort", "show")


class Heading(NamedTuple):
    title: str
    day: str
    is_a_week: bool
    sort_url: str


class MarksRow(NamedTuple):
    """One pupil's row. A pupil who has left the class has no address."""

    name: str
    url: str
    cells: Markup
    average: str
    missing: int


@dataclass(frozen=True, kw_only=True)
class MarksTable:
    """The markbook, or as much of it as fits one sheet of paper."""

    css_class: str
    headings: list[Heading]
    rows: list[MarksRow]
    averages: list[str]


class TermLink(NamedTuple):
    name: str
    url: str


@dataclass(frozen=True, kw_only=True)
class MarkbookView:
    url: str
    # The same, with the present choices.
    full_url: str
    period: str
    can_save_term: bool
    terms: list[TermLink]
    tables: list[MarksTable]
    has_many_pupils: bool
    by_name_url: str
    by_average_url: str
    class_average: str
    when_empty: Phrase
    scale_link: Link
    # Empty if this page can be printed as it is.
    paper_url: str
    exports: dict[str, str]


def markbook_view(visitor: Visitor, school_class: SchoolClass, period: Period) -> MarkbookView:
    """Lay out a class's marks for a period, sorted and scaled as the address asks."""
    book = markbook_of(visitor, school_class, period)
    pupils = book.sorted_by(sent_text("sort"))
    terms = terms_of(visitor, school_class)
    url = url_for("markbook.show", class_id=school_class.id)
    scale = school_class.scale
    if sent_text("show") == "percent":
        scale = ""
    paper_url = ""
    if len(book.columns) > _COLUMNS_A_SHEET and not sent_text("paper"):
        paper_url = _with_choices(url, paper="yes")
    when_empty = _("No assignment falls in these dates.")
    if period.is_this_year:
        when_empty = _("Marks will appear here once you have given something.")
    return MarkbookView(
        url=url,
        full_url=_with_choices(url),
        period=_period_name(period, terms),
        can_save_term=bool(period.first_day and period.last_day),
        terms=[TermLink(term.name, f"{url}?from={term.first_day}&to={term.last_day}") for term in terms],
        tables=[_table(book, columns, pupils, school_class, scale) for columns in _sheets(book.columns)],
        has_many_pupils=len(pupils) > _FEW_PUPILS,
        by_name_url=_with_choices(url, sort="name"),
        by_average_url=_with_choices(url, sort="average"),
        class_average=on_scale(book.class_average, scale),
        when_empty=when_empty,
        scale_link=_scale_link(school_class, scale, url),
        paper_url=paper_url,
        exports={suffix: _with_choices(f"{url}.{suffix}") for suffix in ("xlsx", "csv")},
    )


def _with_choices(url: str, **changes: str) -> str:
    choices = {name: request.args[name] for name in _KEPT_IN_LINKS if request.args.get(name)}
    return f"{url}?{urlencode(choices | changes)}"


def _period_name(period: Period, terms: list[Term]) -> str:
    if period.is_this_year:
        return ""
    first_day, last_day = (str(day or "") for day in (period.first_day, period.last_day))
    for term in terms:
        if (term.first_day, term.last_day) == (first_day, last_day):
            return term.name
    return f"{first_day} – {last_day}"


def _scale_link(school_class: SchoolClass, scale_shown: str, url: str) -> Link:
    if scale_shown:
        return Link(_("Percents"), _with_choices(url, show="percent"))
    if school_class.scale:
        return Link(_("My scale"), _with_choices(url, show="scale"))
    return Link(_("My scale"), url_for("classes.settings", class_id=school_class.id, _anchor="scale"))


def _sheets(columns: list[Column]) -> list[list[Column]]:
    size = len(columns) or 1
    if sent_text("paper"):
        size = _COLUMNS_A_SHEET
    return [columns[first : first + size] for first in range(0, len(columns), size)]


def _table(
    book: Markbook, columns: list[Column], pupils: list[Learner], school_class: SchoolClass, scale: str
) -> MarksTable:
    url = cached_url_for("markbook.show", class_id=school_class.id)
    css_class = f"columns-{min(len(columns) // _COLUMNS_A_SIZE, _SMALLEST_SIZE)}"
    if len(columns) <= _FEW_COLUMNS:
        css_class += " few-columns"
    sort_url = _with_choices(url, sort="KEY")
    headings = [
        Heading(
            title=column.assignment.title,
            day=day_in_words(column.day, "d MMM"),
            is_a_week=bool(column.week),
            sort_url=sort_url.replace("KEY", column.key),
        )
        for column in columns
    ]
    cells = _Cells(columns, url, scale)
    rows = []
    for pupil in pupils:
        pupil_url = ""
        if pupil.class_id == school_class.id:
            pupil_url = cached_url_for("pupils.show", pupil_id=pupil.id)
        average = on_scale(book.averages[pupil.id], scale)
        rows.append(MarksRow(pupil.listed_name, pupil_url, cells.of(pupil), average, book.missing[pupil.id]))
    averages = [on_scale(column.average, scale) for column in columns]
    return MarksTable(css_class=css_class, headings=headings, rows=rows, averages=averages)


class _Cells:
    """Joins a row's cells. A term has thousands, and a template's loop would take most of the page's time."""

    def __init__(self, columns: list[Column], markbook_url: str, scale: str) -> None:
        self._columns = [(column.marks, Markup.escape(f"{markbook_url}/{column.key}")) for column in columns]
        different_marks = {mark for column in columns for mark in column.marks.values()}
        self._drawn = {mark: mark_cell(mark, scale) for mark in different_marks}

    def of(self, pupil: Learner) -> Markup:
        cells = []
        for marks, url in self._columns:
            if pupil.id in marks:
                cells.append(f'<td><a href="{url}/{pupil.id}">{self._drawn[marks[pupil.id]]}</a></td>')
            else:
                cells.append("<td></td>")
        return Markup("".join(cells))
