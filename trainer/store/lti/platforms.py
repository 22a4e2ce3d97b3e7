"""Registered platforms, the site's key, the teachers who come from them, and one-time values."""

from dataclasses import asdict

from trainer.lti.keys import new_private_key
from trainer.lti.platform import Platform
from trainer.store.accounts.logins import digest
from trainer.store.connection import Db


def registered(db: Db) -> list[Platform]:
    """Every platform that has not been removed, oldest first."""
    columns = "issuer, client_id, deployment, auth_url, token_url, keys_url, service_urls, id"
    rows = db.all(f"SELECT {columns} FROM lti_platforms WHERE active ORDER BY id")
    return [Platform(**row) for row in rows]


def find(db: Db, platform_id: int) -> Platform | None:
    """The platform with this id, unless it has been removed."""
    for platform in registered(db):
        if platform.id == platform_id:
            return platform
    return None


def save(db: Db, platform: Platform) -> int:
    """Register a platform, and return its id. The first one also makes the site's key.

    Registering one again changes its addresses, and those of its client id's other deployments.
    """
    key = private_key(db) or new_private_key()
    with db.writing():
        db.add("settings", {"name": "lti_key", "value": key}, "INSERT OR IGNORE")
        db.add("lti_platforms", asdict(platform) | {"id": None}, "INSERT OR IGNORE")
        db.run(
            "UPDATE lti_platforms SET auth_url = ?, token_url = ?, keys_url = ? WHERE issuer = ? AND client_id = ?",
            [platform.auth_url, platform.token_url, platform.keys_url, platform.issuer, platform.client_id],
        )
        sql = "SELECT id FROM lti_platforms WHERE issuer = ? AND client_id = ? AND deployment = ?"
        platform_id = int(db.value(sql, [platform.issuer, platform.client_id, platform.deployment]))
        db.change("lti_platforms", platform_id, active=True, service_urls=platform.service_urls)
    return platform_id


def remove(db: Db, platform_id: int) -> None:
    """Switch a platform off. Its row stays, so that registering it again finds its courses and people."""
    db.change("lti_platforms", platform_id, active=False)


def private_key(db: Db) -> str:
    """The key with which the site signs what it sends to platforms. Empty until one has been registered."""
    return str(db.value("SELECT value FROM settings WHERE name = 'lti_key'") or "")


def use_once(db: Db, token: str, now: float, expires_at: float) -> bool:
    """Use up a one-time value. Returns False if it has been used before."""
    with db.writing():
        db.run("DELETE FROM lti_used WHERE expires_at < ?", [now])
        return db.run("INSERT OR IGNORE INTO lti_used VALUES (?, ?)", [digest(token), expires_at]).rowcount == 1


def teacher_of(db: Db, platform_id: int, person: str) -> int | None:
    """The id of the teacher whom a platform's person logs in as, by that person's hash."""
    sql = "SELECT teacher_id FROM lti_teachers WHERE platform_id = ? AND person = ?"
    teacher_id: int | None = db.value(sql, [platform_id, person])
    return teacher_id


def save_teacher(db: Db, platform_id: int, person: str, teacher_id: int) -> None:
    """Tie a platform's person to a teacher's account."""
    db.add("lti_teachers", {"platform_id": platform_id, "person": person, "teacher_id": teacher_id})
