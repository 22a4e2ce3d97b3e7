"""The progress of a job that has outlasted its request."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_job
from trainer.queries.watching import watch_job
from trainer.store.jobs import Job, JobKind
from trainer.text.translation import Phrase, _
from trainer.web.helpers.job_replies import reply_for
from trainer.web.helpers.reading import is_htmx, sent_text
from trainer.web.helpers.replies import local_address, render_page, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("jobs", __name__)


@pages.get("/jobs/<id:job_id>")
def progress(job_id: int) -> Response:
    visitor = current_visitor()
    watch = watch_job(visitor, job_id)
    job = own_job(visitor, job_id)
    back = local_address(sent_text("back")) or _front_page_for(job)
    if job.finished and not job.refusal:
        return reply_for(job, back)
    if not job.finished:
        site().runners.wake()
        if is_htmx() and sent_text("seen") == str(watch.seen):
            return unchanged()
    return render_page("job.html", job=job, watch=watch, back=back, heading=_heading(job), how_far=_how_far(job))


def _front_page_for(job: Job) -> str:
    if job.teacher_id:
        return url_for("entrance.front")
    return url_for("lobby.lobby")


def _heading(job: Job) -> Phrase:
    if job.refusal:
        return _("That did not work")
    if job.kind is JobKind.PAPER:
        return _("Preparing the pages to print…")
    if job.kind is JobKind.MINE:
        return _("Looking for mates on your board…")
    return _("Making the puzzles…")


def _how_far(job: Job) -> Phrase | str:
    if not job.total:
        return _("Waiting for its turn.")
    return f"{100 * job.done // job.total}%"
