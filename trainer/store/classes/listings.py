"""The names and ids under which class lists have known each pupil."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from trainer.store.connection import Db


@dataclass
class Listing:
    """How lists have named one pupil, their hashed ids there, and the classes whose lists they were on."""

    names: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    # What sorts of id those are. Releases up to format 012 did not note that.
    key_kinds: set[str] = field(default_factory=set)
    class_ids: set[int] = field(default_factory=set)


def remember(
    db: Db, learner_id: int, class_id: int, name: str, keys: Iterable[str] = (), key_kinds: Iterable[str] = ()
) -> None:
    """Note that a class's list has a pupil under this name and these hashed ids."""
    pupil = {"learner_id": learner_id, "class_id": class_id}
    db.add("listings", {**pupil, "kind": "name", "value": name}, "INSERT OR IGNORE")
    for key in keys:
        db.add("listings", {**pupil, "kind": "key", "value": key}, "INSERT OR IGNORE")
    for key_kind in key_kinds:
        db.add("listings", {**pupil, "kind": "key-kind", "value": key_kind}, "INSERT OR IGNORE")


def of_pupil(db: Db, learner_id: int) -> Listing:
    """How lists have known a pupil, and everyone who has been merged into them."""
    return of_pupils(db, [learner_id])[learner_id]


def of_pupils(db: Db, learner_ids: Collection[int]) -> dict[int, Listing]:
    """How lists have known each of these pupils, and everyone who has been merged into them."""
    sql = """WITH RECURSIVE family (pupil_id, member_id) AS (
            SELECT value, value FROM json_each(?)
            UNION SELECT pupil_id, learners.id FROM learners JOIN family ON merged_into = member_id
        ) SELECT pupil_id, class_id, kind, value FROM family JOIN listings ON learner_id = member_id"""
    by_pupil = {learner_id: Listing() for learner_id in learner_ids}
    for learner_id, class_id, kind, value in db.tuples(sql, [json.dumps(list(learner_ids))]):
        listing = by_pupil[learner_id]
        listing.class_ids.add(class_id)
        if kind == "name":
            listing.names.add(value)
        elif kind == "key":
            listing.keys.add(value)
        else:
            listing.key_kinds.add(value)
    return by_pupil
