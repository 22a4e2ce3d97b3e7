"""Teachers, and their one-time links."""

from dataclasses import dataclass

from trainer.store.accounts.logins import digest
from trainer.store.connection import Db
from trainer.text.typed import tidy_name, without_joiners

INVITE_DAYS = 7
# For a teacher who comes from a learning platform. No password has this hash.
NO_PASSWORD = ""
_INVITE_SECONDS = INVITE_DAYS * 24 * 3600


@dataclass(frozen=True)
class Invite:
    """A one-time link that still works. With a `teacher_id` it resets that teacher's password."""

    teacher_id: int | None


def tidy_username(typed: str) -> str:
    """A user name in the form in which user names are compared."""
    return without_joiners(tidy_name(typed)).casefold()


def usernames(db: Db) -> list[str]:
    """Every teacher's user name, in the order in which they signed up."""
    return db.column("SELECT username FROM teachers ORDER BY id")


def username_of(db: Db, teacher_id: int) -> str:
    """A teacher's user name, as they typed it."""
    return str(db.value("SELECT username FROM teachers WHERE id = ?", [teacher_id]))


def id_of(db: Db, username: str) -> int | None:
    """The id of the teacher with this user name, whatever its case and spacing."""
    # SQLite ignores the case of Latin letters only.
    wanted = tidy_username(username)
    for teacher_id, name in db.tuples("SELECT id, username FROM teachers"):
        if tidy_username(name) == wanted:
            return int(teacher_id)
    return None


def password_hash(db: Db, teacher_id: int) -> str:
    """The stored hash of a teacher's password, or `NO_PASSWORD`."""
    return str(db.value("SELECT password FROM teachers WHERE id = ?", [teacher_id]))


def has_password(db: Db, teacher_id: int) -> bool:
    """Whether a teacher can log in without a learning platform."""
    return password_hash(db, teacher_id) != NO_PASSWORD


def add(db: Db, username: str, hashed_password: str, now: float) -> int:
    """Store a teacher, and return the id."""
    return db.add("teachers", {"username": username, "password": hashed_password, "created_at": now})


def change_password(db: Db, teacher_id: int, hashed_password: str) -> None:
    """Store a teacher's new password, and void any links that would reset it."""
    with db.writing():
        db.change("teachers", teacher_id, password=hashed_password)
        db.run("DELETE FROM invites WHERE teacher_id = ?", [teacher_id])


def add_invite(db: Db, token: str, now: float, teacher_id: int | None) -> None:
    """Store a one-time link to sign up, or with a `teacher_id` to choose that teacher a new password."""
    with db.writing():
        db.run("DELETE FROM invites WHERE expires_at < ?", [now])
        db.add("invites", {"token": digest(token), "expires_at": now + _INVITE_SECONDS, "teacher_id": teacher_id})


def open_invite(db: Db, token: str, now: float) -> Invite | None:
    """The one-time link with this token, unless it has been used or has expired."""
    row = db.one("SELECT teacher_id FROM invites WHERE token = ? AND expires_at >= ?", [digest(token), now])
    if row is None:
        return None
    return Invite(row["teacher_id"])


def delete_invite(db: Db, token: str) -> None:
    """Use up a one-time link."""
    db.run("DELETE FROM invites WHERE token = ?", [digest(token)])


def hand_everything_to(db: Db, teacher_id: int, heir_id: int) -> None:
    """Give a teacher's boards, jobs and platform logins to another, and delete the first one's account.

    The classes must have been handed over already.
    """
    for table in ("boards", "jobs", "lti_teachers"):
        db.run(f"UPDATE OR IGNORE {table} SET teacher_id = ? WHERE teacher_id = ?", [heir_id, teacher_id])
    for table in ("boards", "invites"):
        db.run(f"DELETE FROM {table} WHERE teacher_id = ?", [teacher_id])
    db.run("DELETE FROM teachers WHERE id = ?", [teacher_id])
