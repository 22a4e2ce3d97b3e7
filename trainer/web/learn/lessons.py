"""The course. A lesson can be taken again: each time through is a round, with work of its own."""

from typing import NamedTuple

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.learn.puzzles import skip_lesson
from trainer.engine.board import Board
from trainer.learning.lessons import POWERS_LESSON, Lesson, course
from trainer.learning.marks import Marks
from trainer.learning.puzzle_view import PuzzleView
from trainer.queries.learn.lessons import lesson_context, lesson_marks, lessons_met
from trainer.text.translation import Phrase, _
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Question, Setting, board_remarks, translated
from trainer.web.site import current_visitor

pages = Blueprint("lessons", __name__)
_AFTER_SKIPPING = {"home": "home.home", "practice": "practice.resume"}


class LessonTile(NamedTuple):
    lesson: Lesson
    is_done: bool
    is_skipped: bool


class LessonView(NamedTuple):
    explanation: Phrase
    # The explanation is too long for the bubble, so at first it lies over the keys.
    explains_first: bool
    is_done: bool
    skip_url: str


@pages.get("/lessons")
def contents() -> Response:
    times_done = lessons_met(current_visitor())
    tiles = [
        LessonTile(lesson, is_done=bool(times_done.get(slug)), is_skipped=times_done.get(slug) == 0)
        for slug, lesson in course().items()
    ]
    return render_page("learn/lessons.html", tiles=tiles)


@pages.get("/lessons/<slug>")
def resume(slug: str) -> Response:
    visitor = current_visitor()
    lesson = or_404(course().get(slug))
    lesson_round = lessons_met(visitor).get(slug, 0)
    marks = lesson_marks(visitor, lesson, lesson_round)
    return _step_page(lesson, lesson_round, marks.first_open or 1, marks)


@pages.route("/lessons/<slug>/<id:lesson_round>/<id:number>", methods=GET_AND_POST)
def step(slug: str, lesson_round: int, number: int) -> Response:
    return _step_page(or_404(course().get(slug)), lesson_round, number)


def _step_page(lesson: Lesson, lesson_round: int, number: int, marks: Marks | None = None) -> Response:
    def step_url(step_number: int) -> str:
        return url_for(".step", slug=lesson.slug, lesson_round=lesson_round, number=step_number)

    visitor = current_visitor()
    view = take_attempt(lesson_context(visitor, lesson, lesson_round, number), step_url(number))
    marks = marks or lesson_marks(visitor, lesson, lesson_round)
    this_step = lesson.steps[number - 1]
    if marks.first_open:
        onward = [Link(_("Next step"), step_url(marks.first_open))]
    else:
        onward = _after(lesson)
    setting = Setting(
        title=_(lesson.title),
        url=step_url(number),
        leave_url=url_for(".contents"),
        run=Run(marks, number, step_url),
        remarks=board_remarks(visitor, Board.standard()),
        onward=onward,
        question=_question(view, this_step.ask),
        last_hint=translated(this_step.hint),
        hides_target=bool(this_step.ask),
    )
    lesson_view = LessonView(
        explanation=_(this_step.say),
        explains_first=view.progress.steps == 0,
        is_done=not marks.first_open,
        skip_url=url_for(".skip", slug=lesson.slug),
    )
    return render_puzzle(view, setting, "learn/lesson.html", lesson=lesson_view)


def _question(view: PuzzleView, own_words: str | None) -> Question | None:
    """At a step's start, the lesson's explanation takes the place of the puzzle's advice."""
    if own_words:
        return Question(_(own_words))
    if view.progress.stage:
        return None
    return Question(view.prompt.question)


def _after(lesson: Lesson) -> list[Link]:
    lessons = list(course().values())
    if lesson is lessons[-1]:
        return [Link(_("Play a game"), url_for("lobby.lobby"))]
    following = lessons[lessons.index(lesson) + 1]
    return [
        Link(_("Next lesson: {title}", title=_(following.title)), url_for(".resume", slug=following.slug)),
        Link(_("Practice"), url_for("practice.resume")),
    ]


@pages.post("/lessons/<slug>/skip")
def skip(slug: str) -> Response:
    # On the practice page, this lesson's button says "I know powers".
    knows_it = slug == POWERS_LESSON and sent_text("from") == "practice"
    skip_lesson(current_visitor(), or_404(course().get(slug)), knows_it)
    return see_other(url_for(_AFTER_SKIPPING.get(sent_text("from"), ".contents")))
