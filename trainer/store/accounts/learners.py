"""Learners and their codes."""

from itertools import count
from typing import Any

from trainer.learning.rating import Rating
from trainer.school.codes import new_code
from trainer.school.people import Learner, ListOrder
from trainer.store.connection import Db, Row
from trainer.text.typed import alphabetical

COLUMNS = """learners.id, learners.name, code, skill, rated, form, class_id, learners.archived, code_used, merged_into,
    namesake, character, ring_look, board_look, tier AS class_tier, play AS class_play, signs AS class_signs,
    classes.name AS class_name, classes.zone AS class_zone, board, classes.archived AS class_archived"""
WITH_CLASS = "LEFT JOIN classes ON classes.id = class_id"
_SELECT = f"SELECT {COLUMNS} FROM learners {WITH_CLASS}"


def from_row(db: Db, row: Row) -> Learner:
    return Learner(
        row["id"],
        row["name"],
        row["code"],
        Rating(row["skill"], row["rated"], row["form"]),
        row["class_id"],
        row["class_name"],
        row["class_zone"],
        row["board"],
        bool(row["archived"]),
        bool(row["class_archived"]),
        bool(row["code_used"]),
        row["merged_into"],
        _account_id(db, row["id"], row["merged_into"]),
        row["class_tier"],
        row["character"],
        row["ring_look"],
        row["board_look"],
        row["class_play"],
        row["class_signs"],
        row["namesake"],
    )


def _account_id(db: Db, learner_id: int, merged_into: int | None) -> int:
    while merged_into is not None:
        learner_id, merged_into = merged_into, db.value("SELECT merged_into FROM learners WHERE id = ?", [merged_into])
    return learner_id


def account_of(db: Db, learner_id: int) -> Learner | None:
    """The learner who now holds this one's work: themselves, unless they have been merged."""
    learner = by_id(db, learner_id)
    return by_id(db, learner.account_id) if learner and learner.merged_into else learner


def with_merged(db: Db, learner_id: int) -> list[int]:
    """A learner, and all whose codes open their work."""
    sql = """WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT learners.id FROM learners, family
        WHERE merged_into = family.id) SELECT id FROM family"""
    return db.column(sql, [learner_id])


def by_id(db: Db, learner_id: int) -> Learner | None:
    row = db.one(f"{_SELECT} WHERE learners.id = ?", [learner_id])
    return from_row(db, row) if row else None


def by_code(db: Db, code: str) -> Learner | None:
    row = db.one(f"{_SELECT} WHERE code = ?", [code])
    return from_row(db, row) if row else None


def of_class(db: Db, class_id: int) -> list[Learner]:
    """Archived pupils too, in the order of the class list."""
    rows = db.all(f"{_SELECT} WHERE class_id = ? AND merged_into IS NULL ORDER BY learners.id", [class_id])
    pupils = [from_row(db, row) for row in rows]
    order = db.value("SELECT list_order FROM classes WHERE id = ?", [class_id])
    if order == ListOrder.FIRST_WORD:
        pupils.sort(key=lambda pupil: alphabetical(pupil.name).split())
    elif order == ListOrder.LAST_WORD:
        pupils.sort(key=lambda pupil: alphabetical(pupil.name).split()[::-1])
    return pupils


def count_in_class(db: Db, class_id: int) -> int:
    return int(db.value("SELECT count(*) FROM learners WHERE class_id = ? AND merged_into IS NULL", [class_id]))


def as_listed(db: Db, learner_id: int) -> Learner | None:
    """None for a guest, and for a pupil who has been merged into another."""
    pupil = by_id(db, learner_id)
    return None if pupil is None or pupil.class_id is None or pupil.merged_into else pupil


def _bearers(db: Db, learner_id: int) -> dict[int, int | None]:
    """The pupils of this one's class and name, with their numbers."""
    sql = """SELECT other.id, other.namesake FROM learners AS one JOIN learners AS other USING (class_id, name)
        WHERE one.id = ? AND other.merged_into IS NULL ORDER BY other.id"""
    return dict(db.tuples(sql, [learner_id]))


def number_namesakes(db: Db, learner_id: int) -> None:
    """After this pupil has come to a class or a name. Nobody else's number changes: it is on their card."""
    bearers = _bearers(db, learner_id)
    if len(bearers) < 2:
        return
    own = bearers.pop(learner_id)
    for other in [other for other, number in bearers.items() if number is None]:
        bearers[other] = next(number for number in count(1) if number != own and number not in bearers.values())
        change(db, other, namesake=bearers[other])
    if own is None or own in bearers.values():
        change(db, learner_id, namesake=max(number or 0 for number in bearers.values()) + 1)


def drop_needless_number(db: Db, learner_id: int) -> None:
    """For namesakes who turned out to be one child."""
    if len(_bearers(db, learner_id)) == 1:
        change(db, learner_id, namesake=None)


def _unused_code(db: Db) -> str:
    code = new_code()
    while by_code(db, code):
        code = new_code()
    return code


def add(db: Db, now: float, name: str = "", class_id: int | None = None) -> int:
    with db.writing():
        row = {"code": _unused_code(db), "name": name, "class_id": class_id, "created_at": now}
        learner_id = db.add("learners", row | vars(Rating()))
        if class_id:
            number_namesakes(db, learner_id)
        return learner_id


def change(db: Db, learner_id: int, **values: Any) -> None:
    db.change("learners", learner_id, **values)


def replace_code(db: Db, learner_id: int) -> None:
    with db.writing():
        db.change("learners", learner_id, code=_unused_code(db))


def delete(db: Db, learner_id: int) -> None:
    """With everything that is theirs."""
    db.run("DELETE FROM learners WHERE id = ?", [learner_id])
