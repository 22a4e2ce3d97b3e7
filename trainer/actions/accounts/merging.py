"""Bringing one learner's work into another's, and undoing that."""

from trainer.access.ownership import NotFound, or_404, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import keep_in_browser, owner_of_code, switch_login
from trainer.actions.learn.recording import mark_lesson_if_done, rebuild_ratings
from trainer.actions.once import acts_once
from trainer.learning.history import StoredWork
from trainer.learning.places import LessonPlace
from trainer.queries.accounts.accounts import guest_to_bring
from trainer.queries.classes.classes import own_classes
from trainer.school.people import Learner
from trainer.store import events
from trainer.store.accounts import learners, merges
from trainer.store.connection import Db
from trainer.store.learn import lessons, stars, works
from trainer.text.errors import InputError
from trainer.text.translation import _


def _precedence(work: StoredWork, owner_id: int) -> tuple[bool, bool, int]:
    """Rank pieces of work at one place. The finished one counts; then the owner's own; then the earlier."""
    is_finished = work.progress.outcome is not None
    is_owners = work.learner_id == owner_id
    return is_finished, is_owners, -work.id


def merge(db: Db, source: Learner, target: Learner, now: float) -> None:
    """Move all of one learner's work to another, in the caller's transaction.

    Where both did the same puzzle, one piece of work counts and both stay in the history.
    """
    _supersede_doubles(db, source, target)
    stars.recall_debt(db, source.id, target.id)
    stars.recall_debt(db, target.id, source.id)
    merges.move(db, source.id, target.id, lessons.times_done(db, target.id), now)
    for slug, times in lessons.times_done(db, source.id).items():
        lessons.mark(db, target.id, slug, times)
    if source.name == target.name and source.class_id == target.class_id:
        learners.drop_needless_number(db, target.id)
    _refresh(db, source, target)


def _supersede_doubles(db: Db, source: Learner, target: Learner) -> None:
    for work in works.of_learner(db, source.id):
        rival = works.find(db, target.id, work.place)
        if rival and works.find(db, source.id, work.place) == work:
            lesser = min(work, rival, key=lambda candidate: _precedence(candidate, target.id))
            works.set_superseded(db, lesser.id, True)


def unmerge(db: Db, source: Learner, target: Learner, now: float) -> None:
    """Undo a merge. What was brought goes back, with any later answers to those same puzzles and games."""
    lessons_before = merges.move_back(db, source.id)
    lessons_now = lessons.times_done(db, target.id)
    for slug, times in lessons.times_done(db, source.id).items():
        if lessons_now.get(slug) == times:
            lessons.reset(db, target.id, slug, lessons_before.get(slug))
    _reinstate_work(db, source)
    _reinstate_work(db, target)
    learners.number_namesakes(db, source.id)
    stars.let_off_debt(db, source.id, target.id, now)
    stars.let_off_debt(db, target.id, source.id, now)
    _refresh(db, source, target)


def _reinstate_work(db: Db, learner: Learner) -> None:
    """Where all of a learner's work at a place is superseded, let the best of it count again."""
    own_works = works.of_learner(db, learner.id)
    best_first = sorted(own_works, key=lambda work: _precedence(work, learner.id), reverse=True)
    for work in best_first:
        if works.find(db, learner.id, work.place) is None:
            works.set_superseded(db, work.id, False)


def _refresh(db: Db, source: Learner, target: Learner) -> None:
    """Work out both learners' ratings and lessons again, and tell the pages that show their work."""
    events.announce(db, events.OWNERS_TOPIC)
    for learner in (source, target):
        rebuild_ratings(db, learner.id)
        places = {work.place for work in works.of_learner(db, learner.id)}
        for place in places:
            if isinstance(place, LessonPlace):
                mark_lesson_if_done(db, learner.id, place)
        for set_id in works.sets_begun_by(db, learner.id):
            events.announce(db, events.set_topic(set_id))
        if learner.class_id:
            events.announce(db, events.class_topic(learner.class_id))


def _two_accounts(db: Db, source: Learner, target: Learner) -> tuple[Learner, Learner]:
    """Read afresh who holds each learner's work. It is refused if that is the same account."""
    source = or_404(learners.account_of(db, source.id))
    target = or_404(learners.account_of(db, target.id))
    if source.id == target.id:
        raise InputError(_("These two codes already open the same work."))
    return source, target


def _merge_accounts(visitor: Visitor, source: Learner, target: Learner) -> None:
    """Merge two learners as they stand now that the write lock is held."""
    source, target = _two_accounts(visitor.db, source, target)
    merge(visitor.db, source, target, visitor.now)


def _only_their_teacher() -> InputError:
    return InputError(_("That is a pupil's card. Only their teacher can move its work."))


def check_own_merge(visitor: Visitor, own_code: str, other_code: str) -> Learner:
    """Return the guest whose work the other code would bring in.

    Both codes must be typed, since being logged in proves little on a shared computer.
    """
    if owner_of_code(visitor, own_code).account_id != visitor.learner_id:
        raise InputError(_("The first code is not the one that you are logged in with."))
    owner = owner_of_code(visitor, other_code)
    source, _target = _two_accounts(visitor.db, owner, or_404(visitor.learner))
    if source.class_id:
        raise _only_their_teacher()
    return source


@acts_once
def merge_into_own(visitor: Visitor, source: Learner) -> None:
    """Bring in the work of a guest whom `check_own_merge` has returned."""
    _merge_accounts(visitor, source, or_404(visitor.learner))


def check_teachers_merge(visitor: Visitor, pupil_id: int, code: str) -> Learner:
    """Return whose work a code would bring to a pupil. It must be a guest, or another of the teacher's own pupils."""
    pupil, _school_class = own_pupil(visitor, pupil_id)
    owner = owner_of_code(visitor, code)
    source, _target = _two_accounts(visitor.db, owner, pupil)
    own_class_ids = [school_class.id for school_class in own_classes(visitor)]
    if source.class_id and source.class_id not in own_class_ids:
        raise _only_their_teacher()
    return source


@acts_once
def merge_into_pupil(visitor: Visitor, pupil_id: int, source: Learner) -> None:
    """Bring a learner's work to one of the teacher's pupils. The caller has checked that she may move it."""
    pupil, _school_class = own_pupil(visitor, pupil_id)
    _merge_accounts(visitor, source, pupil)


def _merged_into(db: Db, source_id: int | None, target: Learner) -> Learner:
    """The learner with this id, who must have been merged into the target."""
    source = or_404(learners.by_id(db, or_404(source_id)))
    if source.merged_into != target.id:
        raise NotFound
    return source


@acts_once
def undo_own_merge(visitor: Visitor, source_id: int | None) -> None:
    """Give back the work that was brought to this learner from a guest."""
    target = or_404(visitor.learner)
    source = _merged_into(visitor.db, source_id, target)
    if source.class_id:
        raise _only_their_teacher()
    unmerge(visitor.db, source, target, visitor.now)
    if source.knows_no_code:
        keep_in_browser(visitor, source)


@acts_once
def undo_pupils_merge(visitor: Visitor, pupil_id: int, source_id: int | None) -> int:
    """Give back work that was brought to a pupil. Returns the id of the learner whose own it is again."""
    pupil, _school_class = own_pupil(visitor, pupil_id)
    source = _merged_into(visitor.db, source_id, pupil)
    unmerge(visitor.db, source, pupil, visitor.now)
    return source.id


@acts_once
def _bring_guest(visitor: Visitor, target: Learner) -> None:
    # Read again, as the guest's code may have been used meanwhile.
    visitor.read_login()
    if guest := guest_to_bring(visitor, target):
        _merge_accounts(visitor, guest, target)


def log_in_by_code(visitor: Visitor, owner: Learner, bring_guest: bool) -> None:
    """Log this browser in as a code's owner.

    A guest who was working here is merged into the owner with `bring_guest`, and otherwise stays within reach of this
    browser.
    """
    if bring_guest:
        _bring_guest(visitor, owner)
    elif guest := guest_to_bring(visitor, owner):
        keep_in_browser(visitor, guest)
    for learner_id in {owner.id, owner.account_id}:
        learners.change(visitor.db, learner_id, code_used=True)
    # The login is the code's own, so that undoing a merge takes this browser back with it.
    switch_login(visitor, owner.id)
