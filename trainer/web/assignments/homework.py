"""A pupil's sets."""

from typing import Any

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.learn.dealing import homework_context
from trainer.queries.assignments.homework import Homework, given_set, homework_of
from trainer.queries.assignments.own_tasks import OwnTask, own_task
from trainer.queries.learn.path import signs_for_games
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("homework", __name__)
_ROUTINE_PAGES = {"practice": "practice.resume", "daily": "daily.resume", "path": "path.next_step"}


@pages.get("/homework/<id:set_id>")
def resume(set_id: int) -> Response:
    visitor = current_visitor()
    assignment, closed = given_set(visitor, set_id)
    if assignment.kind is not AssignmentKind.SET:
        return _go_to_task(own_task(visitor, assignment), closed)
    homework = homework_of(visitor, assignment, closed)
    if homework.marks.first_open and not homework.closed:
        return _puzzle_page(homework.assignment, None, homework.item_ids[homework.marks.first_open - 1], homework)
    return _render("assignments/homework_done.html", homework)


def _go_to_task(task: OwnTask, closed: Phrase | None) -> Response:
    if not closed and task.assignment.kind is AssignmentKind.ROUTINE:
        return see_other(url_for(_ROUTINE_PAGES[task.assignment.target or ""]))
    if not closed and task.step:
        return see_other(url_for("path.step", number=task.step.number))
    if not closed and task.game and not task.is_done:
        return see_other(url_for("game.show", key=task.game))
    return render_page("assignments/own_task.html", task=task, closed=closed, signs=signs_for_games(current_visitor()))


@pages.route("/homework/<id:set_id>/<id:item_id>", methods=GET_AND_POST)
def puzzle(set_id: int, item_id: int) -> Response:
    return _puzzle_page(*given_set(current_visitor(), set_id), item_id)


def _puzzle_page(
    assignment: Assignment, closed: Phrase | None, item_id: int, homework: Homework | None = None
) -> Response:
    visitor, url = current_visitor(), cached_url_for("homework.puzzle", set_id=assignment.id, item_id=item_id)
    # An answer from a page that was already open is kept. A closed puzzle hands out no form for another.
    view = take_attempt(homework_context(visitor, assignment, item_id), url)
    homework = homework or homework_of(visitor, assignment, closed)
    number = homework.item_ids.index(item_id) + 1 if item_id in homework.added_at else None
    if closed and not view.progress.steps:
        return _render("assignments/homework_done.html", homework)
    if number is None:
        closed = closed or _("Your teacher has changed this puzzle for another. What you did is kept.")
    late = assignment.is_late(visitor.now, homework.added_at.get(item_id)) and not view.progress.reopened
    return _render("assignments/homework.html", homework, view=view, url=url, number=number, closed=closed, late=late)


def _render(template: str, homework: Homework, **values: Any) -> Response:
    assignment = homework.assignment
    urls = [cached_url_for("homework.puzzle", set_id=assignment.id, item_id=one) for one in homework.added_at]
    values.setdefault("closed", homework.closed)
    return render_page(template, assignment=assignment, marks=homework.marks, urls=urls, **values)
