"""Stored puzzles, dailies, and what answers have shown of their difficulty."""

import json
from datetime import date
from functools import lru_cache

from trainer.engine.board import Board
from trainer.learning.rating import Adjustment
from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db


@lru_cache(maxsize=2048)
def from_body(body: str) -> Puzzle:
    return Puzzle.load(json.loads(body))


def keep(db: Db, puzzle: Puzzle) -> int:
    with db.writing():
        found = db.value("SELECT id FROM puzzles WHERE fingerprint = ?", [puzzle.fingerprint])
        return found or db.add("puzzles", {"fingerprint": puzzle.fingerprint, "body": json.dumps(puzzle.dump())})


def by_fingerprint(db: Db, fingerprint: str) -> Puzzle | None:
    body = db.value("SELECT body FROM puzzles WHERE fingerprint = ?", [fingerprint])
    return from_body(body) if body else None


def daily(db: Db, day: date, board: Board) -> list[Puzzle]:
    sql = "SELECT body FROM dailies JOIN puzzles ON id = puzzle_id WHERE day = ? AND board = ? ORDER BY place"
    return [from_body(body) for body in db.column(sql, [day.isoformat(), board.digits])]


def set_daily(db: Db, day: date, board: Board, puzzles: list[Puzzle]) -> None:
    """A day that is already set stays as it was."""
    with db.writing():
        for place, puzzle in enumerate(puzzles, 1):
            row = {"day": day.isoformat(), "board": board.digits, "place": place, "puzzle_id": keep(db, puzzle)}
            db.add("dailies", row, "INSERT OR IGNORE")


def own_adjustment(db: Db, puzzle: Puzzle) -> Adjustment:
    row = db.one("SELECT adjustment AS amount, rated FROM puzzles WHERE fingerprint = ?", [puzzle.fingerprint])
    return Adjustment(**row or {})


def level_adjustment(db: Db, puzzle: Puzzle) -> Adjustment:
    sql = "SELECT adjustment AS amount, rated FROM level_adjustments WHERE kind = ? AND level = ?"
    return Adjustment(**db.one(sql, [puzzle.kind, puzzle.level]) or {})


def level_adjustments(db: Db) -> dict[tuple[str, int], float]:
    # One row, not fifty: each row fetched hands the interpreter to another thread.
    packed = db.value("SELECT json_group_array(json_array(kind, level, adjustment)) FROM level_adjustments")
    return {(kind, level): amount for kind, level, amount in json.loads(packed)}


def adjust(db: Db, puzzle: Puzzle, level: Adjustment, own: Adjustment) -> None:
    row = {"kind": puzzle.kind, "level": puzzle.level, "adjustment": level.amount, "rated": level.rated}
    db.add("level_adjustments", row, "REPLACE")
    db.change("puzzles", keep(db, puzzle), adjustment=own.amount, rated=own.rated)
