"""What a whole class answered to one puzzle, and the sums that its teacher keeps off the wall."""

from trainer.learning.marks import mark_of
from trainer.school.activity import Question
from trainer.school.assignment import Item
from trainer.school.reports import Cell
from trainer.school.wall import ClassAnswer
from trainer.store.connection import Db

_ANSWERS = """SELECT attempts.id, works.learner_id, pick, sum, cost AS result, slip, asked, result_typed,
    step >= steps AS is_further
    FROM works JOIN attempts ON work_id = works.id WHERE NOT superseded AND action = 'answer'"""


def to_question(db: Db, activity_id: int, question: Question) -> list[ClassAnswer]:
    """The answers to a live question that came before it was closed, oldest first."""
    sql = f"{_ANSWERS} AND activity_id = ? AND number = ? AND attempts.id <= coalesce(?, attempts.id) ORDER BY 1"
    rows = db.all(sql, [activity_id, question.number, question.closed_after])
    return [ClassAnswer(**row) for row in rows]


def to_item(db: Db, item: Item, *, same_puzzle: bool) -> list[ClassAnswer]:
    """The answers to one puzzle of a set, oldest first: either to that very puzzle, or to its variants."""
    sql = f"""{_ANSWERS} AND assignment_id = ? AND item_id = ?
        AND (puzzle_id = (SELECT puzzle_id FROM items WHERE id = item_id)) = ? ORDER BY 1"""
    rows = db.all(sql, [item.assignment_id, item.id, same_puzzle])
    return [ClassAnswer(**row) for row in rows]


def to_same_daily(db: Db, class_id: int, work_id: int) -> list[ClassAnswer]:
    """A class's answers to the daily puzzle that one piece of work is on, oldest first."""
    sql = f"""{_ANSWERS} AND works.learner_id IN (SELECT id FROM learners WHERE class_id = ?)
        AND (daily_date, number, puzzle_id) = (SELECT daily_date, number, puzzle_id FROM works WHERE id = ?)
        ORDER BY 1"""
    return [ClassAnswer(**row) for row in db.all(sql, [class_id, work_id])]


def cells(db: Db, activity_id: int) -> dict[tuple[int, int], Cell]:
    """What an activity's work came to, by pupil and question. It is `late` if its last step came after the reveal."""
    sql = """SELECT works.learner_id, number, works.id, attempts.id > closed_after, outcome, mistakes, works.hints
        FROM works JOIN questions USING (activity_id, number) JOIN attempts ON work_id = works.id AND step = steps - 1
        WHERE activity_id = ? AND NOT superseded"""
    by_place = {}
    for learner_id, number, work_id, late, outcome, mistakes, hints in db.tuples(sql, [activity_id]):
        mark = mark_of(outcome, mistakes, hints, reopened=0)
        by_place[learner_id, number] = Cell(work_id=work_id, mark=mark, mistakes=mistakes, late=bool(late))
    return by_place


def hidden_sums(db: Db, class_id: int) -> set[str]:
    """The sums that are kept off a class's walls."""
    return set(db.column("SELECT sum FROM hidden_sums WHERE class_id = ?", [class_id]))


def hide_sum(db: Db, class_id: int, wall_sum: str) -> None:
    """Keep a sum, written in its wall form, off a class's walls."""
    db.add("hidden_sums", {"class_id": class_id, "sum": wall_sum}, "REPLACE")


def show_all_sums(db: Db, class_id: int) -> None:
    """Put every hidden sum back on a class's walls."""
    db.run("DELETE FROM hidden_sums WHERE class_id = ?", [class_id])
