"""Lesson plans, whose activity, homework and paper version each start with one button."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound, or_404
from trainer.actions.assignments.building import build_draft
from trainer.queries.classes.classes import own_classes
from trainer.school.lesson_plans import LessonPlan, lesson_plans
from trainer.school.people import SchoolClass
from trainer.school.recipes import ready_made
from trainer.text.translation import Phrase, _
from trainer.web.assignments.slide_view import slide_view
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_only
from trainer.web.markbook.forms import read_task
from trainer.web.site import current_visitor

# Anyone may read the plans. Their buttons need a class.
pages = Blueprint("plans", __name__, url_prefix="/teach")


@dataclass(frozen=True)
class PlanView:
    """A lesson plan, and what its buttons send."""

    plan: LessonPlan
    classes: list[SchoolClass]
    # The class that the buttons are for. A teacher with no class gets no buttons.
    school_class: SchoolClass | None
    start_label: Phrase
    start_fields: dict[str, Any]
    homework_title: Phrase
    homework_fields: dict[str, Any]


@pages.get("/plans")
def contents() -> Response:
    return render_page("assignments/plans.html", plans=lesson_plans().values(), class_id=sent_number("class"))


@pages.get("/plans/<slug>")
def show(slug: str) -> Response:
    plan = or_404(lesson_plans().get(slug))
    class_id = sent_number("class")
    classes = []
    if current_visitor().teacher_id:
        classes = [school_class for school_class in own_classes(current_visitor()) if not school_class.archived]
    homework = read_task(plan.homework["task"], plan.homework.get("days"))
    view = PlanView(
        plan=plan,
        classes=classes,
        school_class=_chosen_or_first(classes, class_id),
        start_label=_start_label(plan),
        start_fields=plan.live | {"signs": plan.signs, "ask": "yes"},
        homework_title=homework.title,
        homework_fields=plan.homework | {"due_in": "week"},
    )
    return render_page("assignments/plan.html", view=view)


@pages.get("/plans/<slug>/slides/<id:number>")
def slide(slug: str, number: int) -> Response:
    plan = or_404(lesson_plans().get(slug))
    if not 1 <= number <= len(plan.slides):
        raise NotFound
    view = slide_view(current_visitor(), plan, number, shows_answer=bool(sent_text("answer")))
    return render_page("assignments/slide.html", view=view)


@pages.post("/plans/<slug>")
def make_worksheet(slug: str) -> Response:
    if login_page := teachers_only():
        return login_page
    plan = or_404(lesson_plans().get(slug))
    if plan.topic:
        raise NotFound
    class_id = or_404(sent_number("class"))
    recipe = replace(ready_made(plan.worksheet), signs=plan.signs)
    job_id = build_draft(current_visitor(), class_id, recipe, plan.title, for_paper=True)
    return reply_for(wait_for(job_id), back=url_for(".show", slug=slug))


def _chosen_or_first(classes: list[SchoolClass], class_id: int | None) -> SchoolClass | None:
    for school_class in classes:
        if school_class.id == class_id:
            return school_class
    return next(iter(classes), None)


def _start_label(plan: LessonPlan) -> Phrase:
    if plan.live.get("set"):
        return _("Start the round")
    if plan.live.get("opponent"):
        return _("Start the game")
    return _("Start the tournament")
