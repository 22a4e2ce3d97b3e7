"""Teachers, and their one-time links."""

from trainer.store.accounts.logins import digest
from trainer.store.connection import Db, Row
from trainer.text.typed import tidy_name

INVITE_DAYS = 7
# For a teacher who comes from a learning platform. No password has this hash.
NO_PASSWORD = ""


def tidy_username(typed: str) -> str:
    return tidy_name(typed).casefold()


def usernames(db: Db) -> list[str]:
    return db.column("SELECT username FROM teachers ORDER BY id")


def username_of(db: Db, teacher_id: int) -> str:
    return str(db.value("SELECT username FROM teachers WHERE id = ?", [teacher_id]))


def id_of(db: Db, username: str) -> int | None:
    # SQLite ignores the case of Latin letters only.
    wanted = tidy_username(username)
    for teacher_id, name in db.tuples("SELECT id, username FROM teachers"):
        if tidy_username(name) == wanted:
            return int(teacher_id)
    return None


def password_hash(db: Db, teacher_id: int) -> str:
    return str(db.value("SELECT password FROM teachers WHERE id = ?", [teacher_id]))


def add(db: Db, username: str, hashed_password: str, now: float) -> int:
    return db.add("teachers", {"username": username, "password": hashed_password, "created_at": now})


def change_password(db: Db, teacher_id: int, hashed_password: str) -> None:
    with db.writing():
        db.change("teachers", teacher_id, password=hashed_password)
        db.run("DELETE FROM invites WHERE teacher_id = ?", [teacher_id])


def add_invite(db: Db, token: str, now: float, teacher_id: int | None) -> None:
    """To sign up, or with a `teacher_id` to choose that teacher a new password."""
    with db.writing():
        db.run("DELETE FROM invites WHERE expires_at < ?", [now])
        db.add("invites", {"token": digest(token), "expires_at": now + INVITE_DAYS * 86400, "teacher_id": teacher_id})


def open_invite(db: Db, token: str, now: float) -> Row | None:
    return db.one("SELECT teacher_id FROM invites WHERE token = ? AND expires_at >= ?", [digest(token), now])


def delete_invite(db: Db, token: str) -> None:
    db.run("DELETE FROM invites WHERE token = ?", [digest(token)])


def hand_everything_to(db: Db, teacher_id: int, heir_id: int) -> None:
    """The first account is deleted. Its classes must have been handed over already."""
    for table in ("boards", "jobs", "lti_teachers"):
        db.run(f"UPDATE OR IGNORE {table} SET teacher_id = ? WHERE teacher_id = ?", [heir_id, teacher_id])
    for table in ("boards", "invites"):
        db.run(f"DELETE FROM {table} WHERE teacher_id = ?", [teacher_id])
    db.run("DELETE FROM teachers WHERE id = ?", [teacher_id])
