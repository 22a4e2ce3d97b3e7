"""Learners, their codes, and which browser is whose."""

import hashlib
from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Any

from trainer.learning.rating import Rating
from trainer.school.codes import new_code
from trainer.store.connection import Db, Row

# A teacher who walks away from a shared computer is not logged in the next day.
TEACHER_LOGIN_SECONDS = 12 * 3600
_COLUMNS = """learners.id, learners.name, code, skill, rated, form, class_id, classes.name AS class_name, board,
    classes.zone AS class_zone, learners.archived OR coalesce(classes.archived, 0) AS archived"""
_WITH_CLASS = "LEFT JOIN classes ON classes.id = class_id"


@dataclass(frozen=True)
class Learner:
    """A guest, or with a `class_id` a pupil."""

    id: int
    name: str
    code: str
    rating: Rating
    class_id: int | None
    class_name: str | None
    class_zone: str | None
    board: str | None
    archived: bool
    # In a class list, namesakes are numbered from 1.
    namesake: int | None = None

    @property
    def listed_name(self) -> str:
        return f"{self.name} ({self.namesake})" if self.namesake else self.name


@dataclass(frozen=True)
class Login:
    learner: Learner | None = None
    teacher_id: int | None = None
    since: float = 0


def digest(token: str) -> str:
    """Tokens are stored hashed, so that a backup holds no working cookie or link."""
    return hashlib.sha256(token.encode()).hexdigest()


def _learner(row: Row) -> Learner:
    rating = Rating(row["skill"], row["rated"], row["form"])
    names = ("class_id", "class_name", "class_zone", "board")
    return Learner(
        row["id"], row["name"], row["code"], rating, archived=bool(row["archived"]), **{n: row[n] for n in names}
    )


def by_id(db: Db, learner_id: int) -> Learner | None:
    row = db.one(f"SELECT {_COLUMNS} FROM learners {_WITH_CLASS} WHERE learners.id = ?", [learner_id])
    return _learner(row) if row else None


def by_code(db: Db, code: str) -> Learner | None:
    row = db.one(f"SELECT {_COLUMNS} FROM learners {_WITH_CLASS} WHERE code = ?", [code])
    return _learner(row) if row else None


def of_class(db: Db, class_id: int) -> list[Learner]:
    """Archived pupils too, in the order of the class list."""
    rows = db.all(f"SELECT {_COLUMNS} FROM learners {_WITH_CLASS} WHERE class_id = ? ORDER BY learners.id", [class_id])
    pupils, bearers, met = [], Counter(row["name"] for row in rows), Counter[str]()
    for pupil in map(_learner, rows):
        met[pupil.name] += 1
        pupils.append(replace(pupil, namesake=met[pupil.name]) if bearers[pupil.name] > 1 else pupil)
    return pupils


def as_listed(db: Db, learner_id: int) -> Learner | None:
    """A pupil with their number among namesakes."""
    class_id = db.value("SELECT class_id FROM learners WHERE id = ?", [learner_id])
    return next((pupil for pupil in of_class(db, class_id) if pupil.id == learner_id), None)


def login(db: Db, token: str, now: float) -> Login:
    row = db.one(
        f"""SELECT logins.teacher_id, logins.created_at, {_COLUMNS}
        FROM logins LEFT JOIN learners ON learners.id = learner_id {_WITH_CLASS} WHERE token = ?""",
        [digest(token)],
    )
    if row is None:
        return Login()
    teacher_id = row["teacher_id"] if now - row["created_at"] < TEACHER_LOGIN_SECONDS else None
    return Login(_learner(row) if row["id"] else None, teacher_id, row["created_at"])


def log_in(db: Db, token: str, learner_id: int | None, teacher_id: int | None, now: float) -> None:
    row = {"token": digest(token), "learner_id": learner_id, "teacher_id": teacher_id, "created_at": now}
    db.add("logins", row, "REPLACE")


def log_out(db: Db, token: str) -> None:
    db.run("DELETE FROM logins WHERE token = ?", [digest(token)])


def _unused_code(db: Db) -> str:
    while by_code(db, code := new_code()):
        pass
    return code


def add(db: Db, now: float, name: str = "", class_id: int | None = None) -> int:
    with db.writing():
        row = {"code": _unused_code(db), "name": name, "class_id": class_id, "created_at": now}
        return db.add("learners", row | asdict(Rating()))


def for_browser(db: Db, token: str, now: float) -> int:
    """The browser's learner, made now if this is their first answer. Two racing requests get the same one."""
    with db.writing():
        found = login(db, token, now)
        if found.learner:
            return found.learner.id
        learner_id = add(db, now)
        log_in(db, token, learner_id, found.teacher_id, found.since if found.teacher_id else now)
        return learner_id


def change(db: Db, learner_id: int, **values: Any) -> None:
    db.change("learners", learner_id, **values)


def replace_code(db: Db, learner_id: int) -> None:
    """A new code. The old one stops working, and every browser that used it is logged out."""
    with db.writing():
        db.change("learners", learner_id, code=_unused_code(db))
        db.run("DELETE FROM logins WHERE learner_id = ?", [learner_id])


def erase(db: Db, learner_id: int) -> None:
    db.run("DELETE FROM learners WHERE id = ?", [learner_id])
    # The log would otherwise hold the old pages until it is next reused.
    db.all("PRAGMA wal_checkpoint(TRUNCATE)")
