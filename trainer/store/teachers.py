"""Teachers, their passwords, and one-time links."""

import secrets
import threading
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from werkzeug.security import check_password_hash, generate_password_hash

from trainer.store.connection import Db, Row
from trainer.store.learners import digest
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import tidy_name

INVITE_DAYS = 7
MIN_PASSWORD = 10
MAX_PASSWORD = 200
MAX_USERNAME = 100
_HASHING = threading.Lock()
T = TypeVar("T")


def tidy_username(typed: str) -> str:
    return tidy_name(typed).casefold()


def _one_at_a_time(hashing: Callable[..., T], *arguments: str) -> T:
    # Each hash takes 32 MB.
    with _HASHING:
        return hashing(*arguments)


def _hashed(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(_("A password needs from {low} to {high} characters.", low=MIN_PASSWORD, high=MAX_PASSWORD))
    return _one_at_a_time(generate_password_hash, unicodedata.normalize("NFC", password))


def usernames(db: Db) -> list[str]:
    return db.column("SELECT username FROM teachers ORDER BY id")


def username_of(db: Db, teacher_id: int) -> str:
    return str(db.value("SELECT username FROM teachers WHERE id = ?", [teacher_id]))


def id_of(db: Db, username: str) -> int | None:
    # SQLite ignores the case of Latin letters only.
    wanted, rows = tidy_username(username), db.all("SELECT id, username FROM teachers")
    return next((int(row["id"]) for row in rows if tidy_username(row["username"]) == wanted), None)


def invite(db: Db, now: float, teacher_id: int | None = None) -> str:
    """A one-time token: to sign up, or with a `teacher_id` to choose that teacher a new password."""
    token = secrets.token_urlsafe(24)
    with db.writing():
        db.run("DELETE FROM invites WHERE expires_at < ?", [now])
        db.add("invites", {"token": digest(token), "expires_at": now + INVITE_DAYS * 86400, "teacher_id": teacher_id})
    return token


def invitation_link(db: Db, address: str, now: float, teacher_id: int | None = None) -> str:
    # A browser never sends what follows the #, so no server or proxy can log it.
    return f"{address.rstrip('/')}/teach/{'reset' if teacher_id else 'signup'}#{invite(db, now, teacher_id)}"


def open_invite(db: Db, token: str, now: float) -> Row | None:
    sql = """SELECT teacher_id, username FROM invites LEFT JOIN teachers ON teachers.id = teacher_id
        WHERE token = ? AND expires_at >= ?"""
    return db.one(sql, [digest(token), now])


def accept_invite(db: Db, token: str, username: str, password: str, now: float) -> int:
    hashed, username = _hashed(password), tidy_name(username)
    with db.writing():
        found = open_invite(db, token, now)
        if found is None:
            raise InputError(_("This link has been used, or is too old. Ask for a new one."))
        db.run("DELETE FROM invites WHERE token = ?", [digest(token)])
        if teacher_id := found["teacher_id"]:
            db.change("teachers", teacher_id, password=hashed)
            db.run("UPDATE logins SET teacher_id = NULL WHERE teacher_id = ?", [teacher_id])
            db.run("DELETE FROM invites WHERE teacher_id = ?", [teacher_id])
            return int(teacher_id)
        if not 0 < len(username) <= MAX_USERNAME:
            raise InputError(_("Type a name of at most {limit} characters.", limit=MAX_USERNAME))
        if id_of(db, username):
            raise InputError(_("Another teacher has this user name. Choose a different one."))
        return db.add("teachers", {"username": username, "password": hashed, "created_at": now})


def check_password(db: Db, username: str, password: str) -> int | None:
    row = db.one("SELECT id, password FROM teachers WHERE id = ?", [id_of(db, username)])
    password = unicodedata.normalize("NFC", password[: MAX_PASSWORD + 1])
    if row is None:
        # The same work either way, so that timing does not tell which names exist.
        _one_at_a_time(generate_password_hash, password)
        return None
    return int(row["id"]) if _one_at_a_time(check_password_hash, row["password"], password) else None
