"""Learners and their codes."""

from typing import Any

from trainer.learning.days_off import USUAL_DAYS_OFF, DaysOff
from trainer.learning.rating import Rating
from trainer.school.codes import new_code
from trainer.school.people import USUAL_FACT_SETTINGS, FactSettings, Learner, ListOrder
from trainer.store.connection import Db, Row
from trainer.text.typed import alphabetical

COLUMNS = """learners.id, learners.name, code, skill, rated, form, class_id, learners.archived, code_used, merged_into,
    namesake, character, ring_look, board_look, tier AS class_tier, play AS class_play, signs AS class_signs,
    classes.name AS class_name, classes.zone AS class_zone, board, classes.archived AS class_archived,
    tables_to, fluent_seconds, knew_by_old_rule, rest_days, holidays, may_go_ahead, scale"""
WITH_CLASS = "LEFT JOIN classes ON classes.id = class_id"
_SELECT = f"SELECT {COLUMNS} FROM learners {WITH_CLASS}"


def from_row(db: Db, row: Row) -> Learner:
    """Build a learner from a row that has all of `COLUMNS`."""
    fact_settings = USUAL_FACT_SETTINGS
    days_off = USUAL_DAYS_OFF
    if row["class_id"]:
        days_off = DaysOff(row["rest_days"], row["holidays"])
        fact_settings = FactSettings(row["tables_to"], row["fluent_seconds"])
    return Learner(
        id=row["id"],
        name=row["name"],
        code=row["code"],
        rating=Rating(row["skill"], row["rated"], row["form"]),
        class_id=row["class_id"],
        class_name=row["class_name"],
        class_zone=row["class_zone"],
        board=row["board"],
        archived=bool(row["archived"]),
        class_archived=bool(row["class_archived"]),
        code_used=bool(row["code_used"]),
        merged_into=row["merged_into"],
        account_id=_account_id(db, row["id"], row["merged_into"]),
        class_tier=row["class_tier"],
        character=row["character"],
        ring_look=row["ring_look"],
        board_look=row["board_look"],
        class_play=row["class_play"],
        class_signs=row["class_signs"],
        namesake=row["namesake"],
        fact_settings=fact_settings,
        days_off=days_off,
        may_go_ahead=bool(row["may_go_ahead"]),
        class_scale=row["scale"] or "",
        knew_by_old_rule=bool(row["knew_by_old_rule"]),
    )


def _account_id(db: Db, learner_id: int, merged_into: int | None) -> int:
    """The learner at the end of a chain of merges."""
    while merged_into is not None:
        learner_id = merged_into
        merged_into = db.value("SELECT merged_into FROM learners WHERE id = ?", [learner_id])
    return learner_id


def account_of(db: Db, learner_id: int) -> Learner | None:
    """The learner who now holds this one's work: themselves, unless they have been merged."""
    learner = by_id(db, learner_id)
    if learner and learner.merged_into:
        return by_id(db, learner.account_id)
    return learner


def home_topic(db: Db, learner_id: int) -> str:
    """The key of the topic that a parent has chosen for a learner, or nothing."""
    return str(db.value("SELECT home_topic FROM learners WHERE id = ?", [learner_id]) or "")


def with_merged(db: Db, learner_id: int) -> list[int]:
    """The ids of a learner and of everyone whose code opens that learner's work."""
    sql = """WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT learners.id FROM learners, family
        WHERE merged_into = family.id) SELECT id FROM family"""
    return db.column(sql, [learner_id])


def by_id(db: Db, learner_id: int) -> Learner | None:
    """The learner with this id, even one who has been merged into another."""
    return _find(db, "learners.id = ?", learner_id)


def by_code(db: Db, code: str) -> Learner | None:
    """The learner whose code this is, even one who has been merged into another."""
    return _find(db, "code = ?", code)


def _find(db: Db, condition: str, value: int | str) -> Learner | None:
    row = db.one(f"{_SELECT} WHERE {condition}", [value])
    if row is None:
        return None
    return from_row(db, row)


def of_class(db: Db, class_id: int) -> list[Learner]:
    """A class's pupils in the order of its list, archived ones included."""
    rows = db.all(f"{_SELECT} WHERE class_id = ? AND merged_into IS NULL ORDER BY learners.id", [class_id])
    pupils = [from_row(db, row) for row in rows]
    order = db.value("SELECT list_order FROM classes WHERE id = ?", [class_id])
    if order == ListOrder.FIRST_WORD:
        pupils.sort(key=lambda pupil: alphabetical(pupil.name).split())
    elif order == ListOrder.LAST_WORD:
        pupils.sort(key=lambda pupil: alphabetical(pupil.name).split()[::-1])
    return pupils


def count_in_class(db: Db, class_id: int) -> int:
    """How many pupils a class has, archived ones included."""
    return int(db.value("SELECT count(*) FROM learners WHERE class_id = ? AND merged_into IS NULL", [class_id]))


def as_listed(db: Db, learner_id: int) -> Learner | None:
    """The pupil with this id, if a class list has them. None for a guest, or a pupil merged into another."""
    pupil = by_id(db, learner_id)
    if pupil is None or pupil.class_id is None or pupil.merged_into:
        return None
    return pupil


def _namesake_numbers(db: Db, learner_id: int) -> dict[int, int | None]:
    """The number of each pupil who has this pupil's class and name, by id. The pupil is among them."""
    sql = """SELECT other.id, other.namesake FROM learners AS pupil JOIN learners AS other USING (class_id, name)
        WHERE pupil.id = ? AND other.merged_into IS NULL ORDER BY other.id"""
    return dict(db.tuples(sql, [learner_id]))


def number_namesakes(db: Db, learner_id: int) -> None:
    """Number a pupil who has just come to a class or a name, and any namesakes there who have no number.

    Nobody else's number changes, since it is on their card.
    """
    numbers = _namesake_numbers(db, learner_id)
    if len(numbers) < 2:
        return
    own_number = numbers.pop(learner_id)
    taken = {number for number in numbers.values() if number is not None}
    unnumbered_ids = [other_id for other_id, number in numbers.items() if number is None]
    for other_id in unnumbered_ids:
        free_number = 1
        while free_number == own_number or free_number in taken:
            free_number += 1
        change(db, other_id, namesake=free_number)
        taken.add(free_number)
    if own_number is None or own_number in taken:
        change(db, learner_id, namesake=max(taken) + 1)


def drop_needless_number(db: Db, learner_id: int) -> None:
    """Take away the number of a pupil who has no namesake left, as when two turn out to be one child."""
    if len(_namesake_numbers(db, learner_id)) == 1:
        change(db, learner_id, namesake=None)


def _unused_code(db: Db) -> str:
    code = new_code()
    while by_code(db, code):
        code = new_code()
    return code


def add(db: Db, now: float, name: str = "", class_id: int | None = None) -> int:
    """Store a guest, or with a `class_id` a pupil, under a new code. Returns the id."""
    with db.writing():
        row = {"code": _unused_code(db), "name": name, "class_id": class_id, "created_at": now}
        learner_id = db.add("learners", row | vars(Rating()))
        if class_id:
            number_namesakes(db, learner_id)
        return learner_id


def change(db: Db, learner_id: int, **values: Any) -> None:
    """Set some of a learner's columns."""
    db.change("learners", learner_id, **values)


def replace_code(db: Db, learner_id: int) -> None:
    """Give a learner a new code, so that the old one opens nothing."""
    with db.writing():
        db.change("learners", learner_id, code=_unused_code(db))


def delete(db: Db, learner_id: int) -> None:
    """Delete a learner and everything that is theirs."""
    db.run("DELETE FROM learners WHERE id = ?", [learner_id])


def names_in_class(db: Db, class_id: int) -> list[tuple[int, str, bool]]:
    """List the id and name of each of a class's pupils, and whether she is archived."""
    sql = "SELECT id, name, archived FROM learners WHERE class_id = ? AND merged_into IS NULL ORDER BY id"
    return db.tuples(sql, [class_id])
