"""Which browser is whose."""

import hashlib
from dataclasses import dataclass

from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.connection import Db

# A teacher who walks away from a shared computer is not logged in the next day.
TEACHER_LOGIN_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Login:
    learner: Learner | None = None
    teacher_id: int | None = None
    since: float = 0
    # The class's device on which the pupil tapped her name, if that is how she logged in.
    device_id: int | None = None


def digest(token: str) -> str:
    """Tokens are stored hashed, so that a backup holds no working cookie or link."""
    return hashlib.sha256(token.encode()).hexdigest()


def find(db: Db, token: str, now: float) -> Login:
    """Return who is logged in on the browser with this token. A merged learner's login opens her new account."""
    sql = f"""SELECT logins.teacher_id, logins.created_at, logins.device_id, {learners.COLUMNS}
        FROM logins LEFT JOIN learners ON learners.id = learner_id {learners.WITH_CLASS} WHERE token = ?"""
    row = db.one(sql, [digest(token)])
    if row is None:
        return Login()
    learner = None
    if row["id"]:
        learner = learners.from_row(db, row)
    if learner and learner.merged_into:
        learner = learners.by_id(db, learner.account_id)
    teacher_id = None
    if now - row["created_at"] < TEACHER_LOGIN_SECONDS:
        teacher_id = row["teacher_id"]
    return Login(learner, teacher_id, row["created_at"], row["device_id"])


def save(
    db: Db, token: str, learner_id: int | None, teacher_id: int | None, since: float, device_id: int | None = None
) -> None:
    row = {
        "token": digest(token),
        "learner_id": learner_id,
        "teacher_id": teacher_id,
        "created_at": since,
        "device_id": device_id,
    }
    db.add("logins", row, "REPLACE")


def delete(db: Db, token: str) -> None:
    db.run("DELETE FROM logins WHERE token = ?", [digest(token)])


def end_all_of_learner(db: Db, learner_id: int) -> None:
    db.run("DELETE FROM logins WHERE learner_id = ?", [learner_id])


def end_all_of_teacher(db: Db, teacher_id: int) -> None:
    db.run("UPDATE logins SET teacher_id = NULL WHERE teacher_id = ?", [teacher_id])
