"""A printed page for each pupil's parents."""

from flask import request
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.queries.markbook.markbook import markbook_of, terms_of
from trainer.queries.markbook.pupil_report import pupil_report
from trainer.text.translation import LANGUAGES, language
from trainer.web.drawing.cached import render_part
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import PeriodForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("reports")


@pages.get("/classes/<id:class_id>/reports")
def show(class_id: int) -> Response:
    visitor, only = current_visitor(), sent_number("pupil")
    school_class = own_class(visitor, class_id)
    period = PeriodForm.sent().period()
    book = markbook_of(visitor, school_class, period)
    pupils = [
        pupil
        for pupil in book.pupils
        if pupil.id == only or (only is None and pupil.class_id == school_class.id and not pupil.archived)
    ]
    reports = [pupil_report(visitor.db, pupil, book) for pupil in pupils]
    code = sent_text("language") if sent_text("language") in LANGUAGES else language.get()
    teachers_language = language.set(code)
    sheets = render_part("markbook/parent_sheets.html", school_class=school_class, reports=reports, today=visitor.today)
    language.reset(teachers_language)
    query = {name: request.args[name] for name in ("from", "to", "pupil") if request.args.get(name)}
    return render_page(
        "markbook/reports.html",
        school_class=school_class,
        sheets=sheets,
        code=code,
        query=query,
        terms=terms_of(visitor, school_class),
    )
