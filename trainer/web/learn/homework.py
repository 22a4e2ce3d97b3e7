"""A pupil's sets."""

from typing import Any

from flask import Blueprint
from werkzeug import Response

from trainer.actions.dealing import homework_context
from trainer.queries.homework import Homework, given_set, homework_of
from trainer.school.assignment import Assignment, State
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("homework", __name__)


@pages.get("/homework/<id:set_id>")
def resume(set_id: int) -> Response:
    visitor = current_visitor()
    homework = homework_of(visitor, given_set(visitor, set_id))
    if homework.scores.first_open and homework.assignment.state is State.GIVEN:
        return _puzzle_page(homework.assignment, homework.item_ids[homework.scores.first_open - 1], homework)
    return _render("learn/homework_done.html", homework)


@pages.route("/homework/<id:set_id>/<id:item_id>", methods=GET_AND_POST)
def puzzle(set_id: int, item_id: int) -> Response:
    return _puzzle_page(given_set(current_visitor(), set_id), item_id)


def _puzzle_page(assignment: Assignment, item_id: int, homework: Homework | None = None) -> Response:
    visitor, url = current_visitor(), cached_url_for("homework.puzzle", set_id=assignment.id, item_id=item_id)
    view = take_attempt(homework_context(visitor, assignment, item_id), url)
    homework = homework or homework_of(visitor, assignment)
    number = homework.item_ids.index(item_id) + 1 if item_id in homework.item_ids else None
    return _render("learn/homework.html", homework, view=view, url=url, number=number)


def _render(template: str, homework: Homework, **values: Any) -> Response:
    assignment = homework.assignment
    urls = [cached_url_for("homework.puzzle", set_id=assignment.id, item_id=one) for one in homework.item_ids]
    return render_page(template, assignment=assignment, scores=homework.scores, urls=urls, **values)
