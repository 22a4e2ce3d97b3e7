"""Tablets that a teacher has given over to a class."""

from trainer.school.devices import ClassDevice
from trainer.store.accounts.logins import digest
from trainer.store.connection import Db

_DEVICES = "SELECT id, class_id, created_at FROM class_devices"


def add(db: Db, token: str, class_id: int, now: float) -> None:
    db.add("class_devices", {"token": digest(token), "class_id": class_id, "created_at": now})


def find(db: Db, token: str) -> ClassDevice | None:
    """Return the device that keeps this token, unless it has been ended or its class archived."""
    sql = f"{_DEVICES} WHERE token = ? AND class_id IN (SELECT id FROM classes WHERE NOT archived)"
    rows = db.tuples(sql, [digest(token)])
    if not rows:
        return None
    return ClassDevice(*rows[0])


def of_class(db: Db, class_id: int) -> list[ClassDevice]:
    return [ClassDevice(*row) for row in db.tuples(f"{_DEVICES} WHERE class_id = ? ORDER BY id", [class_id])]


def delete(db: Db, class_id: int, device_id: int | None) -> None:
    """End a class's device, and with it the login that was made on it."""
    db.run("DELETE FROM class_devices WHERE id = ? AND class_id = ?", [device_id, class_id])
