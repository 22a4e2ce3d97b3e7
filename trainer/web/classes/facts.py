"""Who knows what, one fact by name, a pupil's own sheet, and what a term changed."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound, own_class, own_pupil
from trainer.actions.assignments.building import give_practice_on_facts
from trainer.arithmetic.patterns import example_of, name_of
from trainer.arithmetic.topics import followed_in, topic_named, topics
from trainer.queries.classes.facts import class_facts, facts_table, pupils_on_fact
from trainer.queries.classes.term import term_report
from trainer.school.curricula import curriculum_for
from trainer.text.typed import whole_number
from trainer.web.classes.facts_view import facts_view
from trainer.web.classes.term_view import TermView
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import csv_download, render_page, xlsx_download
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.screen.teaching import whole_teaching
from trainer.web.site import current_visitor

pages = teachers_blueprint("facts")
_FACTS_ON_A_SHEET = 6


@pages.get("/classes/<id:class_id>/facts")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    return render_page("classes/facts.html", school_class=school_class, view=facts_view(visitor, school_class))


@pages.get("/classes/<id:class_id>/facts.<any(csv, xlsx):suffix>")
def export(class_id: int, suffix: str) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    keys = None
    if sent_text("topic"):
        keys = topic_named(sent_text("topic")).followed(school_class.tables_to)
    table = facts_table(class_facts(visitor, school_class, keys))
    file_name = f"{school_class.name} facts.{suffix}"
    if suffix == "csv":
        return csv_download(table, file_name)
    return xlsx_download({school_class.name: table}, file_name)


@pages.route("/classes/<id:class_id>/fact", methods=GET_AND_POST)
def one(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    key = sent_text("key")
    if key not in followed_in(topics().values()):
        raise NotFound
    if is_post():
        pupil_ids = sorted(map(whole_number, request.form.getlist("pupil")))
        job_id = give_practice_on_facts(visitor, class_id, [key], pupil_ids)
        return reply_for(wait_for(job_id), back=url_for(".one", class_id=class_id, key=key))
    return render_page(
        "classes/fact.html",
        school_class=school_class,
        name=name_of(key),
        rows=pupils_on_fact(visitor, school_class, key),
        teaching=whole_teaching(example_of(key)),
    )


@pages.get("/pupils/<id:pupil_id>/sheet")
def pupils_sheet(pupil_id: int) -> Response:
    visitor = current_visitor()
    pupil, school_class = own_pupil(visitor, pupil_id)
    knowledge = class_facts(visitor, school_class).knowledge.get(pupil)
    if knowledge is None:
        raise NotFound
    keys = knowledge.to_practise
    if sent_text("topic"):
        keys = [key for key in keys if key in topic_named(sent_text("topic")).followed()]
    facts = [(fact, whole_teaching(fact)) for fact in map(example_of, keys[:_FACTS_ON_A_SHEET])]
    return render_page("classes/weak_facts.html", school_class=school_class, pupil=pupil, facts=facts)


@pages.get("/classes/<id:class_id>/term")
def term(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    curriculum = curriculum_for(sent_text("curriculum"), school_class.curriculum)
    view = TermView(term_report(visitor, school_class), curriculum)
    return render_page("classes/term.html", school_class=school_class, view=view)
