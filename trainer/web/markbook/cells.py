"""The markbook's cells. A term has thousands, so each column is drawn once and remembered until it changes."""

from functools import lru_cache

from flask import get_template_attribute
from markupsafe import Markup

from trainer.queries.markbook.columns import Column
from trainer.text.translation import language
from trainer.web.drawing.cached import cached_url_for


def column_cells(column: Column, class_id: int, scale: str) -> dict[int, Markup]:
    """By pupil."""
    return _cells(column, cached_url_for("markbook.show", class_id=class_id), scale, language.get())


@lru_cache(maxsize=1024)
def _cells(column: Column, markbook_url: str, scale: str, _language: str) -> dict[int, Markup]:
    draw = get_template_attribute("macros/marks.html", "mark_cell")
    return {pupil: draw(mark, f"{markbook_url}/{column.key}/{pupil}", scale) for pupil, mark in column.marks.items()}


def row_of_cells(columns: list[dict[int, Markup]], learner_id: int, blank: Markup) -> Markup:
    # Every piece was escaped by its template, and Markup's own join would look at each again.
    return Markup("".join([cells.get(learner_id, blank) for cells in columns]))
