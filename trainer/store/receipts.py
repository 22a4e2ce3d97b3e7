"""What each recently sent form led to, so that a repeat of it can be given the same result."""

import json
from typing import Any, NamedTuple

from trainer.store.connection import Db

# By count and not by age, so that a wrong clock forgets nothing. It is weeks of a class's answers.
KEPT = 50_000


class Receipt(NamedTuple):
    result: Any


def find(db: Db, form_key: str) -> Receipt | None:
    stored = db.value("SELECT result FROM receipts WHERE form_key = ?", [form_key])
    return None if stored is None else Receipt(json.loads(stored))


def add(db: Db, form_key: str, result: Any) -> None:
    receipt_id = db.add("receipts", {"form_key": form_key, "result": json.dumps(result)})
    if receipt_id % 100 == 0:
        db.run("DELETE FROM receipts WHERE id <= ?", [receipt_id - KEPT])
