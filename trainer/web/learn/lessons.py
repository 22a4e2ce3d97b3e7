"""The course. A lesson can be taken again: each time through is a round, with work of its own."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.learn.puzzles import skip_lesson
from trainer.learning.lessons import POWERS_LESSON, Lesson, course
from trainer.learning.marks import Marks
from trainer.queries.learn.lessons import lesson_context, lesson_marks, lessons_met
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("lessons", __name__)


@pages.get("/lessons")
def contents() -> Response:
    return render_page("learn/lessons.html", met=lessons_met(current_visitor()))


@pages.get("/lessons/<slug>")
def resume(slug: str) -> Response:
    visitor, lesson = current_visitor(), or_404(course().get(slug))
    lesson_round = lessons_met(visitor).get(slug, 0)
    marks = lesson_marks(visitor, lesson, lesson_round)
    return _step_page(lesson, lesson_round, marks.first_open or 1, marks)


@pages.route("/lessons/<slug>/<id:lesson_round>/<id:number>", methods=GET_AND_POST)
def step(slug: str, lesson_round: int, number: int) -> Response:
    return _step_page(or_404(course().get(slug)), lesson_round, number)


def _step_page(lesson: Lesson, lesson_round: int, number: int, marks: Marks | None = None) -> Response:
    visitor = current_visitor()
    context = lesson_context(visitor, lesson, lesson_round, number)
    numbers = range(1, len(lesson.steps) + 1)
    urls = [url_for(".step", slug=lesson.slug, lesson_round=lesson_round, number=one) for one in numbers]
    view = take_attempt(context, urls[number - 1])
    later = list(course().values())[list(course()).index(lesson.slug) + 1 :]
    return render_page(
        "learn/lesson.html",
        view=view,
        url=urls[number - 1],
        lesson=lesson,
        step=lesson.steps[number - 1],
        number=number,
        marks=marks or lesson_marks(visitor, lesson, lesson_round),
        urls=urls,
        following=next(iter(later), None),
    )


@pages.post("/lessons/<slug>/skip")
def skip(slug: str) -> Response:
    # On the practice page, this lesson's button says "I know powers".
    knows_it = slug == POWERS_LESSON and sent_text("from") == "practice"
    skip_lesson(current_visitor(), or_404(course().get(slug)), knows_it)
    came_from = {"home": "home.home", "practice": "practice.resume"}
    return see_other(url_for(came_from.get(sent_text("from"), ".contents")))
