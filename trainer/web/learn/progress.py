"""What a learner has done, and what they know."""

from flask import Blueprint
from werkzeug import Response

from trainer.access.ownership import own_work
from trainer.engine.table import OPERATION_NAMES
from trainer.queries.learn.progress import attempts_at, history_page, month_view, progress_report
from trainer.web.helpers.fields import kind_options
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("progress", __name__)
_PAGE = 50


@pages.get("/progress")
def overview() -> Response:
    visitor = current_visitor()
    month = month_view(visitor, sent_text("month"))
    return render_page(
        "learn/progress.html",
        report=progress_report(visitor),
        month=month,
        kinds=kind_options(),
        operations=OPERATION_NAMES,
    )


@pages.get("/progress/attempts")
def history() -> Response:
    visitor = current_visitor()
    page = history_page(visitor.db, visitor.learner_id, sent_number("before"), _PAGE)
    return render_page("learn/history.html", history=page)


@pages.get("/progress/work/<id:work_id>")
def work(work_id: int) -> Response:
    visitor = current_visitor()
    stored = own_work(visitor, work_id)
    return render_page("learn/work.html", work=stored, attempts=attempts_at(visitor, stored))
