"""Saved groups of pupils."""

from collections.abc import Iterable

from trainer.store.connection import Db


def names(db: Db, class_id: int) -> dict[int, str]:
    """Return the name of each of a class's groups by its id, oldest first."""
    return dict(db.tuples("SELECT id, name FROM pupil_groups WHERE class_id = ? ORDER BY id", [class_id]))


def members(db: Db, class_id: int) -> set[tuple[int, int]]:
    """Return each pair of a class's group and a pupil in it, as ids."""
    sql = "SELECT group_id, learner_id FROM group_members JOIN pupil_groups ON id = group_id WHERE class_id = ?"
    return set(db.tuples(sql, [class_id]))


def add(db: Db, class_id: int, name: str) -> int:
    """Add an empty group, and return its id."""
    return db.add("pupil_groups", {"class_id": class_id, "name": name})


def change(db: Db, group_id: int, name: str, learner_ids: Iterable[int]) -> None:
    """Give a group this name, and these pupils in place of any others."""
    db.change("pupil_groups", group_id, name=name)
    db.run("DELETE FROM group_members WHERE group_id = ?", [group_id])
    for learner_id in learner_ids:
        db.add("group_members", {"group_id": group_id, "learner_id": learner_id})


def delete(db: Db, class_id: int, group_id: int) -> None:
    """Delete one of a class's groups. No work goes with it."""
    db.run("DELETE FROM pupil_groups WHERE class_id = ? AND id = ?", [class_id, group_id])
