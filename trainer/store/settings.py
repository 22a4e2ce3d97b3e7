"""Values that the site keeps about itself."""

from trainer.store.connection import Db


def secret_key(db: Db) -> str:
    return str(db.value("SELECT value FROM settings WHERE name = 'secret_key'"))


def last_address(db: Db) -> str:
    """Where the site was last served, for the links that commands print."""
    return str(db.value("SELECT value FROM settings WHERE name = 'address'") or "http://127.0.0.1:8000")


def save_address(db: Db, url: str) -> None:
    if url != last_address(db):
        db.add("settings", {"name": "address", "value": url}, "REPLACE")


def last_day_without_tiers(db: Db) -> str:
    """Empty for a school that has always had them."""
    return str(db.value("SELECT value FROM settings WHERE name = 'last_day_without_tiers'") or "")


def alive_at(db: Db) -> float:
    """When a server was last known to be running. It is kept up only while something is being timed."""
    return float(db.value("SELECT value FROM settings WHERE name = 'alive_at'") or 0)


def save_alive_at(db: Db, now: float) -> None:
    db.add("settings", {"name": "alive_at", "value": repr(now)}, "REPLACE")
