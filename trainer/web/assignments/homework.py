"""A pupil's sets and tasks."""

import math

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.assignments.check_ups import start_check_up
from trainer.actions.learn.dealing import homework_context
from trainer.learning.puzzle_view import PuzzleView
from trainer.queries.assignments.homework import (
    Homework,
    given_set,
    homework_of,
    own_standings,
    own_terms,
    seconds_left,
)
from trainer.queries.assignments.own_tasks import OwnTask, own_task
from trainer.queries.assignments.task_marks import aim_of
from trainer.queries.learn.path import signs_for_games
from trainer.queries.learn.puzzles import puzzle_view
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.marking import TermMark
from trainer.text.translation import Phrase, _, n_
from trainer.web.assignments.given_list import own_mark_in_words
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.screen.cheer import Cheer, cheer_for
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Setting
from trainer.web.site import current_visitor

pages = Blueprint("homework", __name__)
_ROUTINE_PAGES = {"practice": "practice.resume", "daily": "daily.resume", "path": "path.next_step"}


@pages.get("/homework/<id:set_id>")
def resume(set_id: int) -> Response:
    visitor = current_visitor()
    assignment, why_closed = given_set(visitor, set_id)
    if assignment.kind is not AssignmentKind.SET:
        return _go_to_task(own_task(visitor, assignment), why_closed)
    homework = homework_of(visitor, assignment, why_closed)
    first_open = homework.marks.first_open
    if why_closed or not first_open:
        return _done_page(homework)
    if _waits_for_start(assignment):
        minutes = own_terms(visitor, assignment).minutes or assignment.minutes
        return render_page("assignments/check_up_start.html", homework=homework, minutes=minutes)
    return _puzzle_page(assignment, None, homework.item_ids[first_open - 1], homework)


def _waits_for_start(assignment: Assignment) -> bool:
    return assignment.minutes is not None and seconds_left(current_visitor(), assignment) is None


@pages.post("/homework/<id:set_id>/start")
def start(set_id: int) -> Response:
    start_check_up(current_visitor(), set_id)
    return see_other(url_for(".resume", set_id=set_id))


@pages.route("/homework/<id:set_id>/<id:item_id>", methods=GET_AND_POST)
def puzzle(set_id: int, item_id: int) -> Response:
    assignment, why_closed = given_set(current_visitor(), set_id)
    if _waits_for_start(assignment) and not is_post():
        return see_other(url_for(".resume", set_id=set_id))
    return _puzzle_page(assignment, why_closed, item_id)


def _puzzle_page(
    assignment: Assignment, why_closed: Phrase | None, item_id: int, homework: Homework | None = None
) -> Response:
    visitor = current_visitor()
    url = _item_url(assignment.id, item_id)
    # An answer from a page that was already open is kept. A closed puzzle hands out no form for another.
    view = take_attempt(homework_context(visitor, assignment, item_id), url)
    homework = homework or homework_of(visitor, assignment, why_closed)
    if why_closed and not view.progress.steps:
        return _done_page(homework)
    first_open = homework.marks.first_open
    if view.leads_straight_on and is_post() and first_open and not why_closed:
        next_id = homework.item_ids[first_open - 1]
        next_view = puzzle_view(visitor, homework_context(visitor, assignment, next_id))
        return _show(homework, next_id, next_view, before=view)
    return _show(homework, item_id, view)


def _item_url(set_id: int, item_id: int) -> str:
    return cached_url_for("homework.puzzle", set_id=set_id, item_id=item_id)


def _show(homework: Homework, item_id: int, view: PuzzleView, before: PuzzleView | None = None) -> Response:
    visitor = current_visitor()
    assignment = homework.assignment
    why_closed = homework.closed
    number = homework.number_of(item_id)
    label = _("Finish")
    if number is None:
        why_closed = why_closed or _("Your teacher has changed this puzzle for another. What you did is kept.")
        label = _("Next puzzle")
    elif homework.marks.first_open and not why_closed:
        label = _("Next puzzle")
    remarks = []
    if why_closed:
        remarks.append(why_closed)
    elif homework.is_overdue_at(item_id, visitor.now) and _standing(assignment).is_overdue:
        remarks.append(_("Overdue: your work is kept, marked late."))
    seconds = seconds_left(visitor, assignment)
    if seconds and not why_closed:
        remarks.append(n_("{n} minute left", "{n} minutes left", math.ceil(seconds / 60)))
    setting = Setting(
        title=assignment.title,
        url=_item_url(assignment.id, item_id),
        before=before,
        run=_run(homework, number),
        remarks=remarks,
        onward=[Link(label, cached_url_for("homework.resume", set_id=assignment.id))],
        is_closed=why_closed is not None,
    )
    return render_puzzle(view, setting)


def _run(homework: Homework, current: int | None = None) -> Run:
    set_id = homework.assignment.id
    item_ids = homework.item_ids

    def url_of(number: int) -> str:
        return _item_url(set_id, item_ids[number - 1])

    return Run(homework.marks, current, url_of)


def _done_page(homework: Homework) -> Response:
    cheer = cheer_for(current_visitor(), homework.marks)
    mark = own_mark_in_words(current_visitor(), _standing(homework.assignment))
    return render_page("assignments/homework_done.html", homework=homework, run=_run(homework), cheer=cheer, mark=mark)


def _standing(assignment: Assignment) -> TermMark:
    return own_standings(current_visitor(), [assignment])[0].mark


def _go_to_task(task: OwnTask, why_closed: Phrase | None) -> Response:
    if why_closed:
        return _task_page(task, why_closed)
    if task.assignment.kind is AssignmentKind.ROUTINE:
        aim = aim_of(task.assignment)
        if aim.run:
            return see_other(url_for("recall.resume", topic=aim.run))
        return see_other(url_for(_ROUTINE_PAGES[aim.source]))
    if task.step:
        return see_other(url_for("path.step", number=task.step.number))
    if task.is_done or task.assignment.kind is not AssignmentKind.GAME:
        return _task_page(task, _("All done!"))
    if task.game:
        return see_other(url_for("game.show", key=task.game))
    signs = signs_for_games(current_visitor())
    new_game = {"level": task.assignment.target, "side": "b", "guidance": "squares", "signs": signs}
    return _task_page(task, _("Play it to its end"), new_game)


def _task_page(task: OwnTask, heading: Phrase, new_game: dict[str, str | None] | None = None) -> Response:
    """With `new_game`, the page has a button that posts those fields to start one."""
    opponent = None
    if task.assignment.kind is AssignmentKind.GAME:
        opponent = task.assignment.target
    return render_page(
        "assignments/own_task.html",
        title=task.assignment.title,
        cheer=Cheer(opponent, is_glad=task.is_done),
        heading=heading,
        new_game=new_game,
    )
