"""One pupil: their work, their card, and moving, archiving or erasing them."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.actions.accounts.erasing import BACKUP_DAYS, erase_pupil
from trainer.actions.classes import pupils
from trainer.learning.history import StoredWork
from trainer.queries.accounts.accounts import merges_into
from trainer.queries.assignments.sets import projector_ticket
from trainer.queries.classes.classes import own_classes
from trainer.queries.classes.pupils import pupils_work
from trainer.queries.learn.progress import attempts_at
from trainer.school.people import Learner, SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.classes.forms import EraseForm, PupilForm
from trainer.web.classes.pupil_view import pupil_view
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import erased_news, render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, site

pages = teachers_blueprint("pupils")


@pages.get("/pupils/<id:pupil_id>")
def show(pupil_id: int) -> Response:
    return _pupil_page(pupil_id)


@pages.post("/pupils/<id:pupil_id>")
def change(pupil_id: int) -> Response:
    visitor = current_visitor()
    form = PupilForm.sent()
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
    if form is None:
        form = PupilForm(data={"name": pupil.name, "school_class": school_class.id})
    return render_page(
        "classes/pupil.html",
        refusal,
        pupil=pupil,
        school_class=school_class,
        form=form.offering(own_classes(visitor)),
        merges=merges_into(visitor, pupil),
        view=pupil_view(visitor, pupil, school_class),
    )


@pages.get("/pupils/<id:pupil_id>/work/<id:work_id>")
def work(pupil_id: int, work_id: int) -> Response:
    visitor = current_visitor()
    pupil, school_class = own_pupil(visitor, pupil_id)
    stored = pupils_work(visitor, pupil, work_id)
    return work_page(
        stored, pupil, school_class, back_url=url_for(".show", pupil_id=pupil_id), back_name=pupil.listed_name
    )


def work_page(
    work: StoredWork,
    pupil: Learner,
    school_class: SchoolClass,
    back_url: str,
    back_name: str,
    reopen_url: str | None = None,
) -> Response:
    """The page of every attempt that a pupil made at one puzzle."""
    visitor = current_visitor()
    ticket = projector_ticket(visitor, work.progress.puzzle)
    return render_page(
        "classes/work.html",
        name=pupil.listed_name,
        school_class=school_class,
        work=work,
        attempts=attempts_at(visitor, work),
        back_url=back_url,
        reopen_url=reopen_url,
        back_name=back_name,
        projector_url=url_for("projector.by_ticket", ticket=ticket),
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
    about_backups = n_(
        "Automatic backups will hold the data for up to {n} more day on which the server runs.",
        "Automatic backups will hold the data for up to {n} more days on which the server runs.",
        BACKUP_DAYS,
    )
    return render_page(
        "classes/erase.html",
        refusal,
        pupil=pupil,
        school_class=school_class,
        form=EraseForm(),
        about_backups=about_backups,
    )
