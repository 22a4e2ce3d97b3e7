"""One pupil: their work, their card, and moving, archiving or erasing them."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.actions.accounts.erasing import BACKUP_DAYS, erase_pupil
from trainer.actions.classes import pupils
from trainer.learning.history import StoredWork
from trainer.queries.accounts.accounts import merges_into
from trainer.queries.assignments.sets import projector_ticket
from trainer.queries.classes.classes import own_classes, pupils_work
from trainer.queries.learn.progress import attempts_at, history_page
from trainer.queries.markbook.markbook import Period, markbook_of
from trainer.queries.markbook.pupil_report import marks_in_former_classes, pupil_report
from trainer.queries.play.games import past_games
from trainer.school.people import Learner, SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.classes.forms import EraseForm, PupilForm
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number, sent_text
from trainer.web.helpers.replies import erased_news, render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, site

pages = teachers_blueprint("pupils")
_PAGE = 30


@pages.get("/pupils/<id:pupil_id>")
def show(pupil_id: int) -> Response:
    return _pupil_page(pupil_id)


@pages.post("/pupils/<id:pupil_id>")
def change(pupil_id: int) -> Response:
    visitor, form = current_visitor(), PupilForm.sent()
    try:
        if sent_text("archived"):
            pupils.archive_pupil(visitor, pupil_id, sent_text("archived") == "yes")
        else:
            form.check()
            pupils.save_pupil(visitor, pupil_id, form.name.data, form.school_class.data)
    except InputError as refusal:
        return _pupil_page(pupil_id, form, refusal)
    return see_other(url_for(".show", pupil_id=pupil_id), _("Saved."))


def _pupil_page(pupil_id: int, form: PupilForm | None = None, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    pupil, school_class = own_pupil(visitor, pupil_id)
    form = form or PupilForm(data={"name": pupil.name, "school_class": school_class.id})
    form.school_class.options = [
        (one.id, _("{name} (archived)", name=one.name) if one.archived else one.name)
        for one in sorted(own_classes(visitor), key=lambda one: one.archived)
    ]
    return render_page(
        "classes/pupil.html",
        refusal,
        pupil=pupil,
        school_class=school_class,
        form=form,
        former=marks_in_former_classes(visitor, pupil),
        merges=merges_into(visitor, pupil),
        games=past_games(visitor.db, pupil, sent_number("skip") or 0),
        report=pupil_report(visitor.db, pupil, markbook_of(visitor, school_class, Period())),
        history=history_page(visitor.db, pupil.id, sent_number("before"), _PAGE),
    )


@pages.get("/pupils/<id:pupil_id>/work/<id:work_id>")
def work(pupil_id: int, work_id: int) -> Response:
    visitor = current_visitor()
    pupil, school_class = own_pupil(visitor, pupil_id)
    stored = pupils_work(visitor, pupil, work_id)
    return work_page(stored, pupil, school_class, url_for(".show", pupil_id=pupil_id), pupil.listed_name)


def work_page(
    work: StoredWork,
    pupil: Learner,
    school_class: SchoolClass,
    back_url: str,
    back_name: str,
    reopen_url: str | None = None,
) -> Response:
    """Every attempt that a pupil made at one puzzle."""
    visitor = current_visitor()
    return render_page(
        "classes/work.html",
        name=pupil.listed_name,
        school_class=school_class,
        work=work,
        attempts=attempts_at(visitor, work),
        back_url=back_url,
        reopen_url=reopen_url,
        back_name=back_name,
        projector=url_for("projector.by_ticket", ticket=projector_ticket(visitor, work.progress.puzzle)),
    )


@pages.post("/pupils/<id:pupil_id>/card")
def replace_card(pupil_id: int) -> Response:
    class_id = pupils.replace_card(current_visitor(), pupil_id)
    news = _("Here is the new card. The old one no longer works.")
    return see_other(url_for("printing.cards", class_id=class_id, pupil=pupil_id), news)


@pages.route("/pupils/<id:pupil_id>/erase", methods=GET_AND_POST)
def erase(pupil_id: int) -> Response:
    if not is_post():
        return _erase_page(pupil_id)
    try:
        class_id, all_gone = erase_pupil(current_visitor(), pupil_id, EraseForm.sent().sure.data)
    except InputError as refusal:
        return _erase_page(pupil_id, refusal)
    site().runners.wake()
    news = erased_news(_("The pupil's data has been erased."), all_gone)
    return see_other(url_for("classes.show", class_id=class_id), news)


def _erase_page(pupil_id: int, refusal: InputError | None = None) -> Response:
    pupil, school_class = own_pupil(current_visitor(), pupil_id)
    return render_page(
        "classes/erase.html", refusal, pupil=pupil, school_class=school_class, form=EraseForm(), days=BACKUP_DAYS
    )
