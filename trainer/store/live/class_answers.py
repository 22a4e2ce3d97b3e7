"""What a whole class answered to one puzzle, and the sums that its teacher keeps off the wall."""

from trainer.learning.marks import mark_of
from trainer.school.activity import Question
from trainer.school.assignment import Item
from trainer.school.reports import Cell
from trainer.school.wall import ClassAnswer
from trainer.store.connection import Db

_ANSWERS = """SELECT attempts.id, works.learner_id, pick, sum, cost, slip FROM works JOIN attempts ON work_id = works.id
    WHERE NOT superseded AND action = 'answer'"""


def to_question(db: Db, activity_id: int, question: Question) -> list[ClassAnswer]:
    """Those that came before it was closed."""
    sql = f"{_ANSWERS} AND activity_id = ? AND number = ? AND attempts.id <= coalesce(?, attempts.id) ORDER BY 1"
    return [ClassAnswer(*row) for row in db.tuples(sql, [activity_id, question.number, question.closed_after])]


def to_item(db: Db, item: Item, same_puzzle: bool) -> list[ClassAnswer]:
    sql = f"""{_ANSWERS} AND assignment_id = ? AND item_id = ?
        AND (puzzle_id = (SELECT puzzle_id FROM items WHERE id = item_id)) = ? ORDER BY 1"""
    return [ClassAnswer(*row) for row in db.tuples(sql, [item.assignment_id, item.id, same_puzzle])]


def cells(db: Db, activity_id: int) -> dict[tuple[int, int], Cell]:
    """By pupil and question. It is `late` if its last step came after the reveal."""
    sql = """SELECT works.learner_id, number, works.id, attempts.id > closed_after, outcome, mistakes, works.hints
        FROM works JOIN questions USING (activity_id, number) JOIN attempts ON work_id = works.id AND step = steps - 1
        WHERE activity_id = ? AND NOT superseded"""
    return {
        (learner_id, number): Cell(work_id, mark_of(outcome, mistakes, hints, 0), mistakes, bool(late))
        for learner_id, number, work_id, late, outcome, mistakes, hints in db.tuples(sql, [activity_id])
    }


def hidden_sums(db: Db, class_id: int) -> set[str]:
    return set(db.column("SELECT sum FROM hidden_sums WHERE class_id = ?", [class_id]))


def hide_sum(db: Db, class_id: int, stated: str) -> None:
    db.add("hidden_sums", {"class_id": class_id, "sum": stated}, "REPLACE")


def show_all_sums(db: Db, class_id: int) -> None:
    db.run("DELETE FROM hidden_sums WHERE class_id = ?", [class_id])
