"""Keeping an attempt, and all that follows from it. Puzzles, quick rounds and games all come through here."""

from trainer.access.visitor import Visitor
from trainer.arithmetic.memory import Try
from trainer.arithmetic.patterns import followed_as
from trainer.learning.history import StoredWork
from trainer.learning.lessons import course
from trainer.learning.marks import Marks
from trainer.learning.places import LessonPlace
from trainer.learning.progress import Attempt
from trainer.learning.rating import Rating, rate
from trainer.puzzles.kind import FactEvidence
from trainer.puzzles.kinds import kind_of
from trainer.store.connection import Db
from trainer.store.learn import attempts, lessons, mastery, memories, ratings, works
from trainer.store.learn.attempts import AttemptAt


def record_attempt(visitor: Visitor, where: AttemptAt, attempt: Attempt, millis: int | None = None) -> int:
    """Store an attempt with what it shows of the learner's knowledge, and return its id."""
    if millis is not None and millis < 0:
        # The clock was put back meanwhile, so the time taken is not known.
        millis = None
    attempt_id = attempts.append(visitor.db, visitor.learner_id, where, attempt, visitor.when, millis)
    if evidence := attempt.grade.evidence:
        _update_mastery(visitor.db, visitor.learner_id, evidence.entry.key, evidence.known, attempt.aided, millis)
    if attempt.grade.stated:
        _update_memory(visitor, attempt.grade.stated, attempt.aided, millis)
    return attempt_id


def _update_memory(visitor: Visitor, stated: FactEvidence, aided: bool, millis: int | None) -> None:
    key = followed_as(stated.fact)
    if key is None:
        return
    answer = Try(stated.is_right, stated.is_recall, aided, visitor.today.toordinal(), visitor.now, millis)
    before = memories.find(visitor.db, visitor.learner_id, key)
    memories.save(visitor.db, visitor.learner_id, key, before.after(answer))


def _update_mastery(db: Db, learner_id: int, entry_key: str, known: bool, aided: bool, millis: int | None) -> None:
    puzzles_rated = ratings.of_learner(db, learner_id).rated
    before = mastery.find(db, learner_id, entry_key)
    mastery.save(db, learner_id, entry_key, before.after(known, aided, millis, puzzles_rated))


def update_ratings(db: Db, work: StoredWork, attempt_id: int, score: float, puzzle_too: bool = True) -> None:
    """Rate a learner and her puzzle, after the attempt that first finished it."""
    puzzle = work.progress.puzzle
    rating, level, own = rate(
        ratings.of_learner(db, work.learner_id),
        kind_of(puzzle).difficulty(puzzle),
        ratings.level_adjustment(db, puzzle),
        ratings.own_adjustment(db, puzzle),
        score,
    )
    ratings.save(db, work.learner_id, rating)
    ratings.save_rated_work(db, work.id, attempt_id, score, rating)
    if puzzle_too:
        ratings.save_adjustments(db, puzzle, level, own)


def rebuild_ratings(db: Db, learner_id: int) -> None:
    """Work out a learner's memory, mastery and rating again from their attempts."""
    memories.rebuild(db, learner_id)
    mastery.clear(db, learner_id)
    ratings.save(db, learner_id, Rating())
    by_id = {work.id: work for work in works.of_learner(db, learner_id)}
    rated = ratings.rated_works(db, learner_id)
    for attempt in attempts.in_order(db, learner_id):
        if attempt["fact"]:
            _update_mastery(db, learner_id, attempt["fact"], attempt["known"], attempt["aided"], attempt["millis"])
        if attempt["id"] in rated:
            work_id, score = rated[attempt["id"]]
            update_ratings(db, by_id[work_id], attempt["id"], score, puzzle_too=False)


def mark_lesson_if_done(db: Db, learner_id: int, place: LessonPlace) -> None:
    """Count a round of a lesson as done if all its steps are finished."""
    begun = works.lesson_marks(db, learner_id, place.lesson, place.lesson_round)
    if not Marks.of(range(1, len(course()[place.lesson].steps) + 1), begun).first_open:
        lessons.mark(db, learner_id, place.lesson, place.lesson_round + 1)
