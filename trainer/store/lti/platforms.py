"""Registered platforms, the site's key, the teachers who come from them, and one-time values."""

from dataclasses import asdict

from trainer.lti.keys import new_private_key
from trainer.lti.platform import Platform
from trainer.store.accounts.logins import digest
from trainer.store.connection import Db


def registered(db: Db) -> list[Platform]:
    columns = "issuer, client_id, deployment, auth_url, token_url, keys_url, service_urls, id"
    return [Platform(*row) for row in db.tuples(f"SELECT {columns} FROM lti_platforms WHERE active ORDER BY id")]


def find(db: Db, platform_id: int) -> Platform | None:
    return next((one for one in registered(db) if one.id == platform_id), None)


def save(db: Db, platform: Platform) -> int:
    """Registering one again changes its addresses, and those of its client id's other deployments."""
    key = private_key(db) or new_private_key()
    with db.writing():
        db.add("settings", {"name": "lti_key", "value": key}, "INSERT OR IGNORE")
        db.add("lti_platforms", asdict(platform) | {"id": None}, "INSERT OR IGNORE")
        same, names = "issuer = ? AND client_id = ?", [platform.issuer, platform.client_id]
        addresses = [platform.auth_url, platform.token_url, platform.keys_url]
        db.run(f"UPDATE lti_platforms SET auth_url = ?, token_url = ?, keys_url = ? WHERE {same}", addresses + names)
        sql = f"SELECT id FROM lti_platforms WHERE {same} AND deployment = ?"
        platform_id = int(db.value(sql, [*names, platform.deployment]))
        db.change("lti_platforms", platform_id, active=True, service_urls=platform.service_urls)
    return platform_id


def remove(db: Db, platform_id: int) -> None:
    db.change("lti_platforms", platform_id, active=False)


def private_key(db: Db) -> str:
    """Empty until a platform has been registered."""
    return str(db.value("SELECT value FROM settings WHERE name = 'lti_key'") or "")


def use_once(db: Db, token: str, now: float, expires_at: float) -> bool:
    """False if it has been used before."""
    with db.writing():
        db.run("DELETE FROM lti_used WHERE expires_at < ?", [now])
        return db.run("INSERT OR IGNORE INTO lti_used VALUES (?, ?)", [digest(token), expires_at]).rowcount == 1


def teacher_of(db: Db, platform_id: int, person: str) -> int | None:
    sql = "SELECT teacher_id FROM lti_teachers WHERE platform_id = ? AND person = ?"
    teacher_id: int | None = db.value(sql, [platform_id, person])
    return teacher_id


def save_teacher(db: Db, platform_id: int, person: str, teacher_id: int) -> None:
    db.add("lti_teachers", {"platform_id": platform_id, "person": person, "teacher_id": teacher_id})
