"""The course. A lesson can be taken again: each time through is a round, with work of its own."""

from flask import Blueprint, abort
from werkzeug import Response

from trainer.learning.lessons import Lesson, course
from trainer.store import progress
from trainer.store.attempts import Source
from trainer.web.pages import GET_POST, field, page, see_other
from trainer.web.seat import Seat, sit
from trainer.web.site import db
from trainer.web.trail import Trail
from trainer.web.visitor import visitor

pages = Blueprint("lessons", __name__)


def _lesson(slug: str) -> Lesson:
    return course().get(slug) or abort(404)


def _trail(lesson: Lesson, round_: int) -> Trail:
    prefix = f"{lesson.slug}/{round_}/"
    urls = {f"{prefix}{place}": f"/lessons/{prefix}{place}" for place in range(1, len(lesson.steps) + 1)}
    return Trail.of(Source.LESSON, prefix, urls)


@pages.get("/lessons")
def contents() -> Response:
    return page("learn/lessons.html", met=visitor().lessons())


@pages.get("/lessons/<slug>")
def resume(slug: str) -> Response:
    round_ = visitor().lessons().get(slug, 0)
    return step(slug, round_, _trail(_lesson(slug), round_).first_open or 1)


@pages.route("/lessons/<slug>/<id:round_>/<id:place>", methods=GET_POST)
def step(slug: str, round_: int, place: int) -> Response:
    lesson, slot = _lesson(slug), f"{slug}/{round_}/{place}"
    if not 1 <= place <= len(lesson.steps) or round_ > visitor().lessons().get(slug, 0):
        abort(404)

    def note_if_done() -> None:
        if not _trail(lesson, round_).first_open:
            progress.mark_lesson(db(), visitor().learner_id, slug, round_ + 1)

    this = lesson.steps[place - 1]
    sitting = sit(Seat(Source.LESSON, slot, f"/lessons/{slot}", lambda: this.puzzle(slot), on_finish=note_if_done))
    later = list(course().values())[list(course()).index(slug) + 1 :]
    return page(
        "learn/lesson.html",
        sitting=sitting,
        lesson=lesson,
        step=this,
        place=place,
        trail=_trail(lesson, round_),
        following=next(iter(later), None),
    )


@pages.post("/lessons/<slug>/skip")
def skip(slug: str) -> Response:
    visitor().skip(_lesson(slug).slug)
    return see_other({"home": "/", "practice": "/practice"}.get(field("from"), "/lessons"))
