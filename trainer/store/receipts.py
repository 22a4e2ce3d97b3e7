"""What each recently sent form led to, so that a repeat of it can be given the same result."""

import json
from typing import Any, NamedTuple

from trainer.store.connection import Db

# By count and not by age, so that a wrong clock forgets nothing. It is weeks of a class's answers.
KEPT = 50_000
_ADDED_BETWEEN_PRUNINGS = 100


class Receipt(NamedTuple):
    """Proof that a form has acted. Its action's result may well be None."""

    result: Any


def find(db: Db, form_key: str) -> Receipt | None:
    """The receipt of a form that has been sent before."""
    stored = db.value("SELECT result FROM receipts WHERE form_key = ?", [form_key])
    if stored is None:
        return None
    return Receipt(json.loads(stored))


def add(db: Db, form_key: str, result: Any) -> None:
    """Store what a form led to, and now and then delete the oldest receipts."""
    receipt_id = db.add("receipts", {"form_key": form_key, "result": json.dumps(result)})
    if receipt_id % _ADDED_BETWEEN_PRUNINGS == 0:
        db.run("DELETE FROM receipts WHERE id <= ?", [receipt_id - KEPT])
