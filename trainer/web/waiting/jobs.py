"""The progress of a job that has outlasted its request."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_job
from trainer.queries.watching import watch_job
from trainer.web.helpers.job_replies import reply_for
from trainer.web.helpers.reading import is_htmx, sent_text
from trainer.web.helpers.replies import local_address, render_page, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("jobs", __name__)


@pages.get("/jobs/<id:job_id>")
def progress(job_id: int) -> Response:
    visitor = current_visitor()
    watch, job = watch_job(visitor, job_id), own_job(visitor, job_id)
    back = local_address(sent_text("back")) or url_for("entrance.front" if job.teacher_id else "lobby.lobby")
    if job.finished and not job.refusal:
        return reply_for(job, back)
    if not job.finished:
        site().runners.wake()
    if is_htmx() and sent_text("seen") == str(watch.seen) and not job.finished:
        return unchanged()
    return render_page("job.html", job=job, watch=watch, back=back)
