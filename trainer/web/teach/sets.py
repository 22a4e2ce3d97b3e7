"""Giving a set, changing it, withdrawing it and using it again."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from flask import abort, request
from werkzeug import Response

from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.school.assignment import Assignment, Item, State
from trainer.school.times import field_time, read_time
from trainer.store import assignments, classes
from trainer.store.classes import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.pages import GET_POST, field, is_htmx, name_field, number, page, posted, refusal_shown, see_other
from trainer.web.site import db, site
from trainer.web.teach.access import (
    own_class,
    own_item,
    own_set,
    present_pupils,
    teacher_id,
    teachers_blueprint,
)
from trainer.web.teach.builder import draft

pages = teachers_blueprint("sets")
_MOST_TRIES = 10
# The ways out of the form that save it first.
_NEXT_PAGE = re.compile(r"add|worksheet|key|(preview|projector)/[0-9]+")


@pages.route("/sets/<id:set_id>/edit", methods=GET_POST)
def edit(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    with refusal_shown():
        if posted():
            return _save(assignment, group)
    return _edit_page(assignment, group)


def _edit_page(assignment: Assignment, group: SchoolClass) -> Response:
    own_terms, items = assignments.assignees(db(), assignment.id), assignments.items(db(), assignment.id, True)
    return page(
        "teach/set.html",
        assignment=assignment,
        group=group,
        items=[item for item in items if not item.removed],
        removed=[item for item in items if item.removed and assignment.state is not State.DRAFT],
        pupils=present_pupils(group),
        chosen=[pupil_id for pupil_id, terms in own_terms.items() if terms["chosen"]],
        other_classes=[one for one in classes.of_teacher(db(), teacher_id()) if not one.archived],
        field_time=field_time,
    )


def _save(assignment: Assignment, group: SchoolClass) -> Response:
    opens_at, due_at = read_time(field("opens"), group.zone), read_time(field("due"), group.zone)
    tries, hints, everyone = number("tries"), number("hints"), field("who") != "chosen"
    ticked = set(request.form.getlist("pupil"))
    chosen = [pupil.id for pupil in present_pupils(group) if str(pupil.id) in ticked]
    give = assignment.state is State.DRAFT and not (field("keep") or field("then"))
    if opens_at and due_at and due_at <= opens_at:
        raise InputError(_("The due time must come after the opening time."))
    if (tries is not None and not 1 <= tries <= _MOST_TRIES) or (hints or 0) > _MOST_TRIES:
        raise InputError(_("Choose the tries and the hints from the lists."))
    if not everyone and not chosen and (give or assignment.state is not State.DRAFT):
        raise InputError(_("Tick at least one pupil, or give the set to the whole class."))
    if give and not assignments.item_ids(db(), assignment.id):
        raise InputError(_("The set has no puzzles yet. Add some first."))
    with db().writing():
        assignments.choose_pupils(db(), assignment.id, [] if everyone else chosen)
        assignments.change(
            db(),
            assignment.id,
            title=name_field("title"),
            state=State.GIVEN if give else assignment.state,
            everyone=everyone,
            variants=field("variants") == "yes",
            tries=tries,
            hints=hints,
            opens_at=opens_at,
            due_at=due_at,
        )
    if _NEXT_PAGE.fullmatch(field("then")):
        return see_other(f"/teach/sets/{assignment.id}/{field('then')}")
    return see_other(f"/teach/sets/{assignment.id}", _("The set has been given.") if give else _("Saved."))


def _another(item: Item, packs: PuzzlePacks, seen: set[str]) -> Puzzle:
    focus = item.focus or Focus(powers=item.puzzle.needs_power)
    return fresh(kind_of(item.puzzle), Random(), packs, item.puzzle.level, focus, seen)


@pages.post("/sets/<id:set_id>/items/<id:item_id>")
def change_item(set_id: int, item_id: int) -> Response:
    item, assignment, group = own_item(set_id, item_id)
    items, action = assignments.items(db(), set_id), field("action")
    if action == "swap":
        swapped = _another(item, site().packs(group.board), {str(one.puzzle.position) for one in items})
        with db().writing():
            if assignments.remove_item(db(), item_id):
                assignments.add_items(db(), set_id, [(swapped, item.focus)], item.place)
    elif action == "put-back":
        assignments.put_back(db(), item)
    elif action == "remove":
        if assignment.state is not State.DRAFT and [one.id for one in items] == [item_id]:
            raise InputError(_("This is the set's last puzzle. Withdraw the set instead."))
        assignments.remove_item(db(), item_id)
    # For htmx the list is swapped in place, so that terms half filled in beside it stay.
    return _edit_page(assignment, group) if is_htmx() else see_other(f"/teach/sets/{set_id}/edit")


@pages.post("/sets/<id:set_id>/state")
def change_state(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    if assignment.state is State.DRAFT:
        if field("state") == "discarded":
            assignments.discard_draft(db(), set_id)
        return see_other(f"/teach/classes/{group.id}")
    if field("state") not in (State.GIVEN, State.WITHDRAWN):
        abort(400)
    assignments.change(db(), set_id, state=field("state"))
    return see_other(f"/teach/sets/{set_id}")


@pages.post("/sets/<id:set_id>/copy")
def copy(set_id: int) -> Response:
    (assignment, _group), target = own_set(set_id), own_class(number("class"))
    packs, items = site().packs(target.board), assignments.items(db(), set_id)
    for at, item in enumerate(items):
        # A class with another board gets puzzles like these on its own board. A teacher's own position stays.
        if item.focus and item.puzzle.position.board != packs.board:
            with suppress(NoPuzzle):
                items[at] = replace(item, puzzle=_another(item, packs, set()))
    with db().writing():
        copy_id = draft(target, assignment.title, [(item.puzzle, item.focus) for item in items])
        assignments.change(db(), copy_id, variants=assignment.variants, tries=assignment.tries, hints=assignment.hints)
    return see_other(f"/teach/sets/{copy_id}/edit", _("Here is the copy. It has not been given yet."))
