"""Pages made for paper: login cards, worksheets and their keys."""

from flask import request
from werkzeug import Response

from trainer.access.ownership import own_class, own_set
from trainer.actions.queueing import ensure_paper
from trainer.queries.assignments.papers import paper_for, worked_answers
from trainer.queries.classes.classes import pupils_of
from trainer.web.assignments.worksheet_view import worksheet_view
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, public_address

pages = teachers_blueprint("printing")


@pages.get("/classes/<id:class_id>/cards")
def cards(class_id: int) -> Response:
    visitor = current_visitor()
    pupil_id = sent_number("pupil")
    school_class = own_class(visitor, class_id)
    pupils = pupils_of(visitor, school_class)
    if pupil_id is not None:
        pupils = [pupil for pupil in pupils if pupil.id == pupil_id]
    address, reachable = public_address()
    return render_page(
        "classes/cards.html", school_class=school_class, pupils=pupils, address=address, reachable=reachable
    )


@pages.get("/sets/<id:set_id>/<any(worksheet, key):paper>")
def worksheet(set_id: int, paper: str) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    wanted = paper_for(
        visitor,
        assignment,
        with_answers=paper == "key",
        same=bool(sent_text("same")),
        first_pupil=sent_number("from") or 1,
    )
    answers = {}
    if wanted.pupils or wanted.with_answers:
        job = wait_for(ensure_paper(visitor, wanted))
        if not job.finished:
            return reply_for(job, back=request.script_root + request.full_path)
        answers = worked_answers(job)
    view = worksheet_view(visitor, school_class, wanted, answers)
    return render_page("assignments/worksheet.html", view=view)
