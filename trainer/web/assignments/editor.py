"""A teacher's own position, which the engine solves before it may join a set."""

from dataclasses import dataclass

from flask import request
from werkzeug import Response

from trainer.access.ownership import own_job, own_set
from trainer.actions.assignments.building import solve_position
from trainer.engine.board import Board
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.sets import last_placed, solved_position
from trainer.school.assignment import Assignment
from trainer.school.people import SchoolClass
from trainer.store.jobs import Job
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.assignments.position_form import PositionForm
from trainer.web.helpers.job_replies import reply_for, this_form_again, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("editor")


@dataclass(frozen=True)
class EditorView:
    """The position as its form describes it."""

    assignment: Assignment
    school_class: SchoolClass
    board: Board
    drawing: Drawing
    # The sentences of its solution, once the engine has found it sound.
    solution: list[Phrase] | None


@pages.get("/sets/<id:set_id>/editor")
def show(set_id: int) -> Response:
    visitor = current_visitor()
    if sent_text("solved"):
        job = own_job(visitor, sent_number("solved"))
        return _editor_page(set_id, PositionForm.sent(), solved=job)
    if request.args:
        return _editor_page(set_id, PositionForm.sent())
    assignment, school_class = own_set(visitor, set_id)
    last_puzzle = last_placed(visitor, assignment)
    if last_puzzle:
        return _editor_page(set_id, PositionForm.of(last_puzzle))
    return _editor_page(set_id, PositionForm(data={"signs": school_class.signs}))


@pages.post("/sets/<id:set_id>/editor")
def solve(set_id: int) -> Response:
    visitor = current_visitor()
    form = PositionForm.sent()
    _assignment, school_class = own_set(visitor, set_id)
    try:
        question = form.check().question(visitor.packs_for(school_class.board).board)
        job = wait_for(solve_position(visitor, set_id, question, form.add.data))
    except InputError as refusal:
        return _editor_page(set_id, form, refusal)
    if job.finished and not form.add.data:
        return _editor_page(set_id, form, solved=job)
    return reply_for(job, this_form_again())


def _editor_page(
    set_id: int, form: PositionForm, refusal: InputError | None = None, solved: Job | None = None
) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    board = visitor.packs_for(school_class.board).board
    # As much is drawn as can be read: nothing, the rings, or the rings and the marks.
    drawing = Drawing.empty(board)
    try:
        drawing = Drawing.of(form.check().position(board))
        drawing = form.drawing(board)
    except InputError as unreadable_field:
        refusal = unreadable_field
    view = EditorView(
        assignment=assignment, school_class=school_class, board=board, drawing=drawing, solution=_solution(solved)
    )
    return render_page("assignments/editor.html", refusal, view=view, form=form)


def _solution(job: Job | None) -> list[Phrase] | None:
    if job is None:
        return None
    puzzle, steps = solved_position(job)
    sentences = [step.message for step in steps]
    if kind_of(puzzle).tactic:
        sentences.append(_("Every answer: {moves}", moves=", ".join(puzzle.solutions)))
    return sentences
