"""A printed page for each pupil's parents."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request, url_for
from markupsafe import Markup
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.queries.markbook.markbook import Markbook, markbook_of, terms_of
from trainer.queries.markbook.pupil_report import pupil_reports
from trainer.school.people import Learner, SchoolClass
from trainer.text.translation import LANGUAGES, language, speaking
from trainer.web.drawing.cached import render_part
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import PeriodForm
from trainer.web.markbook.markbook_view import TermLink
from trainer.web.markbook.report_view import ReportView
from trainer.web.site import current_visitor

pages = teachers_blueprint("reports")


@dataclass(frozen=True, kw_only=True)
class ReportsView:
    """The sheets, and links to them in the other language, for each term, and for the whole class."""

    sheets: Markup
    other_language: str
    other_language_link: TermLink
    terms: list[TermLink]
    whole_class_url: str


@pages.get("/classes/<id:class_id>/reports")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    book = markbook_of(visitor, school_class, PeriodForm.sent().period())
    reports = pupil_reports(visitor, class_id, _pupils_asked_for(book, school_class), book)
    code = language.get()
    if sent_text("language") in LANGUAGES:
        code = sent_text("language")
    with speaking(code):
        views = [ReportView(report, school_class.scale) for report in reports]
        sheets = render_part("markbook/parent_sheets.html", school_class=school_class, views=views, today=visitor.today)
    view = _reports_view(school_class, sheets, code)
    return render_page("markbook/reports.html", school_class=school_class, view=view)


def _pupils_asked_for(book: Markbook, school_class: SchoolClass) -> list[Learner]:
    in_class = [pupil for pupil in book.pupils if pupil.class_id == school_class.id]
    if only_id := sent_number("pupil"):
        return [pupil for pupil in in_class if pupil.id == only_id]
    return [pupil for pupil in in_class if not pupil.archived]


def _reports_view(school_class: SchoolClass, sheets: Markup, code: str) -> ReportsView:
    url = url_for("reports.show", class_id=school_class.id)
    choices = {name: request.args[name] for name in ("from", "to", "pupil") if request.args.get(name)}
    other_code = next(other for other in LANGUAGES if other != code)
    terms = []
    for term in terms_of(current_visitor(), school_class):
        query = choices | {"language": code, "from": term.first_day, "to": term.last_day}
        terms.append(TermLink(term.name, f"{url}?{urlencode(query)}"))
    whole_class_url = ""
    if "pupil" in choices:
        whole_class_url = f"{url}?language={code}"
    return ReportsView(
        sheets=sheets,
        other_language=other_code,
        other_language_link=TermLink(LANGUAGES[other_code], f"{url}?{urlencode(choices | {'language': other_code})}"),
        terms=terms,
        whole_class_url=whole_class_url,
    )
