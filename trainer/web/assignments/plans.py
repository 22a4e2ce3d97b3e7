"""Lesson plans, whose activity, homework and paper version each start with one button."""

from dataclasses import dataclass, replace
from typing import Any

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.assignments.building import build_draft
from trainer.queries.classes.classes import own_classes
from trainer.school.lesson_plans import LessonPlan, lesson_plans
from trainer.school.people import SchoolClass
from trainer.school.recipes import ready_made
from trainer.text.translation import Phrase, _
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import read_task
from trainer.web.site import current_visitor

pages = teachers_blueprint("plans")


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
    classes = [school_class for school_class in own_classes(current_visitor()) if not school_class.archived]
    homework = read_task(plan.homework["task"], plan.homework.get("days"))
    view = PlanView(
        plan=plan,
        classes=classes,
        school_class=_chosen_or_first(classes, class_id),
        start_label=_start_label(plan),
        start_fields=plan.live | {"signs": plan.signs},
        homework_title=homework.title,
        homework_fields=plan.homework | {"due_in": "week"},
    )
    return render_page("assignments/plan.html", view=view)


@pages.post("/plans/<slug>")
def make_worksheet(slug: str) -> Response:
    plan = or_404(lesson_plans().get(slug))
    class_id = or_404(sent_number("class"))
    recipe = replace(ready_made(plan.worksheet), signs=plan.signs)
    job_id = build_draft(current_visitor(), class_id, recipe, _(plan.title), for_paper=True)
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
