"""One pupil: their work, their card, and moving, archiving or erasing them."""

from flask import abort
from werkzeug import Response

from trainer.learning.lessons import recurring
from trainer.learning.rating import points
from trainer.school.roster import MAX_PUPILS
from trainer.store import attempts, backups, classes, learners, progress
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.pages import GET_POST, field, name_field, number, page, posted, refusal_shown, see_other
from trainer.web.site import db
from trainer.web.teach.access import own_class, own_pupil, teacher_id, teachers_blueprint
from trainer.web.teach.showing import work_page

pages = teachers_blueprint("pupils")
_PAGE = 30


@pages.route("/pupils/<id:pupil_id>", methods=GET_POST)
def pupil_page(pupil_id: int) -> Response:
    pupil, group = own_pupil(pupil_id)
    with refusal_shown():
        if posted():
            if field("archived"):
                learners.change(db(), pupil_id, archived=field("archived") == "yes")
            else:
                target = own_class(number("class"))
                if target != group and len(learners.of_class(db(), target.id)) >= MAX_PUPILS:
                    raise InputError(_("A class may have at most {limit} pupils.", limit=MAX_PUPILS))
                learners.change(db(), pupil_id, name=name_field("name"), class_id=target.id)
            return see_other(f"/teach/pupils/{pupil_id}", _("Saved."))
    history = progress.history(db(), pupil_id, number("before"), _PAGE + 1)
    return page(
        "teach/pupil.html",
        pupil=pupil,
        group=group,
        archived=pupil_id in classes.archived_pupils(db(), group.id),
        classes=classes.of_teacher(db(), teacher_id()),
        rating=points(pupil.rating.skill),
        slips=recurring(progress.slips(db(), pupil_id)),
        history=history[:_PAGE],
        more=len(history) > _PAGE,
    )


@pages.get("/pupils/<id:pupil_id>/work/<id:work_id>")
def work(pupil_id: int, work_id: int) -> Response:
    (pupil, group), stored = own_pupil(pupil_id), attempts.work_by_id(db(), work_id)
    if stored is None or stored.learner_id != pupil_id:
        abort(404)
    return work_page(stored, pupil, group, f"/teach/pupils/{pupil_id}", pupil.listed_name)


@pages.post("/pupils/<id:pupil_id>/card")
def replace_card(pupil_id: int) -> Response:
    _pupil, group = own_pupil(pupil_id)
    learners.replace_code(db(), pupil_id)
    news = _("Here is the new card. The old one no longer works.")
    return see_other(f"/teach/classes/{group.id}/cards?pupil={pupil_id}", news)


@pages.route("/pupils/<id:pupil_id>/erase", methods=GET_POST)
def erase(pupil_id: int) -> Response:
    pupil, group = own_pupil(pupil_id)
    with refusal_shown():
        if posted():
            if not field("sure"):
                raise InputError(_("Tick the box to confirm. Nothing has been erased."))
            learners.erase(db(), pupil_id)
            return see_other(f"/teach/classes/{group.id}", _("The pupil's data has been erased."))
    return page("teach/erase.html", pupil=pupil, group=group, days=backups.KEEP_DAYS)
