"""The front page, which always shows one next thing."""

from flask import Blueprint
from werkzeug import Response

from trainer.actions.accounts.presence import ensure_present
from trainer.queries.accounts.accounts import guests_left_here
from trainer.queries.assignments.homework import homework_asked_for
from trainer.queries.assignments.own_tasks import open_tasks
from trainer.queries.learn.daily import current_streak, daily_marks
from trainer.queries.learn.examples import example
from trainer.queries.learn.path import path_progress
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> Response:
    visitor = current_visitor()
    progress = path_progress(visitor)
    if visitor.learner and visitor.learner.class_id:
        ensure_present(visitor)
    return render_page(
        "learn/home.html",
        picture=example("star"),
        homework=homework_asked_for(visitor),
        tasks=open_tasks(visitor),
        guests=[] if visitor.learner else guests_left_here(visitor),
        streak=current_streak(visitor),
        today=daily_marks(visitor, visitor.today),
        step=progress.step_to_suggest,
    )
