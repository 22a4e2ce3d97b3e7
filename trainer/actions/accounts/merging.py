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
from trainer.store.learn import lessons, works
from trainer.text.errors import InputError
from trainer.text.translation import _


def _precedence(work: StoredWork, owner_id: int) -> tuple[bool, bool, int]:
    """Of two pieces of work at one place, the finished one counts; then the owner's own; then the earlier."""
    return work.progress.outcome is not None, work.learner_id == owner_id, -work.id


def merge(db: Db, source: Learner, target: Learner, now: float) -> None:
    """In the caller's transaction. Where both did the same puzzle, both pieces of work stay in the history."""
    for work in works.of_learner(db, source.id):
        rival = works.find(db, target.id, work.place)
        if rival and works.find(db, source.id, work.place) == work:
            works.set_superseded(db, min(work, rival, key=lambda one: _precedence(one, target.id)).id, True)
    merges.move(db, source.id, target.id, lessons.times_done(db, target.id), now)
    for slug, times in lessons.times_done(db, source.id).items():
        lessons.mark(db, target.id, slug, times)
    if (source.name, source.class_id) == (target.name, target.class_id):
        learners.drop_needless_number(db, target.id)
    _refresh(db, source, target)


def unmerge(db: Db, source: Learner, target: Learner) -> None:
    """What was brought goes back, with any later answers to those same puzzles and games."""
    before = merges.move_back(db, source.id)
    now_has = lessons.times_done(db, target.id)
    for slug, times in lessons.times_done(db, source.id).items():
        if now_has.get(slug) == times:
            lessons.reset(db, target.id, slug, before.get(slug))
    for learner in (source, target):
        for work in sorted(
            works.of_learner(db, learner.id), key=lambda one: _precedence(one, learner.id), reverse=True
        ):
            if works.find(db, learner.id, work.place) is None:
                works.set_superseded(db, work.id, False)
    learners.number_namesakes(db, source.id)
    _refresh(db, source, target)


def _refresh(db: Db, *both: Learner) -> None:
    events.announce(db, events.OWNERS_TOPIC)
    for learner in both:
        rebuild_ratings(db, learner.id)
        for place in {work.place for work in works.of_learner(db, learner.id)}:
            if isinstance(place, LessonPlace):
                mark_lesson_if_done(db, learner.id, place)
        for set_id in works.sets_begun_by(db, learner.id):
            events.announce(db, events.set_topic(set_id))
        if learner.class_id:
            events.announce(db, events.class_topic(learner.class_id))


def _fresh(db: Db, source: Learner, target: Learner) -> tuple[Learner, Learner]:
    """As they stand now that the write lock is held."""
    source, target = or_404(learners.account_of(db, source.id)), or_404(learners.account_of(db, target.id))
    if source.id == target.id:
        raise InputError(_("These two codes already open the same work."))
    return source, target


def check_own_merge(visitor: Visitor, own_code: str, other_code: str) -> Learner:
    """Both codes must be typed, since being logged in proves little on a shared computer. Returns the other's owner."""
    if owner_of_code(visitor, own_code).account_id != visitor.learner_id:
        raise InputError(_("The first code is not the one that you are logged in with."))
    source, _target = _fresh(visitor.db, owner_of_code(visitor, other_code), or_404(visitor.learner))
    if source.class_id:
        raise InputError(_("That is a pupil's card. Only their teacher can move its work."))
    return source


@acts_once
def merge_into_own(visitor: Visitor, source: Learner) -> None:
    merge(visitor.db, *_fresh(visitor.db, source, or_404(visitor.learner)), visitor.now)


def check_teachers_merge(visitor: Visitor, pupil_id: int, code: str) -> Learner:
    """The owner of the code: a guest, or another of the teacher's own pupils."""
    pupil, _group = own_pupil(visitor, pupil_id)
    source, _target = _fresh(visitor.db, owner_of_code(visitor, code), pupil)
    if source.class_id and source.class_id not in [school_class.id for school_class in own_classes(visitor)]:
        raise InputError(_("That is a pupil's card. Only their teacher can move its work."))
    return source


@acts_once
def merge_into_pupil(visitor: Visitor, pupil_id: int, source: Learner) -> None:
    pupil, _group = own_pupil(visitor, pupil_id)
    merge(visitor.db, *_fresh(visitor.db, source, pupil), visitor.now)


def _merged_into(db: Db, source_id: int | None, target: Learner) -> Learner:
    source = or_404(learners.by_id(db, or_404(source_id)))
    if source.merged_into != target.id:
        raise NotFound
    return source


@acts_once
def undo_own_merge(visitor: Visitor, source_id: int | None) -> None:
    target = or_404(visitor.learner)
    source = _merged_into(visitor.db, source_id, target)
    if source.class_id:
        raise InputError(_("That is a pupil's card. Only their teacher can move its work."))
    unmerge(visitor.db, source, target)
    if source.knows_no_code:
        keep_in_browser(visitor, source)


@acts_once
def undo_pupils_merge(visitor: Visitor, pupil_id: int, source_id: int | None) -> int:
    """Returns the id of the learner whose work is their own again."""
    pupil, _group = own_pupil(visitor, pupil_id)
    source = _merged_into(visitor.db, source_id, pupil)
    unmerge(visitor.db, source, pupil)
    return source.id


@acts_once
def _bring_guest(visitor: Visitor, target: Learner) -> None:
    # Read again, as the guest's code may have been used meanwhile.
    visitor.read_login()
    if guest := guest_to_bring(visitor, target):
        merge(visitor.db, *_fresh(visitor.db, guest, target), visitor.now)


def log_in_by_code(visitor: Visitor, owner: Learner, bring_guest: bool) -> None:
    """A guest who is not brought along stays within reach of this browser."""
    if bring_guest:
        _bring_guest(visitor, owner)
    elif guest := guest_to_bring(visitor, owner):
        keep_in_browser(visitor, guest)
    for learner_id in {owner.id, owner.account_id}:
        learners.change(visitor.db, learner_id, code_used=True)
    # The login is the code's own, so that undoing a merge takes this browser back with it.
    switch_login(visitor, owner.id)
