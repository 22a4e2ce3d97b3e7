"""Giving a set, changing it and withdrawing it."""

from dataclasses import replace

from trainer.access.ownership import NotFound, own_assignment, own_class, own_item, own_pupil, own_set
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.learning.marks import mark_so_far
from trainer.learning.progress import reopen
from trainer.queries.assignments.sets import expected_pupils, work_in_set
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignee, Assignment, SetSettings, State
from trainer.school.people import SchoolClass
from trainer.store import events
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.learn import attempts, works
from trainer.store.learn.attempts import AttemptAt
from trainer.text.errors import InputError
from trainer.text.translation import _


def announce_set(db: Db, set_id: int) -> None:
    """Tell the pages and caches that depend on an assignment that it has changed."""
    events.announce(db, events.set_topic(set_id))


def check_not_archived(school_class: SchoolClass) -> None:
    """Refuse to give work to an archived class."""
    if school_class.archived:
        raise InputError(_("This class is archived, so its pupils get no sets. Bring it back under Settings first."))


def check_not_past(due_at: float | None, now: float) -> None:
    """Refuse a due time that has passed."""
    if due_at and due_at < now:
        raise InputError(_("The due time is in the past."))


def note_sets_of_class(db: Db, class_id: int, pupil_id: int, since: float) -> None:
    """Note since when a pupil who joins or leaves a class has had each of its assignments."""
    for assignment in _given_to(db, class_id, pupil_id):
        assignments.note_given(db, assignment.id, pupil_id, since)


def note_leaving(db: Db, class_id: int, pupil_id: int, now: float) -> None:
    """Note that a pupil leaves a class, so that her marks in it stay as they are."""
    for assignment in _given_to(db, class_id, pupil_id):
        assignments.note_given(db, assignment.id, pupil_id, since=0)
        assignments.note_left(db, assignment.id, pupil_id, now)


def _given_to(db: Db, class_id: int, pupil_id: int) -> list[Assignment]:
    given = [assignment for assignment in assignments.of_class(db, class_id) if assignment.state is not State.DRAFT]
    assignees = assignments.assignees_of_each(db, [assignment.id for assignment in given])
    return [one for one in given if one.everyone or assignees[one.id].get(pupil_id, Assignee()).chosen]


@acts_once
def ensure_empty_draft(visitor: Visitor, class_id: int) -> int:
    """Return the id of an empty draft for a class, adding one if it has none."""
    school_class = own_class(visitor, class_id)
    if draft_id := assignments.empty_draft(visitor.db, school_class.id):
        return draft_id
    return assignments.add(visitor.db, school_class.id, str(_("Puzzle set")))


def save_set(visitor: Visitor, set_id: int, settings: SetSettings, give: bool) -> bool:
    """Save a set's settings in the caller's transaction. Returns whether a draft has now been given."""
    db = visitor.db
    assignment, school_class = own_set(visitor, set_id)
    is_draft = assignment.state is State.DRAFT
    gives_draft = give and is_draft
    chosen = []
    if not settings.everyone:
        chosen = [pupil.id for pupil in present_pupils(db, school_class.id) if pupil.id in settings.pupil_ids]

    if settings.opens_at and settings.due_at and settings.due_at <= settings.opens_at:
        raise InputError(_("The due time must come after the opening time."))
    if gives_draft or not is_draft:
        _check_fit_for_pupils(db, set_id, settings, chosen)
    if gives_draft:
        check_not_archived(school_class)

    had_it = _expected_ids(db, assignment)
    assignments.choose_pupils(db, set_id, chosen)
    columns = {name: value for name, value in vars(settings).items() if name != "pupil_ids"}
    if not assignment.is_check_up:
        columns["minutes"] = None
    if gives_draft:
        columns["state"] = State.GIVEN
        columns["first_given_at"] = visitor.now
    assignments.change(db, set_id, **columns)
    if not is_draft:
        has_it = _expected_ids(db, replace(assignment, everyone=settings.everyone))
        for pupil_id in had_it - has_it:
            assignments.note_given(db, set_id, pupil_id, since=0)
        for pupil_id in has_it - had_it:
            assignments.note_given(db, set_id, pupil_id, since=visitor.now)
    announce_set(db, set_id)
    return gives_draft


def _check_fit_for_pupils(db: Db, set_id: int, settings: SetSettings, chosen: list[int]) -> None:
    if not settings.everyone and not chosen:
        raise InputError(_("Tick at least one pupil, or give the set to the whole class."))
    if not assignments.item_ids(db, set_id):
        raise InputError(_("The set has no puzzles yet. Add some first."))


def _expected_ids(db: Db, assignment: Assignment) -> set[int]:
    return {pupil.id for pupil in expected_pupils(db, assignment)}


@acts_once
def remove_item(visitor: Visitor, set_id: int, item_id: int) -> None:
    """Take a puzzle out of a set. A set that has been given must keep at least one."""
    _item, assignment, _school_class = own_item(visitor, set_id, item_id)
    if assignment.state is not State.DRAFT and assignments.item_ids(visitor.db, set_id) == [item_id]:
        raise InputError(_("This is the set's last puzzle. Withdraw the set instead."))
    assignments.remove_item(visitor.db, item_id)
    announce_set(visitor.db, set_id)


@acts_once
def put_item_back(visitor: Visitor, set_id: int, item_id: int) -> None:
    """Return a removed puzzle to its place in a set."""
    item, assignment, _school_class = own_item(visitor, set_id, item_id)
    added_at = None
    if assignment.state is not State.DRAFT:
        # Pupils could not do it while it was out, so it counts as added now.
        added_at = visitor.now
    assignments.put_back(visitor.db, item, added_at)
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
    """Give one pupil a later due time for a set, or with None take it away."""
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
    """Let a pupil try a finished puzzle again. One that is still open is left as it is."""
    assignment, _school_class = own_set(visitor, set_id)
    work, pupil = work_in_set(visitor, assignment, work_id)
    if work.progress.outcome is None:
        return
    works.keep_mark_before(visitor.db, work.id, mark_so_far(work.progress))
    progress, attempt = reopen(work.progress)
    works.update(visitor.db, work.id, progress, visitor.when)
    at_step = AttemptAt("work_id", work.id, work.progress.steps)
    attempts.append(visitor.db, pupil.id, at_step, attempt, visitor.when, None)
    announce_set(visitor.db, set_id)
