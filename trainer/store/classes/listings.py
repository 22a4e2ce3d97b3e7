"""The names and ids under which class lists have known each pupil."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from trainer.store.accounts import learners
from trainer.store.connection import Db


@dataclass
class Listing:
    names: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    class_ids: set[int] = field(default_factory=set)


def remember(db: Db, learner_id: int, class_id: int, name: str, keys: Iterable[str] = ()) -> None:
    for kind, value in (("name", name), *(("key", key) for key in keys)):
        db.add(
            "listings",
            {"learner_id": learner_id, "class_id": class_id, "kind": kind, "value": value},
            "INSERT OR IGNORE",
        )


def of_pupil(db: Db, learner_id: int) -> Listing:
    """With those of everyone who has been merged into them."""
    listing = Listing()
    for member in learners.with_merged(db, learner_id):
        for class_id, kind, value in db.tuples(
            "SELECT class_id, kind, value FROM listings WHERE learner_id = ?", [member]
        ):
            listing.class_ids.add(class_id)
            (listing.names if kind == "name" else listing.keys).add(value)
    return listing
