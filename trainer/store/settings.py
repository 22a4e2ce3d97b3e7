"""Values that the site keeps about itself."""

from trainer.school.administration import Switch
from trainer.store.connection import Db


def _read(db: Db, name: str) -> str | None:
    value: str | None = db.value("SELECT value FROM settings WHERE name = ?", [name])
    return value


def _save(db: Db, name: str, value: str) -> None:
    db.add("settings", {"name": name, "value": value}, "REPLACE")


def secret_key(db: Db) -> str:
    """The key with which the site signs cookies, stamps and tickets."""
    return str(_read(db, "secret_key"))


def last_address(db: Db) -> str:
    """Where the site was last served, for the links that commands print."""
    return _read(db, "address") or "http://127.0.0.1:8000"


def save_address(db: Db, url: str) -> None:
    """Note where the site is being served."""
    if url != last_address(db):
        _save(db, "address", url)


def is_on(db: Db, switch: Switch) -> bool:
    """Whether the administrator has turned something on."""
    return _read(db, switch) == "on"


def turn(db: Db, switch: Switch, on: bool) -> None:
    """Turn something on or off."""
    if on:
        _save(db, switch, "on")
    else:
        _save(db, switch, "off")


def classroom_addresses(db: Db) -> list[str]:
    """Where the classroom's devices reach the server, because its switch is on. The likeliest comes first."""
    return (_read(db, "classroom_addresses") or "").split()


def save_classroom_addresses(db: Db, urls: list[str]) -> None:
    """Note where the server has begun to listen for the classroom."""
    if urls != classroom_addresses(db):
        _save(db, "classroom_addresses", " ".join(urls))


def last_day_without_tiers(db: Db) -> str:
    """The last date on which the daily five had no tiers. Empty for a school that has always had them."""
    return str(_read(db, "last_day_without_tiers") or "")


def alive_at(db: Db) -> float:
    """When a server was last known to be running. It is kept up only while something is being timed."""
    return float(_read(db, "alive_at") or 0)


def save_alive_at(db: Db, now: float) -> None:
    """Note that a server is running now."""
    _save(db, "alive_at", repr(now))


def save_probe(db: Db, now: float) -> None:
    """Write something, to show that writing works."""
    _save(db, "probed_at", repr(now))
