"""Stored puzzles, and each day's five."""

import json
from datetime import date
from functools import lru_cache

from trainer.engine.board import Board
from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db


@lru_cache(maxsize=2048)
def from_body(body: str) -> Puzzle:
    return Puzzle.load(json.loads(body))


def save(db: Db, puzzle: Puzzle) -> int:
    with db.writing():
        found = db.value("SELECT id FROM puzzles WHERE fingerprint = ?", [puzzle.fingerprint])
        return found or db.add("puzzles", {"fingerprint": puzzle.fingerprint, "body": json.dumps(puzzle.dump())})


def by_fingerprint(db: Db, fingerprint: str) -> Puzzle | None:
    body = db.value("SELECT body FROM puzzles WHERE fingerprint = ?", [fingerprint])
    return from_body(body) if body else None


def daily(db: Db, day: date, board: Board, tier: int) -> list[Puzzle]:
    sql = """SELECT body FROM dailies JOIN puzzles ON id = puzzle_id
        WHERE day = ? AND board = ? AND tier = ? ORDER BY place"""
    return [from_body(body) for body in db.column(sql, [day.isoformat(), board.digits, tier])]


def save_daily(db: Db, day: date, board: Board, tier: int, puzzles: list[Puzzle]) -> None:
    """A day that is already set stays as it was."""
    with db.writing():
        for place, puzzle in enumerate(puzzles, 1):
            row = {"day": day.isoformat(), "board": board.digits, "place": place, "puzzle_id": save(db, puzzle)}
            db.add("dailies", row | {"tier": tier}, "INSERT OR IGNORE")
