"""Attempts, which are only ever appended, and the work, mastery and ratings that follow from them."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from trainer.learning.mastery import Mastery
from trainer.learning.progress import Attempt, Outcome, PuzzleProgress
from trainer.learning.rating import Rating, rate
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import kind_of
from trainer.store import puzzles
from trainer.store.connection import Db, Row

_COUNTS = ("steps", "mistakes", "sum_mistakes", "hints", "stage_hints", "stage_mistakes")
WORKS = "SELECT works.*, body FROM works JOIN puzzles ON puzzles.id = puzzle_id"


class Source(StrEnum):
    """Where a puzzle was met. With a slot, such as a date and a number, it names one piece of a learner's work."""

    DAILY = "daily"
    PRACTICE = "practice"
    # A failed puzzle again, or a moment from a game.
    REPLAY = "replay"
    LESSON = "lesson"
    SET = "set"

    @property
    def sql(self) -> str:
        # As a parameter it would make SQLite plan the query afresh each time, in case a partial index now fits.
        return f"source = '{self}'"


# Lessons tell the answer's idea first, and replays have been seen.
_RATED = (Source.DAILY, Source.PRACTICE, Source.SET)


@dataclass(frozen=True)
class When:
    """An instant, and the learner's date and time zone at it."""

    at: float
    day: str
    zone: str


@dataclass(frozen=True)
class StoredWork:
    id: int
    learner_id: int
    source: str
    slot: str
    work: PuzzleProgress


@dataclass(frozen=True)
class StoredAttempt:
    id: int
    at: float
    action: str
    answer: Answer
    verdict: str
    result: str
    hints: int
    feedback: Feedback


def stored_work(row: Row) -> StoredWork:
    outcome = Outcome(row["outcome"]) if row["outcome"] else None
    counts = {name: row[name] for name in _COUNTS}
    work = PuzzleProgress(puzzles.from_body(row["body"]), json.loads(row["stage"]), outcome=outcome, **counts)
    return StoredWork(row["id"], row["learner_id"], row["source"], row["slot"], work)


def stored_attempt(row: Row) -> StoredAttempt:
    answer, feedback = Answer(row["pick"], row["sum"]), Feedback.load(json.loads(row["feedback"]))
    return StoredAttempt(
        row["id"], row["at"], row["action"], answer, row["verdict"], row["cost"], row["hints"], feedback
    )


def find_work(db: Db, learner_id: int, source: Source, slot: str) -> StoredWork | None:
    row = db.one(f"{WORKS} WHERE learner_id = ? AND {source.sql} AND slot = ?", [learner_id, slot])
    return stored_work(row) if row else None


def work_by_id(db: Db, work_id: int) -> StoredWork | None:
    row = db.one(f"{WORKS} WHERE works.id = ?", [work_id])
    return stored_work(row) if row else None


def of_work(db: Db, work_id: int, from_step: int = 0) -> list[StoredAttempt]:
    sql = "SELECT * FROM attempts WHERE work_id = ? AND step >= ? ORDER BY step"
    return [stored_attempt(row) for row in db.all(sql, [work_id, from_step])]


def keep_work(db: Db, learner_id: int, source: Source, slot: str, work: PuzzleProgress, when: When) -> int:
    """Write how the work stands, and return its id."""
    state = {name: getattr(work, name) for name in (*_COUNTS, "outcome", "score")}
    state |= {"stage": json.dumps(work.stage), "touched_at": when.at}
    with db.writing():
        sql = f"SELECT id FROM works WHERE learner_id = ? AND {source.sql} AND slot = ?"
        if work_id := db.value(sql, [learner_id, slot]):
            db.change("works", work_id, **state)
            return int(work_id)
        row = {"learner_id": learner_id, "source": source, "slot": slot, "puzzle_id": puzzles.keep(db, work.puzzle)}
        row |= {"kind": work.puzzle.kind, "begun_at": when.at, "day": when.day, "zone": when.zone}
        return db.add("works", row | state)


def record(
    db: Db,
    learner_id: int,
    source: Source,
    slot: str,
    work: PuzzleProgress,
    attempt: Attempt,
    when: When,
    millis: int | None,
) -> None:
    """An attempt at a puzzle, with the work as it stands after it."""
    with db.writing():
        work_id = keep_work(db, learner_id, source, slot, work, when)
        append(db, learner_id, {"work_id": work_id, "step": work.steps - 1}, attempt, when, millis)
        if work.score is not None and source in _RATED:
            _rate(db, learner_id, work_id, work, puzzle_too=True)


def append(db: Db, learner_id: int, place: Row, attempt: Attempt, when: When, millis: int | None) -> None:
    """`place` is the step, and the work, round or game that it is a step of."""
    grade, evidence = attempt.grade, attempt.grade.evidence
    row = {
        "learner_id": learner_id,
        "at": when.at,
        "day": when.day,
        "action": attempt.action,
        "pick": attempt.answer.pick,
        "sum": attempt.answer.sum,
        "verdict": grade.verdict,
        "cost": grade.result,
        "hints": attempt.hints,
        "aided": attempt.aided,
        "arithmetic": grade.arithmetic,
        "fact": evidence and evidence.fact.key,
        "known": evidence and evidence.known,
        "operation": evidence and evidence.operation,
        "slip": grade.slip,
        "millis": millis,
        "feedback": json.dumps(grade.feedback.dump(), ensure_ascii=False, separators=(",", ":")),
    }
    with db.writing():
        db.add("attempts", place | row)
        if evidence:
            _note_fact(db, learner_id, row)


def _standing(db: Db, learner_id: int) -> Rating:
    return Rating(**db.one("SELECT skill, rated, form FROM learners WHERE id = ?", [learner_id]) or {})


def _note_fact(db: Db, learner_id: int, attempt: Row) -> None:
    key = {"learner_id": learner_id, "fact": attempt["fact"]}
    sql = "SELECT hits, misses, run, millis, due FROM mastery WHERE learner_id = ? AND fact = ?"
    mastery = Mastery(**db.one(sql, list(key.values())) or {})
    mastery = mastery.after(attempt["known"], attempt["aided"], attempt["millis"], _standing(db, learner_id).rated)
    db.add("mastery", key | asdict(mastery), "REPLACE")


def _rate(db: Db, learner_id: int, work_id: int, work: PuzzleProgress, puzzle_too: bool) -> None:
    puzzle = work.puzzle
    adjustments = puzzles.level_adjustment(db, puzzle), puzzles.own_adjustment(db, puzzle)
    guess = kind_of(puzzle).difficulty(puzzle)
    rating, level, own = rate(_standing(db, learner_id), guess, *adjustments, work.score or 0)
    db.change("learners", learner_id, **asdict(rating))
    db.change("works", work_id, skill_after=rating.skill)
    if puzzle_too:
        puzzles.adjust(db, puzzle, level, own)


def rebuild(db: Db, learner_id: int) -> None:
    """Work out a learner's mastery and rating again from their attempts."""
    with db.writing():
        db.run("DELETE FROM mastery WHERE learner_id = ?", [learner_id])
        db.change("learners", learner_id, **asdict(Rating()))
        works = {row["id"]: stored_work(row) for row in db.all(f"{WORKS} WHERE learner_id = ?", [learner_id])}
        sql = "SELECT work_id, step, fact, known, aided, millis FROM attempts WHERE learner_id = ? ORDER BY id"
        for attempt in db.all(sql, [learner_id]):
            if attempt["fact"]:
                _note_fact(db, learner_id, attempt)
            done = works.get(attempt["work_id"])
            if done and done.work.outcome and done.source in _RATED and attempt["step"] == done.work.steps - 1:
                _rate(db, learner_id, done.id, done.work, puzzle_too=False)


def merge(db: Db, guest_id: int, learner_id: int) -> None:
    """Hand all of a guest's work to another learner. Where both did the same puzzle, both pieces of work stay."""
    with db.writing():
        db.run(
            """UPDATE works SET slot = 'merged/' || id || '/' || slot WHERE learner_id = ?1
            AND (source, slot) IN (SELECT source, slot FROM works WHERE learner_id = ?2)""",
            [guest_id, learner_id],
        )
        for table in ("works", "attempts", "rounds", "games"):
            db.run(f"UPDATE {table} SET learner_id = ?2 WHERE learner_id = ?1", [guest_id, learner_id])
        db.run(
            """INSERT INTO lessons SELECT ?2, slug, times_done FROM lessons WHERE learner_id = ?1
            ON CONFLICT (learner_id, slug) DO UPDATE SET times_done = max(times_done, excluded.times_done)""",
            [guest_id, learner_id],
        )
        db.run("DELETE FROM learners WHERE id = ?", [guest_id])
        rebuild(db, learner_id)
