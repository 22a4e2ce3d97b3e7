"""Lesson plans, whose activity, homework and paper version each start with one button."""

from dataclasses import replace

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.assignments.building import build_draft
from trainer.queries.classes.classes import own_classes
from trainer.school.lesson_plans import lesson_plans
from trainer.school.recipes import ready_made
from trainer.text.translation import _
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import read_task
from trainer.web.site import current_visitor

pages = teachers_blueprint("plans")


@pages.get("/plans")
def contents() -> Response:
    return render_page("assignments/plans.html", plans=lesson_plans().values(), class_id=sent_number("class"))


@pages.get("/plans/<slug>")
def show(slug: str) -> Response:
    plan, wanted = or_404(lesson_plans().get(slug)), sent_number("class")
    classes = [school_class for school_class in own_classes(current_visitor()) if not school_class.archived]
    return render_page(
        "assignments/plan.html",
        plan=plan,
        homework=read_task(plan.homework["task"], plan.homework.get("days")).title,
        classes=classes,
        school_class=next(
            (school_class for school_class in classes if school_class.id == wanted), next(iter(classes), None)
        ),
    )


@pages.post("/plans/<slug>")
def make_worksheet(slug: str) -> Response:
    plan, class_id = or_404(lesson_plans().get(slug)), or_404(sent_number("class"))
    recipe = replace(ready_made(plan.worksheet), signs=plan.signs)
    job = wait_for(build_draft(current_visitor(), class_id, recipe, _(plan.title), for_paper=True))
    return reply_for(job, back=url_for(".show", slug=slug))
