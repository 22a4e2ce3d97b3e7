"""What a learner has done, and what she knows."""

from flask import Blueprint
from werkzeug import Response

from trainer.access.ownership import own_work
from trainer.access.visitor import Visitor
from trainer.queries.learn.progress import attempts_at, history_page
from trainer.queries.markbook.pupil_report import own_report
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.learn.progress_view import progress_view
from trainer.web.markbook.report_view import ReportView
from trainer.web.site import current_visitor

pages = Blueprint("progress", __name__)
_ATTEMPTS_A_PAGE = 50


@pages.get("/progress")
def overview() -> Response:
    return render_page("learn/progress.html", view=progress_view(current_visitor(), sent_text("month")))


@pages.get("/progress/sheet")
def sheet_for_parents() -> Response:
    return sheet_page(current_visitor())


def sheet_page(visitor: Visitor) -> Response:
    """Show the sheet that a parent can print about one child."""
    views = []
    if visitor.learner:
        views.append(ReportView(own_report(visitor, visitor.learner), scale=""))
    return render_page("learn/sheet_for_parents.html", views=views, school_class=None, today=visitor.today)


@pages.get("/progress/attempts")
def history() -> Response:
    visitor = current_visitor()
    page = history_page(visitor, visitor.learner_id, sent_number("before"), _ATTEMPTS_A_PAGE)
    return render_page("learn/history.html", history=page)


@pages.get("/progress/work/<id:work_id>")
def work(work_id: int) -> Response:
    visitor = current_visitor()
    stored = own_work(visitor, work_id)
    return render_page("learn/work.html", work=stored, attempts=attempts_at(visitor, stored))
