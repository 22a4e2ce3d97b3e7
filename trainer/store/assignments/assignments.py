"""Assignments and their puzzles. Only a draft is ever deleted: an item is marked removed, an assignment withdrawn."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from trainer.engine.table import TableEntry
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.school.assignment import MAX_ITEMS, Assignment, AssignmentKind, Item, State
from trainer.school.people import Learner
from trainer.store.connection import Db, Row
from trainer.store.learn import puzzles
from trainer.text.errors import InputError
from trainer.text.translation import _

_ITEMS = "SELECT items.*, body FROM items JOIN puzzles ON puzzles.id = puzzle_id"
_GIVEN_TO = """SELECT assignments.*, assignees.due_at AS own_due_at, given_at FROM assignments
    LEFT JOIN assignees ON assignment_id = id AND learner_id = ?1
    WHERE class_id = ?2 AND state != 'draft' AND (everyone OR chosen) AND coalesce(opens_at, 0) <= ?3"""


def _assignment(row: Row) -> Assignment:
    """For one pupil, with their own due time."""
    own_due_at, given_at = row.pop("own_due_at", None), row.pop("given_at", None)
    row["state"], row["kind"] = State(row["state"]), AssignmentKind(row["kind"])
    return Assignment(**row).for_pupil(own_due_at, given_at)


@lru_cache(maxsize=256)
def _focus(stored: str) -> Focus:
    focus = json.loads(stored)
    return Focus(tuple(map(TableEntry.from_key, focus["facts"])), focus["theme"], focus["powers"])


def _dump_focus(focus: Focus) -> str:
    return json.dumps({"facts": [fact.key for fact in focus.facts], "theme": focus.theme, "powers": focus.powers})


def _item(row: Row) -> Item:
    puzzle, focus = puzzles.from_body(row["body"]), row["focus"] and _focus(row["focus"])
    return Item(row["id"], row["assignment_id"], row["place"], puzzle, focus, bool(row["removed"]), row["added_at"])


def find(db: Db, assignment_id: int) -> Assignment | None:
    row = db.one("SELECT * FROM assignments WHERE id = ?", [assignment_id])
    return _assignment(row) if row else None


def of_class(db: Db, class_id: int) -> list[Assignment]:
    return [
        _assignment(row) for row in db.all("SELECT * FROM assignments WHERE class_id = ? ORDER BY id DESC", [class_id])
    ]


def with_puzzles(db: Db, class_id: int) -> list[Assignment]:
    sql = """SELECT * FROM assignments WHERE class_id = ?
        AND EXISTS (SELECT 1 FROM items WHERE assignment_id = assignments.id AND NOT removed) ORDER BY id DESC"""
    return [_assignment(row) for row in db.all(sql, [class_id])]


def open_to(db: Db, pupil: Learner, now: float) -> list[Assignment]:
    """What a pupil has to work on, soonest due first."""
    rows = db.all(f"{_GIVEN_TO} AND state = 'given' AND closed_at IS NULL", [pupil.id, pupil.class_id, now])
    return sorted(map(_assignment, rows), key=lambda one: (one.due_at is None, one.due_at, one.id))


def given_to(db: Db, pupil: Learner, assignment_id: int, now: float) -> Assignment | None:
    """One that was given to a pupil, even if it has since been withdrawn."""
    row = db.one(f"{_GIVEN_TO} AND id = ?4", [pupil.id, pupil.class_id, now, assignment_id])
    return _assignment(row) if row else None


def close_all(db: Db, class_id: int, now: float) -> None:
    sql = "UPDATE assignments SET closed_at = ? WHERE class_id = ? AND state != 'draft' AND closed_at IS NULL"
    db.run(sql, [now, class_id])


def reopen_closed_after(db: Db, class_id: int, time: float) -> None:
    db.run("UPDATE assignments SET closed_at = NULL WHERE class_id = ? AND closed_at > ?", [class_id, time])


def discard_draft(db: Db, assignment_id: int) -> None:
    with db.writing():
        if db.value("SELECT state FROM assignments WHERE id = ?", [assignment_id]) == State.DRAFT:
            db.run(
                "DELETE FROM variants WHERE item_id IN (SELECT id FROM items WHERE assignment_id = ?)", [assignment_id]
            )
            for table, column in (("items", "assignment_id"), ("assignees", "assignment_id"), ("assignments", "id")):
                db.run(f"DELETE FROM {table} WHERE {column} = ?", [assignment_id])


def add(db: Db, class_id: int, title: str) -> int:
    return db.add("assignments", {"class_id": class_id, "title": title})


def change(db: Db, assignment_id: int, **values: Any) -> None:
    db.change("assignments", assignment_id, **values)


def items(db: Db, assignment_id: int, removed_too: bool = False) -> list[Item]:
    sql = f"{_ITEMS} WHERE assignment_id = ? AND (? OR NOT removed) ORDER BY removed, place, items.id"
    return [_item(row) for row in db.all(sql, [assignment_id, removed_too])]


def item_ids(db: Db, assignment_id: int) -> list[int]:
    return db.column("SELECT id FROM items WHERE assignment_id = ? AND NOT removed ORDER BY place, id", [assignment_id])


def items_added_at(db: Db, assignment_id: int) -> dict[int, float | None]:
    """By id, in the set's order."""
    sql = "SELECT id, added_at FROM items WHERE assignment_id = ? AND NOT removed ORDER BY place, id"
    return dict(db.tuples(sql, [assignment_id]))


def item(db: Db, assignment_id: int, item_id: int) -> Item | None:
    row = db.one(f"{_ITEMS} WHERE assignment_id = ? AND items.id = ?", [assignment_id, item_id])
    return _item(row) if row else None


def add_items(
    db: Db, assignment_id: int, new: list[tuple[Puzzle, Focus | None]], now: float, place: int | None = None
) -> None:
    """At the end, or at the `place` of an item that has just been removed."""
    with db.writing():
        check_room(db, assignment_id, len(new))
        last = db.value("SELECT coalesce(max(place), 0) FROM items WHERE assignment_id = ?", [assignment_id])
        is_draft = db.value("SELECT state FROM assignments WHERE id = ?", [assignment_id]) == State.DRAFT
        added_at = None if is_draft else now
        for number, (puzzle, focus) in enumerate(new, place or last + 1):
            row = {"assignment_id": assignment_id, "place": number, "puzzle_id": puzzles.save(db, puzzle)}
            db.add("items", row | {"added_at": added_at, "focus": _dump_focus(focus) if focus else None})


def remove_item(db: Db, item_id: int) -> bool:
    """False if it was removed already."""
    return db.run("UPDATE items SET removed = 1 WHERE id = ? AND NOT removed", [item_id]).rowcount > 0


def put_back(db: Db, item: Item, added_at: float | None) -> None:
    """Undo a removal or a swap. What had taken the item's place is removed in its turn."""
    with db.writing():
        sql = "UPDATE items SET removed = (id != ?) WHERE assignment_id = ? AND place = ?"
        db.run(sql, [item.id, item.assignment_id, item.place])
        db.change("items", item.id, added_at=added_at)
        check_room(db, item.assignment_id, 0)


def check_room(db: Db, assignment_id: int, more: int) -> None:
    if len(item_ids(db, assignment_id)) + more > MAX_ITEMS:
        raise InputError(_("A set may have from 1 to {limit} puzzles.", limit=MAX_ITEMS))


def empty_draft(db: Db, class_id: int) -> int | None:
    sql = """SELECT id FROM assignments WHERE class_id = ? AND state = 'draft'
        AND NOT EXISTS (SELECT 1 FROM items WHERE assignment_id = assignments.id)"""
    found: int | None = db.value(sql, [class_id])
    return found


def assignees(db: Db, assignment_id: int) -> dict[int, Row]:
    """For each pupil with terms of their own: `chosen`, their `due_at`, and when the set was `given_at`."""
    return {
        row["learner_id"]: row for row in db.all("SELECT * FROM assignees WHERE assignment_id = ?", [assignment_id])
    }


def audiences(db: Db, class_id: int) -> dict[int, int]:
    """How many pupils were chosen for each of a class's sets."""
    sql = """SELECT id, sum(chosen) AS n FROM assignments JOIN assignees ON assignment_id = id
        WHERE class_id = ? GROUP BY id"""
    return {row["id"]: row["n"] for row in db.all(sql, [class_id])}


def choose_pupils(db: Db, assignment_id: int, learner_ids: Iterable[int]) -> None:
    with db.writing():
        db.run("UPDATE assignees SET chosen = 0 WHERE assignment_id = ?", [assignment_id])
        for learner_id in learner_ids:
            _set_assignee(db, assignment_id, learner_id, "chosen", True)


def note_given(db: Db, assignment_id: int, learner_id: int, since: float) -> None:
    """That a pupil has had a set since some time; 0 is from its start. The first such note stands."""
    if not was_given(db, assignment_id, learner_id):
        _set_assignee(db, assignment_id, learner_id, "given_at", since)


def was_given(db: Db, assignment_id: int, learner_id: int) -> bool:
    sql = "SELECT given_at FROM assignees WHERE assignment_id = ? AND learner_id = ?"
    return db.value(sql, [assignment_id, learner_id]) is not None


def give_more_time(db: Db, assignment_id: int, learner_id: int, due_at: float | None) -> None:
    _set_assignee(db, assignment_id, learner_id, "due_at", due_at)


def _set_assignee(db: Db, assignment_id: int, learner_id: int, column: str, value: Any) -> None:
    sql = f"""INSERT INTO assignees (assignment_id, learner_id, {column}) VALUES (?, ?, ?)
        ON CONFLICT (assignment_id, learner_id) DO UPDATE SET {column} = excluded.{column}"""
    db.run(sql, [assignment_id, learner_id, value])
