"""Making a class from a list, and looking after it."""

from collections import Counter

from werkzeug import Response

from trainer.school.roster import names_from_lines, new_names, read_roster
from trainer.school.times import zone_names
from trainer.store import assignments, classes, learners, teachers
from trainer.store.classes import SchoolClass
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _, n_
from trainer.web.pages import GET_POST, field, name_field, page, posted, refusal_shown, see_other, text_or_file
from trainer.web.site import db
from trainer.web.teach.access import own_class, teacher_id, teachers_blueprint
from trainer.web.teach.printing import site_address
from trainer.web.visitor import visitor

pages = teachers_blueprint("classes")


@pages.route("/classes/new", methods=GET_POST)
@pages.route("/classes/<id:class_id>/pupils", methods=GET_POST)
def import_list(class_id: int | None = None) -> Response:
    """Three steps at one address: the form, the preview, and the confirmation."""
    group = None if class_id is None else own_class(class_id)
    with refusal_shown():
        if posted():
            name = group.name if group else name_field("name")
            if field("confirm"):
                return _enrol(group, name, names_from_lines(field("names")))
            names, same = read_roster(text_or_file()), group or classes.named(db(), teacher_id(), name)
            present = [pupil.name for pupil in learners.of_class(db(), same.id)] if same else []
            return page(
                "teach/import_preview.html",
                group=group,
                name=name,
                names=names,
                newcomers=new_names(present, names),
                unlisted=new_names(names, present),
                namesakes=[one for one, count in Counter(names).items() if count > 1],
            )
    if field("confirm"):
        return page("teach/import_preview.html", group=group, name=field("name"), names=[], newcomers=[])
    return page("teach/import.html", group=group)


def _enrol(group: SchoolClass | None, name: str, names: list[str]) -> Response:
    who = visitor()
    with db().writing():
        group = group or classes.named(db(), teacher_id(), name)
        class_id = group.id if group else classes.add(db(), teacher_id(), name, who.zone)
        added = classes.enrol(db(), class_id, names, who.now, only_new=not field("namesakes"))
    return see_other(f"/teach/classes/{class_id}", n_("Added {n} pupil.", "Added {n} pupils.", added))


@pages.get("/classes/<id:class_id>")
def overview(class_id: int) -> Response:
    group = own_class(class_id)
    return page(
        "teach/class.html",
        group=group,
        pupils=learners.of_class(db(), class_id),
        archived=classes.archived_pupils(db(), class_id),
        last_seen=classes.last_seen(db(), class_id),
        sets=assignments.of_class(db(), class_id),
        audiences=assignments.audiences(db(), class_id),
        reachable=site_address()[1],
    )


@pages.route("/classes/<id:class_id>/settings", methods=GET_POST)
def settings(class_id: int) -> Response:
    group, boards = own_class(class_id), classes.boards(db(), teacher_id())
    url = f"/teach/classes/{class_id}"
    with refusal_shown():
        if posted() and field("archived"):
            classes.change(db(), class_id, archived=field("archived") == "yes")
            return see_other(url, _("Saved."))
        if posted() and field("colleague"):
            colleague = teachers.id_of(db(), field("colleague")[:1000])
            if colleague is None:
                raise InputError(_("No teacher has the user name “{name}”.", name=excerpt(field("colleague"))))
            classes.change(db(), class_id, teacher_id=colleague)
            return see_other("/teach", _("The class has been handed over."))
        if posted():
            if field("zone") not in (group.zone, *zone_names()):
                raise InputError(_("Choose a time zone from the list."))
            if field("board") not in ("", group.board, *(board["digits"] for board in boards)):
                raise InputError(_("Choose a board from the list."))
            classes.change(db(), class_id, name=name_field("name"), zone=field("zone"), board=field("board") or None)
            return see_other(url, _("Saved."))
    return page("teach/class_settings.html", group=group, boards=boards, zones=sorted({group.zone, *zone_names()}))
