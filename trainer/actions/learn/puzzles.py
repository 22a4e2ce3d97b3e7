"""Answering a puzzle, taking a hint, or asking to be shown."""

from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.learn.recording import mark_lesson_if_done, record_attempt, update_ratings
from trainer.actions.once import StaleForm, acts_once, earlier_receipt
from trainer.learning.history import StoredWork
from trainer.learning.lessons import SAYS_KNOWS_POWERS, Lesson
from trainer.learning.places import DailyPlace, LessonPlace, LivePlace, PathPlace, Place, SetPlace
from trainer.learning.progress import Action, Attempt, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import kind_of
from trainer.queries.learn.puzzles import CurrentWork, PuzzleContext, Stamp, current_work
from trainer.store import events
from trainer.store.learn import lessons, path, works
from trainer.store.learn.attempts import AttemptAt

# A cookie has little room.
_MOST_WAITING_HINTS = 10


def submit_attempt(visitor: Visitor, context: PuzzleContext, signed_stamp: str, action: Action, given: Answer) -> None:
    """When this returns, the attempt is on disk. Only a new guest's hint is not: it waits in their cookie."""
    before = current_work(visitor, context)
    stamp = Stamp.read(visitor.signer, before.key, signed_stamp)
    if stamp is None:
        raise StaleForm(given)
    if stamp.step != before.progress.steps or before.progress.outcome:
        repeated_hint = action is Action.HINT and before.work_id is None
        if repeated_hint or earlier_receipt(visitor):
            return
        raise StaleForm(given)
    # Grading can take a search, so it is done before the write lock is taken.
    progress, attempt = apply_attempt(before.progress, action, given, context.limits)
    if action is Action.HINT and not visitor.learner:
        visitor.cookie["hints"] = [*visitor.cookie.get("hints", []), before.key][-_MOST_WAITING_HINTS:]
        return
    _save(visitor, context.place, before, progress, attempt, round(visitor.now * 1000) - stamp.shown_at_millis)


@acts_once
def _save(
    visitor: Visitor, place: Place, before: CurrentWork, progress: PuzzleProgress, attempt: Attempt, millis: int
) -> None:
    db, learner_id = visitor.db, ensure_learner(visitor)
    # Another device may have answered while this attempt was being graded.
    latest = works.find(db, learner_id, place)
    if latest is None:
        work_id = works.add(db, learner_id, place, progress, visitor.when)
    elif latest.id == before.work_id and latest.progress.steps == before.progress.steps:
        work_id = latest.id
        works.update(db, work_id, progress, visitor.when)
    else:
        raise StaleForm(attempt.answer)
    for hinted, hint in before.waiting_hints:
        record_attempt(visitor, AttemptAt("work_id", work_id, hinted.steps - 1), hint)
    attempt_id = record_attempt(visitor, AttemptAt("work_id", work_id, progress.steps - 1), attempt, millis)
    if progress.outcome and place.source.is_rated and kind_of(progress.puzzle).is_rated and not progress.reopened:
        update_ratings(db, StoredWork(work_id, learner_id, place, progress), attempt_id, progress.score or 0)
        visitor.read_login()
    if progress.outcome and isinstance(place, LessonPlace):
        mark_lesson_if_done(db, learner_id, place)
    if progress.outcome and isinstance(place, PathPlace):
        for slug in path.progress(db, learner_id).lessons_covered():
            lessons.mark(db, learner_id, slug, 1)
    if progress.outcome and isinstance(place, DailyPlace):
        events.announce(db, events.dailies_topic(learner_id))
    if isinstance(place, SetPlace):
        events.announce(db, events.set_topic(place.assignment_id))
    if isinstance(place, LivePlace):
        events.announce(db, events.activity_topic(place.activity_id))


@acts_once
def _save_skip(visitor: Visitor, slugs: list[str]) -> None:
    for slug in slugs:
        lessons.mark(visitor.db, visitor.learner_id, slug, 0)


def skip_lesson(visitor: Visitor, lesson: Lesson, says_knows_powers: bool) -> None:
    slugs = [lesson.slug, SAYS_KNOWS_POWERS] if says_knows_powers else [lesson.slug]
    if visitor.learner:
        _save_skip(visitor, slugs)
    else:
        visitor.cookie["skipped"] = sorted({*slugs, *visitor.cookie.get("skipped", ())})
