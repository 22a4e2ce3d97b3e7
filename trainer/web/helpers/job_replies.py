"""Answering a request whose work is a job."""

import time
from urllib.parse import urlencode

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_job
from trainer.store.jobs import Job, JobKind
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.replies import see_other
from trainer.web.site import current_visitor, site

# A job that ends within this time answers its own request. A longer one gets a page that shows its progress.
PATIENCE_SECONDS = 4.0
_SECONDS_BETWEEN_LOOKS = 0.02
_LONGEST_WAY_BACK = 1500


def wait_for(job_id: int) -> Job:
    """The job, finished or not. If it was refused, that refusal is raised."""
    site().runners.wake()
    deadline = time.monotonic() + PATIENCE_SECONDS
    job = own_job(current_visitor(), job_id)
    while not job.finished and time.monotonic() < deadline:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        job = own_job(current_visitor(), job_id)
    if job.refusal:
        raise InputError(job.refusal)
    return job


def reply_for(job: Job, back: str) -> Response:
    """On to the job's result, or else to its progress. `back` is where to go if it is refused."""
    if not job.finished and job.kind is JobKind.MOMENT_PUZZLE:
        return see_other(url_for("review.show", key=job.arguments["game"], ply=job.arguments["ply"] + 1, job=job.id))
    if not job.finished:
        return see_other(url_for("jobs.progress", job_id=job.id, back=back))
    if job.kind is JobKind.MOMENT_PUZZLE:
        return see_other(url_for("practice.begun_replay", work_id=job.result))
    if job.kind is JobKind.SOLVE_POSITION and not job.arguments["add"]:
        return see_other(f"{back}{'&' if '?' in back else '?'}solved={job.id}")
    if job.kind in (JobKind.PAPER, JobKind.BEGIN_ROUND, JobKind.MINE):
        return see_other(back)
    if job.arguments.get("for_paper"):
        return see_other(url_for("printing.worksheet", paper="worksheet", set_id=job.result))
    if job.arguments.get("give"):
        title = job.arguments["title"]
        news = _("A new set, “{title}”, has gone to the pupils below. Withdraw takes it back.", title=title)
        return see_other(url_for("results.show", set_id=job.result), news)
    news_by_kind = {
        JobKind.COPY_SET: _("Here is the copy. It has not been given yet."),
        JobKind.SOLVE_POSITION: _("The puzzle is sound, and has been added."),
    }
    return see_other(url_for("sets.edit", set_id=job.result), news_by_kind.get(job.kind))


def this_form_again() -> str:
    """An address that shows the form just sent, filled in as it was."""
    fields = [(name, value) for name, value in request.form.items(multi=True) if name not in ("csrf_token", "nonce")]
    query = urlencode(fields)
    path = request.script_root + request.path
    return f"{path}?{query}" if len(query) < _LONGEST_WAY_BACK else path
