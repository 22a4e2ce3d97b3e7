"""One slide of a lesson plan, before or after its answer."""

from dataclasses import dataclass

from flask import url_for
from markupsafe import Markup

from trainer.access.visitor import Visitor
from trainer.learning.path import step_puzzle
from trainer.puzzles.kinds import kind_of
from trainer.queries.learn.path import step_numbered
from trainer.school.lesson_plans import LessonPlan
from trainer.text.translation import Phrase, _
from trainer.web.drawing.board import board
from trainer.web.screen.setting import Link
from trainer.web.screen.teaching import whole_teaching


@dataclass(frozen=True)
class SlideView:
    title: Phrase
    place: str
    picture: Markup
    say: list[Phrase]
    answer: list[Phrase]
    back_url: str
    onward: Link


def slide_view(visitor: Visitor, plan: LessonPlan, number: int, shows_answer: bool) -> SlideView:
    """Lay out a plan's slide, counted from 1."""
    slide = plan.slides[number - 1]
    picture = Markup()
    say = [slide.say]
    answer = []
    if slide.step:
        step = step_numbered(slide.step)
        puzzle = step_puzzle(step, visitor.packs_for(None), f"{step.key}/0")
        prompt = kind_of(puzzle).ask(puzzle, {})
        worked = [line for line in kind_of(puzzle).worked(puzzle, {}) if line.tone != "hint"]
        drawing = prompt.drawing
        if shows_answer:
            drawing = worked[-1].drawing or drawing
        picture = board(drawing, puzzle.position.board)
        say.append(prompt.question)
        answer = [line.message for line in worked[-3:]]
    if slide.fact and shows_answer:
        picture = whole_teaching(slide.fact)
        answer = [slide.fact.equation.shown()]
    if slide.answer:
        answer.append(slide.answer)
    if not shows_answer:
        answer = []
    back_url = url_for("plans.show", slug=plan.slug)
    if number > 1:
        back_url = url_for("plans.slide", slug=plan.slug, number=number - 1, answer="yes")
    onward = _onward(plan, number, shows_answer)
    return SlideView(plan.title, f"{number} / {len(plan.slides)}", picture, say, answer, back_url, onward)


def _onward(plan: LessonPlan, number: int, shows_answer: bool) -> Link:
    if not shows_answer:
        return Link(_("Show the answer"), url_for("plans.slide", slug=plan.slug, number=number, answer="yes"))
    if number < len(plan.slides):
        return Link(_("Next slide"), url_for("plans.slide", slug=plan.slug, number=number + 1))
    return Link(_("Back to the plan"), url_for("plans.show", slug=plan.slug))
