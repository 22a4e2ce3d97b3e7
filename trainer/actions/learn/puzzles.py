"""Answering a puzzle, taking a hint, or asking to be shown."""

from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.learn.recording import mark_lesson_if_done, record_attempt, update_ratings
from trainer.actions.once import StaleForm, acts_once, earlier_receipt
from trainer.learning.history import StoredWork
from trainer.learning.lessons import SAYS_KNOWS_POWERS, Lesson
from trainer.learning.marks import mark_so_far
from trainer.learning.path_progress import PLACED
from trainer.learning.places import DailyPlace, LessonPlace, LivePlace, PathPlace, Place, RecallPlace, SetPlace
from trainer.learning.progress import Action, Attempt, PuzzleProgress, apply_attempt
from trainer.learning.recall import PLACEMENT
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.homework import is_over_for
from trainer.queries.learn.facts import knowledge_of
from trainer.queries.learn.puzzles import CurrentWork, PuzzleContext, Stamp, current_work
from trainer.queries.learn.recall import placement_of
from trainer.store import events
from trainer.store.learn import lessons, path, works
from trainer.store.learn.attempts import AttemptAt

# A cookie has little room.
_MOST_WAITING_HINTS = 10
# The most time that a page may say went on its animation and on reading aloud.
_MOST_MILLIS_HELD = 4000


def submit_attempt(
    visitor: Visitor, context: PuzzleContext, signed_stamp: str, action: Action, given: Answer, millis_held: int = 0
) -> None:
    """Grade an attempt and put it on disk. Only a new guest's hint is not: it waits in their cookie."""
    before = current_work(visitor, context)
    stamp = Stamp.read(visitor.signer, before.key, signed_stamp)
    if stamp is None:
        raise StaleForm(given)
    if stamp.step != before.progress.steps or not before.progress.takes_answers:
        repeated_hint = action is Action.HINT and before.work_id is None
        if repeated_hint or earlier_receipt(visitor):
            return
        raise StaleForm(given)
    # Grading can take a search, so it is done before the write lock is taken.
    progress, attempt = apply_attempt(before.progress, action, given, context.limits, knowledge_of(visitor))
    if action is Action.HINT and not visitor.learner and not progress.coaching:
        visitor.cookie["hints"] = [*visitor.cookie.get("hints", []), before.key][-_MOST_WAITING_HINTS:]
        return
    millis = round(visitor.now * 1000) - stamp.shown_at_millis
    if millis > 0:
        millis = max(0, millis - min(millis_held, _MOST_MILLIS_HELD))
    save_attempt(visitor, context.place, before, progress, attempt, millis)


@acts_once
def save_attempt(
    visitor: Visitor, place: Place, before: CurrentWork, progress: PuzzleProgress, attempt: Attempt, millis: int
) -> int:
    """Store a graded attempt with all that follows from it, and return the id of its work."""
    work_id = _save_work(visitor, place, before, progress, attempt)
    if isinstance(place, SetPlace) and is_over_for(visitor, place.assignment_id):
        # An answer from a page that was left open is kept, but not in the mark.
        works.keep_mark_at_close(visitor.db, work_id, mark_so_far(before.progress))
    for hinted, hint in before.waiting_hints:
        record_attempt(visitor, AttemptAt("work_id", work_id, hinted.steps - 1), hint)
    attempt_id = record_attempt(visitor, AttemptAt("work_id", work_id, progress.steps - 1), attempt, millis)
    if progress.outcome and not before.progress.outcome:
        _after_finishing(visitor, StoredWork(work_id, visitor.learner_id, place, progress), attempt_id)
    if isinstance(place, SetPlace):
        events.announce(visitor.db, events.set_topic(place.assignment_id))
    if isinstance(place, LivePlace):
        events.announce(visitor.db, events.activity_topic(place.activity_id))
    return work_id


def _save_work(visitor: Visitor, place: Place, before: CurrentWork, progress: PuzzleProgress, attempt: Attempt) -> int:
    db = visitor.db
    learner_id = ensure_learner(visitor)
    latest = works.find(db, learner_id, place)
    if latest is None:
        return works.add(db, learner_id, place, progress, visitor.when)
    # Another device may have answered while this attempt was being graded.
    if latest.id != before.work_id or latest.progress.steps != before.progress.steps:
        raise StaleForm(attempt.answer)
    if before.progress.outcome:
        works.update_coaching(db, latest.id, progress)
    else:
        works.update(db, latest.id, progress, visitor.when)
    return latest.id


def _after_finishing(visitor: Visitor, work: StoredWork, attempt_id: int) -> None:
    db = visitor.db
    progress = work.progress
    if work.place.source.is_rated and kind_of(progress.puzzle).is_rated and not progress.reopened:
        update_ratings(db, work, attempt_id, progress.score or 0)
        visitor.read_login()
    if isinstance(work.place, LessonPlace):
        mark_lesson_if_done(db, work.learner_id, work.place)
    if isinstance(work.place, PathPlace):
        for slug in path.progress(db, work.learner_id).lessons_covered():
            lessons.mark(db, work.learner_id, slug, 1)
    if isinstance(work.place, RecallPlace) and work.place.recall_run == PLACEMENT:
        placement = placement_of(visitor)
        if placement.next_sum is None:
            lessons.mark(db, work.learner_id, PLACED, placement.stages_passed + 1)
    if isinstance(work.place, DailyPlace):
        events.announce(db, events.dailies_topic(work.learner_id))


@acts_once
def _save_skip(visitor: Visitor, slugs: list[str]) -> None:
    for slug in slugs:
        lessons.mark(visitor.db, visitor.learner_id, slug, 0)


def skip_lesson(visitor: Visitor, lesson: Lesson, says_knows_powers: bool) -> None:
    """Note that a lesson was skipped. For someone who has not answered yet, the cookie keeps that."""
    slugs = [lesson.slug]
    if says_knows_powers:
        slugs.append(SAYS_KNOWS_POWERS)
    if visitor.learner:
        _save_skip(visitor, slugs)
    else:
        visitor.cookie["skipped"] = sorted({*slugs, *visitor.cookie.get("skipped", ())})
