"""Who administers the school, whose account is closed, and the log of what was done."""

from trainer.school.administration import Account, Act, LoggedAct
from trainer.store.connection import Db

_ACCOUNTS = "SELECT id, username, is_admin, closed_at IS NOT NULL FROM teachers"
_ACTS_SHOWN = 50


def accounts(db: Db) -> list[Account]:
    """List every teacher's account, with closed ones last."""
    return [Account(*row) for row in db.tuples(f"{_ACCOUNTS} ORDER BY closed_at IS NOT NULL, username")]


def open_account(db: Db, teacher_id: int | None) -> Account | None:
    """Return a teacher's account, unless there is none or it is closed."""
    rows = db.tuples(f"{_ACCOUNTS} WHERE id = ? AND closed_at IS NULL", [teacher_id])
    if not rows:
        return None
    return Account(*rows[0])


def count(db: Db) -> int:
    return int(db.value("SELECT count(*) FROM teachers WHERE is_admin"))


def set_admin(db: Db, teacher_id: int, is_admin: bool) -> None:
    db.change("teachers", teacher_id, is_admin=is_admin)


def close(db: Db, teacher_id: int, heir_id: int, now: float) -> None:
    """Close an account, void its reset links, and give its boards to another teacher."""
    db.change("teachers", teacher_id, closed_at=now, is_admin=False)
    db.run("DELETE FROM invites WHERE teacher_id = ?", [teacher_id])
    db.run("UPDATE OR IGNORE boards SET teacher_id = ? WHERE teacher_id = ?", [heir_id, teacher_id])


def log(db: Db, logged: LoggedAct) -> None:
    db.add("admin_log", logged._asdict())


def latest_acts(db: Db) -> list[LoggedAct]:
    """List what was done lately, latest first."""
    rows = db.tuples("SELECT at, done_by, act, subject FROM admin_log ORDER BY id DESC LIMIT ?", [_ACTS_SHOWN])
    return [LoggedAct(at, done_by, Act(act), subject) for at, done_by, act, subject in rows]


def guests_unseen_since(db: Db, since: float) -> list[int]:
    """List the guests who have done nothing since a time. Work that was merged belongs to its new owner."""
    sql = """SELECT id FROM learners
        WHERE class_id IS NULL AND merged_into IS NULL AND created_at < ?1
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE learner_id = learners.id AND at >= ?1)
        AND NOT EXISTS (SELECT 1 FROM games WHERE learner_id = learners.id AND coalesce(ended_at, begun_at) >= ?1)
        AND NOT EXISTS (SELECT 1 FROM purchases WHERE learner_id = learners.id AND at >= ?1)
        AND NOT EXISTS (SELECT 1 FROM logins WHERE learner_id = learners.id AND created_at >= ?1)
        AND NOT EXISTS (SELECT 1 FROM presence WHERE learner_id = learners.id AND seen_at >= ?1)"""
    return db.column(sql, [since])
