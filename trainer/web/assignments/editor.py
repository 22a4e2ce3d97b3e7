"""A teacher's own position, which the engine solves before it may join a set."""

from flask import request
from werkzeug import Response

from trainer.access.ownership import own_job, own_set
from trainer.actions.assignments.building import solve_position
from trainer.puzzles.feedback import Drawing
from trainer.queries.assignments.sets import last_placed, solved_position
from trainer.store.jobs import Job
from trainer.text.errors import InputError
from trainer.web.assignments.forms import PositionForm
from trainer.web.helpers.job_replies import reply_for, this_form_again, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("editor")


@pages.get("/sets/<id:set_id>/editor")
def show(set_id: int) -> Response:
    solved = own_job(current_visitor(), sent_number("solved")) if sent_text("solved") else None
    if request.args:
        return _editor_page(set_id, PositionForm.sent(), solved=solved)
    assignment, school_class = own_set(current_visitor(), set_id)
    earlier = last_placed(current_visitor(), assignment)
    return _editor_page(
        set_id, PositionForm.of(earlier) if earlier else PositionForm(data={"signs": school_class.signs})
    )


@pages.post("/sets/<id:set_id>/editor")
def solve(set_id: int) -> Response:
    visitor, form = current_visitor(), PositionForm.sent()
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
    drawing = Drawing.empty(board)
    try:
        drawing = Drawing.of(form.check().position(board))
        drawing = form.drawing(board)
    except InputError as unreadable_field:
        refusal = unreadable_field
    return render_page(
        "assignments/editor.html",
        refusal,
        assignment=assignment,
        school_class=school_class,
        form=form,
        on=board,
        drawing=drawing,
        solution=solved_position(solved) if solved else None,
    )
