"""Giving a set, changing it and withdrawing it."""

from dataclasses import replace

from trainer.access.ownership import NotFound, own_assignment, own_class, own_item, own_pupil, own_set
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.learning.progress import reopen
from trainer.queries.assignments.sets import expected_pupils, work_in_set
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignee, SetSettings, State
from trainer.school.people import SchoolClass
from trainer.store import events
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.learn import attempts, works
from trainer.store.learn.attempts import AttemptAt
from trainer.text.errors import InputError
from trainer.text.translation import _


def announce_set(db: Db, set_id: int) -> None:
    events.announce(db, events.set_topic(set_id))


def check_not_archived(school_class: SchoolClass) -> None:
    if school_class.archived:
        raise InputError(_("This class is archived, so its pupils get no sets. Bring it back under Settings first."))


def check_not_past(due_at: float | None, now: float) -> None:
    if due_at and due_at < now:
        raise InputError(_("The due time is in the past."))


def note_sets_of_class(db: Db, class_id: int, pupil_id: int, since: float) -> None:
    """For a pupil who joins or leaves a class: since when they have had each of its sets."""
    for assignment in assignments.of_class(db, class_id):
        chosen = (
            assignments.assignees(db, assignment.id).get(pupil_id, Assignee()).chosen
            if not assignment.everyone
            else True
        )
        if assignment.state is not State.DRAFT and chosen:
            assignments.note_given(db, assignment.id, pupil_id, since)


@acts_once
def ensure_empty_draft(visitor: Visitor, class_id: int) -> int:
    school_class = own_class(visitor, class_id)
    return assignments.empty_draft(visitor.db, school_class.id) or assignments.add(
        visitor.db, school_class.id, str(_("Puzzle set"))
    )


def save_set(visitor: Visitor, set_id: int, settings: SetSettings, give: bool) -> bool:
    """In the caller's transaction. Returns whether a draft has now been given."""
    db, (assignment, school_class) = visitor.db, own_set(visitor, set_id)
    is_draft = assignment.state is State.DRAFT
    state = State.GIVEN if give and is_draft else assignment.state
    chosen = [pupil.id for pupil in present_pupils(db, school_class.id) if pupil.id in settings.pupil_ids]
    if settings.opens_at and settings.due_at and settings.due_at <= settings.opens_at:
        raise InputError(_("The due time must come after the opening time."))
    if state is not State.DRAFT and not settings.everyone and not chosen:
        raise InputError(_("Tick at least one pupil, or give the set to the whole class."))
    if state is not State.DRAFT and not assignments.item_ids(db, set_id):
        raise InputError(_("The set has no puzzles yet. Add some first."))
    if give and is_draft:
        check_not_archived(school_class)
    had_it = {pupil.id for pupil in expected_pupils(db, assignment)}
    assignments.choose_pupils(db, set_id, [] if settings.everyone else chosen)
    columns = {name: value for name, value in vars(settings).items() if name != "pupil_ids"}
    if give and is_draft:
        columns["first_given_at"] = visitor.now
    assignments.change(db, set_id, state=state, **columns)
    if not is_draft:
        has_it = {pupil.id for pupil in expected_pupils(db, replace(assignment, everyone=settings.everyone))}
        for pupil_id in had_it ^ has_it:
            assignments.note_given(db, set_id, pupil_id, since=0 if pupil_id in had_it else visitor.now)
    announce_set(db, set_id)
    return give and is_draft


@acts_once
def remove_item(visitor: Visitor, set_id: int, item_id: int) -> None:
    _item, assignment, _group = own_item(visitor, set_id, item_id)
    if assignment.state is not State.DRAFT and assignments.item_ids(visitor.db, set_id) == [item_id]:
        raise InputError(_("This is the set's last puzzle. Withdraw the set instead."))
    assignments.remove_item(visitor.db, item_id)
    announce_set(visitor.db, set_id)


@acts_once
def put_item_back(visitor: Visitor, set_id: int, item_id: int) -> None:
    item, assignment, _group = own_item(visitor, set_id, item_id)
    # Pupils could not do it while it was out, so it counts as added now.
    assignments.put_back(visitor.db, item, None if assignment.state is State.DRAFT else visitor.now)
    announce_set(visitor.db, set_id)


@acts_once
def change_set_state(visitor: Visitor, set_id: int, wanted: str) -> int | None:
    """Withdraw a set, give it again, or discard a draft. For a draft, returns the id of its class."""
    assignment, school_class = own_assignment(visitor, set_id)
    if assignment.state is State.DRAFT:
        if wanted == "discarded":
            assignments.discard_draft(visitor.db, set_id)
        return school_class.id
    if wanted not in (State.GIVEN, State.WITHDRAWN):
        raise InputError(_("The server did not understand that. Go back, reload the page and try again."))
    if wanted == State.GIVEN:
        check_not_archived(school_class)
    assignments.change(visitor.db, set_id, state=wanted)
    announce_set(visitor.db, set_id)
    return None


@acts_once
def give_more_time(visitor: Visitor, set_id: int, pupil_id: int | None, due_at: float | None) -> None:
    assignment, school_class = own_set(visitor, set_id)
    pupil, pupils_class = own_pupil(visitor, pupil_id)
    if pupils_class != school_class:
        raise NotFound
    if due_at and due_at <= (assignment.due_at or 0):
        raise InputError(_("Choose a time after the class's own due time."))
    assignments.give_more_time(visitor.db, set_id, pupil.id, due_at)
    announce_set(visitor.db, set_id)


@acts_once
def reopen_work(visitor: Visitor, set_id: int, work_id: int) -> None:
    assignment, _group = own_set(visitor, set_id)
    work, pupil = work_in_set(visitor, assignment, work_id)
    if work.progress.outcome is None:
        return
    progress, attempt = reopen(work.progress)
    works.update(visitor.db, work.id, progress, visitor.when)
    attempts.append(
        visitor.db, pupil.id, AttemptAt("work_id", work.id, work.progress.steps), attempt, visitor.when, None
    )
    announce_set(visitor.db, set_id)
