"""Assignments, their puzzles, and whom they are for.

Only a draft is ever deleted: an item is marked as removed, and an assignment as withdrawn.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from trainer.engine.table import TableEntry
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.school.assignment import (
    LAST_MINUTE,
    MAX_ITEMS,
    Assignee,
    Assignment,
    AssignmentKind,
    Item,
    MissingWork,
    State,
)
from trainer.school.people import Learner
from trainer.store.connection import Db, Row
from trainer.store.learn import puzzles
from trainer.text.errors import InputError
from trainer.text.translation import _

_ITEMS = "SELECT items.*, body FROM items JOIN puzzles ON puzzles.id = puzzle_id"
_GIVEN_TO = """SELECT assignments.*, assignees.due_at AS own_due_at, given_at FROM assignments
    LEFT JOIN assignees ON assignment_id = id AND learner_id = ?1
    WHERE class_id = ?2 AND state != 'draft' AND (everyone OR chosen) AND coalesce(opens_at, 0) <= ?3"""
_OPEN_TO = f"{_GIVEN_TO} AND state = 'given' AND closed_at IS NULL"
_IS_FINISHED = """EXISTS (
    SELECT 1 FROM tallies WHERE tallies.learner_id = ?1 AND name = 'finished in set' AND key = '' || assignments.id
    AND total >= (SELECT count(*) FROM items WHERE items.assignment_id = assignments.id))"""
_IS_EXCUSED = """EXISTS (
    SELECT 1 FROM overrides WHERE overrides.assignment_id = assignments.id AND overrides.learner_id = ?1 AND excused)"""


# Assignments


def find(db: Db, assignment_id: int) -> Assignment | None:
    """Return the assignment with this id, with the class's own due time."""
    row = db.one("SELECT * FROM assignments WHERE id = ?", [assignment_id])
    if row is None:
        return None
    return _assignment(row)


def find_each(db: Db, assignment_ids: Sequence[int]) -> dict[int, Assignment]:
    """Return the assignments with these ids, with the class's own due times."""
    sql = "SELECT * FROM assignments WHERE id IN (SELECT value FROM json_each(?))"
    return {row["id"]: _assignment(row) for row in db.all(sql, [json.dumps(assignment_ids)])}


def of_class(db: Db, class_id: int) -> list[Assignment]:
    """List all of a class's assignments, drafts included, newest first."""
    rows = db.all("SELECT * FROM assignments WHERE class_id = ? ORDER BY id DESC", [class_id])
    return [_assignment(row) for row in rows]


def with_puzzles(db: Db, class_id: int) -> list[Assignment]:
    """List a class's sets that hold at least one puzzle, newest first."""
    sql = """SELECT * FROM assignments WHERE class_id = ?
        AND EXISTS (SELECT 1 FROM items WHERE assignment_id = assignments.id AND NOT removed) ORDER BY id DESC"""
    return [_assignment(row) for row in db.all(sql, [class_id])]


def open_to(db: Db, pupil: Learner, now: float, finished_sets: int = 0) -> list[Assignment]:
    """List what a pupil has to work on, with their own due times, soonest due first.

    Of the sets in which she has finished every puzzle, only the latest `finished_sets` are sure to be listed.
    """
    values = [pupil.id, pupil.class_id, now]
    rows = db.all(f"{_OPEN_TO} AND NOT {_IS_FINISHED}", values)
    latest_finished = f"{_OPEN_TO} AND {_IS_FINISHED} AND NOT {_IS_EXCUSED} ORDER BY id DESC LIMIT ?4"
    rows += db.all(latest_finished, [*values, finished_sets])
    given = [_pupils_assignment(row) for row in rows]
    return sorted(given, key=lambda assignment: (assignment.due_at is None, assignment.due_at, assignment.id))


def given_to(db: Db, pupil: Learner, assignment_id: int, now: float) -> Assignment | None:
    """Return an assignment with a pupil's own due time, if it was given to them. It may have been withdrawn since."""
    row = db.one(f"{_GIVEN_TO} AND id = ?4", [pupil.id, pupil.class_id, now, assignment_id])
    if row is None:
        return None
    return _pupils_assignment(row)


def empty_draft(db: Db, class_id: int) -> int | None:
    """Return the id of a draft of this class that has never held a puzzle, if there is one."""
    sql = """SELECT id FROM assignments WHERE class_id = ? AND state = 'draft'
        AND NOT EXISTS (SELECT 1 FROM items WHERE assignment_id = assignments.id)"""
    draft_id: int | None = db.value(sql, [class_id])
    return draft_id


def add(db: Db, class_id: int, title: str) -> int:
    """Add an empty draft, and return its id."""
    missing = db.value("SELECT missing FROM classes WHERE id = ?", [class_id])
    return db.add("assignments", {"class_id": class_id, "title": title, "missing": missing})


def made_for(db: Db, class_id: int, origin: str, since: float) -> int | None:
    """Return the id of a draft, or of a set given since some time, that the same request has made."""
    sql = """SELECT id FROM assignments WHERE class_id = ? AND origin = ? AND closed_at IS NULL
        AND (state = 'draft' OR (state = 'given' AND first_given_at > ?))"""
    found: int | None = db.value(sql, [class_id, origin, since])
    return found


def warmed_up(db: Db, set_ids: Sequence[int]) -> dict[int, set[int]]:
    """Return the ids of the pupils who have a warm-up for each of some sets."""
    sql = """SELECT follows_id, learner_id FROM assignments JOIN assignees ON assignment_id = id
        WHERE class_id = (SELECT class_id FROM assignments WHERE id = ?) AND state = 'given' AND chosen
        AND follows_id IS NOT NULL AND target IS NULL"""
    pupil_ids: dict[int, set[int]] = {set_id: set() for set_id in set_ids}
    for set_id, learner_id in db.tuples(sql, [set_ids[0]]):
        pupil_ids.setdefault(set_id, set()).add(learner_id)
    return pupil_ids


def follow_class(db: Db, class_id: int) -> None:
    """Give a class's open assignments its rule for missing work."""
    sql = """UPDATE assignments SET missing = (SELECT missing FROM classes WHERE id = ?1)
        WHERE class_id = ?1 AND closed_at IS NULL"""
    db.run(sql, [class_id])


def change(db: Db, assignment_id: int, **values: Any) -> None:
    """Set some of an assignment's columns."""
    db.change("assignments", assignment_id, **values)


def close_all(db: Db, class_id: int, now: float) -> None:
    """Close all that a class has been given, so that later work does not count."""
    sql = "UPDATE assignments SET closed_at = ? WHERE class_id = ? AND state != 'draft' AND closed_at IS NULL"
    db.run(sql, [now, class_id])


def reopen_closed_after(db: Db, class_id: int, time: float) -> None:
    """Reopen those of a class's assignments that were closed after a time."""
    db.run("UPDATE assignments SET closed_at = NULL WHERE class_id = ? AND closed_at > ?", [class_id, time])
    follow_class(db, class_id)


def discard_draft(db: Db, assignment_id: int) -> None:
    """Delete a draft and all that belongs to it. An assignment that has been given is left alone."""
    with db.writing():
        if not _is_draft(db, assignment_id):
            return
        db.run("DELETE FROM variants WHERE item_id IN (SELECT id FROM items WHERE assignment_id = ?)", [assignment_id])
        db.run("DELETE FROM items WHERE assignment_id = ?", [assignment_id])
        db.run("DELETE FROM assignees WHERE assignment_id = ?", [assignment_id])
        db.run("DELETE FROM assignments WHERE id = ?", [assignment_id])


def _is_draft(db: Db, assignment_id: int) -> bool:
    state: str | None = db.value("SELECT state FROM assignments WHERE id = ?", [assignment_id])
    return state == State.DRAFT


def _assignment(row: Row) -> Assignment:
    row["state"] = State(row["state"])
    row["kind"] = AssignmentKind(row["kind"])
    row["missing"] = MissingWork(row["missing"])
    return Assignment(**row)


def _pupils_assignment(row: Row) -> Assignment:
    own_due_at = row.pop("own_due_at")
    given_at = row.pop("given_at")
    return _assignment(row).for_pupil(own_due_at, given_at)


# The puzzles of a set


def item(db: Db, assignment_id: int, item_id: int) -> Item | None:
    """Return one item of a set, even if it has been removed."""
    row = db.one(f"{_ITEMS} WHERE assignment_id = ? AND items.id = ?", [assignment_id, item_id])
    if row is None:
        return None
    return _item(row)


def items(db: Db, assignment_id: int, removed_too: bool = False) -> list[Item]:
    """List a set's items in their order. Any removed ones come last."""
    return items_of_each(db, [assignment_id], removed_too)[assignment_id]


def items_of_each(db: Db, assignment_ids: Sequence[int], removed_too: bool = False) -> dict[int, list[Item]]:
    """List the items of several sets, under each set's id. Any removed ones come last."""
    sql = f"""{_ITEMS} WHERE assignment_id IN (SELECT value FROM json_each(?)) AND (? OR NOT removed)
        ORDER BY removed, place, items.id"""
    by_set: dict[int, list[Item]] = {assignment_id: [] for assignment_id in assignment_ids}
    for row in db.all(sql, [json.dumps(assignment_ids), removed_too]):
        by_set[row["assignment_id"]].append(_item(row))
    return by_set


def item_ids(db: Db, assignment_id: int) -> list[int]:
    """List the ids of the items that are in a set now, in their order."""
    return db.column("SELECT id FROM items WHERE assignment_id = ? AND NOT removed ORDER BY place, id", [assignment_id])


def add_items(
    db: Db, assignment_id: int, new: list[tuple[Puzzle, Focus | None]], now: float, place: int | None = None
) -> None:
    """Add puzzles to the end of a set, or at the `place` of an item that has just been removed."""
    with db.writing():
        check_room(db, assignment_id, len(new))
        last_place = db.value("SELECT coalesce(max(place), 0) FROM items WHERE assignment_id = ?", [assignment_id])
        added_at: float | None = now
        if _is_draft(db, assignment_id):
            added_at = None
        for number, (puzzle, focus) in enumerate(new, place or last_place + 1):
            row = {
                "assignment_id": assignment_id,
                "place": number,
                "puzzle_id": puzzles.save(db, puzzle),
                "added_at": added_at,
                "focus": _dump_focus(focus),
            }
            db.add("items", row)


def remove_item(db: Db, item_id: int) -> bool:
    """Mark an item as removed. Returns False if it was removed already."""
    return db.run("UPDATE items SET removed = 1 WHERE id = ? AND NOT removed", [item_id]).rowcount > 0


def put_back(db: Db, item: Item, added_at: float | None) -> None:
    """Undo a removal or a swap. What had taken the item's place is removed in its turn."""
    with db.writing():
        sql = "UPDATE items SET removed = (id != ?) WHERE assignment_id = ? AND place = ?"
        db.run(sql, [item.id, item.assignment_id, item.place])
        db.change("items", item.id, added_at=added_at)
        check_room(db, item.assignment_id, 0)


def check_room(db: Db, assignment_id: int, more: int) -> None:
    """Refuse if so many more puzzles would make a set too long."""
    if len(item_ids(db, assignment_id)) + more > MAX_ITEMS:
        raise InputError(_("A set may have from 1 to {limit} puzzles.", limit=MAX_ITEMS))


def _item(row: Row) -> Item:
    return Item(
        id=row["id"],
        assignment_id=row["assignment_id"],
        place=row["place"],
        puzzle=puzzles.from_body(row["body"]),
        focus=_load_focus(row["focus"]),
        removed=bool(row["removed"]),
        added_at=row["added_at"],
    )


# Keyed on the text itself, so it is never out of date.
@lru_cache(maxsize=256)
def _load_focus(stored: str | None) -> Focus | None:
    if stored is None:
        return None
    focus = json.loads(stored)
    entries = tuple(TableEntry.from_key(key) for key in focus["facts"])
    return Focus(
        entries=entries, fact_keys=tuple(focus.get("fact_keys", ())), theme=focus["theme"], powers=focus["powers"]
    )


def _dump_focus(focus: Focus | None) -> str | None:
    if focus is None:
        return None
    stored = {"facts": [entry.key for entry in focus.entries], "theme": focus.theme, "powers": focus.powers}
    return json.dumps(stored | {"fact_keys": focus.fact_keys})


# Whom an assignment is for


def assignees(db: Db, assignment_id: int) -> dict[int, Assignee]:
    """Return the pupils for whom an assignment differs from the class's, by their ids."""
    return assignees_of_each(db, [assignment_id])[assignment_id]


def assignees_of_each(db: Db, assignment_ids: Sequence[int]) -> dict[int, dict[int, Assignee]]:
    """Return the pupils for whom each assignment differs from the class's, by its id and then by theirs."""
    sql = f"""SELECT assignment_id, learner_id, {", ".join(Assignee._fields)} FROM assignees
        WHERE assignment_id IN (SELECT value FROM json_each(?))"""
    by_assignment: dict[int, dict[int, Assignee]] = {assignment_id: {} for assignment_id in assignment_ids}
    for assignment_id, learner_id, *columns in db.tuples(sql, [json.dumps(assignment_ids)]):
        by_assignment[assignment_id][learner_id] = Assignee(*columns)
    return by_assignment


def own_due_times(db: Db, assignment_ids: Sequence[int]) -> list[tuple[int, float]]:
    """List each moment at which one pupil's own time ends, with its assignment's id."""
    sql = f"""SELECT id, assignees.due_at + {LAST_MINUTE} FROM assignees JOIN assignments ON id = assignment_id
            WHERE id IN (SELECT value FROM json_each(?1)) AND assignees.due_at IS NOT NULL
        UNION ALL SELECT id, started_at + 60 * coalesce(assignees.minutes, assignments.minutes)
            FROM assignees JOIN assignments ON id = assignment_id
            WHERE id IN (SELECT value FROM json_each(?1)) AND started_at AND assignments.minutes"""
    return db.tuples(sql, [json.dumps(assignment_ids)])


def audiences(db: Db, class_id: int) -> dict[int, int]:
    """Count the pupils who were chosen for each of a class's sets."""
    sql = "SELECT id, sum(chosen) FROM assignments JOIN assignees ON assignment_id = id WHERE class_id = ? GROUP BY id"
    return dict(db.tuples(sql, [class_id]))


def choose_pupils(db: Db, assignment_id: int, learner_ids: Iterable[int]) -> None:
    """Make these pupils the chosen ones for a set, in place of any others."""
    with db.writing():
        db.run("UPDATE assignees SET chosen = 0 WHERE assignment_id = ?", [assignment_id])
        for learner_id in learner_ids:
            _set_assignee(db, assignment_id, learner_id, "chosen", True)


def note_given(db: Db, assignment_id: int, learner_id: int, since: float) -> None:
    """Note that a pupil has had an assignment since some time, where 0 is its start. The first such note stands."""
    if not was_given(db, assignment_id, learner_id):
        _set_assignee(db, assignment_id, learner_id, "given_at", since)


def note_start(db: Db, assignment_id: int, learner_id: int, now: float) -> None:
    """Note when a pupil began a check-up."""
    _set_assignee(db, assignment_id, learner_id, "started_at", now)


def give_more_minutes(db: Db, assignment_id: int, learner_id: int, minutes: int | None) -> None:
    """Set a pupil's own time limit for a check-up, or with None take it away."""
    _set_assignee(db, assignment_id, learner_id, "minutes", minutes)


def note_left(db: Db, assignment_id: int, learner_id: int, now: float) -> None:
    """Note that a pupil who had an assignment has left its class."""
    _set_assignee(db, assignment_id, learner_id, "left_at", now)


def was_given(db: Db, assignment_id: int, learner_id: int) -> bool:
    """Whether it has been noted that a pupil had an assignment."""
    sql = "SELECT given_at FROM assignees WHERE assignment_id = ? AND learner_id = ?"
    return db.value(sql, [assignment_id, learner_id]) is not None


def give_more_time(db: Db, assignment_id: int, learner_id: int, due_at: float | None) -> None:
    """Set a pupil's own due time, or with None take it away."""
    _set_assignee(db, assignment_id, learner_id, "due_at", due_at)


def _set_assignee(db: Db, assignment_id: int, learner_id: int, column: str, value: Any) -> None:
    sql = f"""INSERT INTO assignees (assignment_id, learner_id, {column}) VALUES (?, ?, ?)
        ON CONFLICT (assignment_id, learner_id) DO UPDATE SET {column} = excluded.{column}"""
    db.run(sql, [assignment_id, learner_id, value])
