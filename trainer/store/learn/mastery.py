"""How well each learner knows each entry of the table."""

from trainer.engine.table import TableEntry
from trainer.learning.mastery import Mastery
from trainer.store.connection import Db

_COLUMNS = "hits, misses, run, millis, due"


def find(db: Db, learner_id: int, entry_key: str) -> Mastery:
    row = db.one(f"SELECT {_COLUMNS} FROM mastery WHERE learner_id = ? AND fact = ?", [learner_id, entry_key])
    return Mastery(**row or {})


def save(db: Db, learner_id: int, entry_key: str, mastery: Mastery) -> None:
    db.add("mastery", {"learner_id": learner_id, "fact": entry_key, **vars(mastery)}, "REPLACE")


def clear(db: Db, learner_id: int) -> None:
    db.run("DELETE FROM mastery WHERE learner_id = ?", [learner_id])


def of_learner(db: Db, learner_id: int) -> dict[TableEntry, Mastery]:
    return _by_fact(db, "learner_id = ?", learner_id)


def under_review(db: Db, learner_id: int) -> dict[TableEntry, Mastery]:
    return _by_fact(db, "learner_id = ? AND due IS NOT NULL", learner_id)


def _by_fact(db: Db, condition: str, learner_id: int) -> dict[TableEntry, Mastery]:
    rows = db.tuples(f"SELECT fact, {_COLUMNS} FROM mastery WHERE {condition}", [learner_id])
    return {TableEntry.from_key(key): Mastery(*rest) for key, *rest in rows}
