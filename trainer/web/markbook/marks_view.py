"""One mark as pages show it: in a cell of a table, or in words."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from trainer.school.assignment import Assignment
from trainer.school.marking import TermMark
from trainer.school.scale import on_scale
from trainer.text.translation import _
from trainer.web.drawing.cached import cached_part, cached_url_for


class MarkCell(NamedTuple):
    """What a table's cell shows of a mark."""

    mark: TermMark
    scale: str

    @property
    def figure(self) -> str:
        return self.mark.figure(self.scale)

    @property
    def css_class(self) -> str:
        if self.mark.band is None:
            return ""
        if self.mark.may_yet_rise:
            return f"band-{self.mark.band} unfinished"
        return f"band-{self.mark.band}"

    @property
    def tooltip(self) -> str:
        if self.mark.percent is None:
            return self.mark.remarks_in_words or str(_("not begun"))
        return self.mark.remarks_in_words


def mark_cell(mark: TermMark, scale: str) -> Markup:
    """Draw a mark for a table. A term has thousands of cells, but few different marks."""
    return cached_part("markbook/cell.html", cell=MarkCell(mark, scale))


class MarkInWords(NamedTuple):
    """A mark in a sentence or a list. `figure` is empty if there is no percent."""

    figure: str
    remarks: Sequence[str]


def mark_in_words(mark: TermMark, scale: str) -> MarkInWords:
    """Write out a mark with what its flags mean. A teacher's private note is left out."""
    remarks = [str(flag.words) for flag in mark.flags]
    if mark.percent is None:
        if not mark.excused and not mark.is_missing:
            remarks.insert(0, str(_("not begun")))
        return MarkInWords("", remarks)
    figure = f"{mark.percent}%"
    if scale:
        figure += f" ({on_scale(mark.percent, scale)})"
    return MarkInWords(figure, remarks)


def assignment_url(assignment: Assignment) -> str:
    """Return the address of an assignment's results."""
    if assignment.is_set:
        return cached_url_for("results.show", set_id=assignment.id)
    return cached_url_for("tasks.show", task_id=assignment.id)
