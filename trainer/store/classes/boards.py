"""Teachers' own boards."""

from trainer.engine.board import Board
from trainer.school.people import SavedBoard
from trainer.store.connection import Db


def of_teacher(db: Db, teacher_id: int) -> list[SavedBoard]:
    """A teacher's boards, oldest first."""
    rows = db.all("SELECT id, name, digits FROM boards WHERE teacher_id = ? ORDER BY id", [teacher_id])
    return [SavedBoard(**row) for row in rows]


def save(db: Db, teacher_id: int, name: str, board: Board) -> None:
    """Keep a board for a teacher. If she has the same grid already, it only gets the new name."""
    sql = """INSERT INTO boards (teacher_id, name, digits) VALUES (?, ?, ?)
        ON CONFLICT (teacher_id, digits) DO UPDATE SET name = excluded.name"""
    db.run(sql, [teacher_id, name, board.digits])


def delete(db: Db, board_id: int) -> None:
    """Take a board off its teacher's list. Work that was done on it holds its own copy."""
    db.run("DELETE FROM boards WHERE id = ?", [board_id])
