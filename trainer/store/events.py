"""Which topics have changed, for live pages. A topic has one row, whose id rises with each change."""

import json
from collections.abc import Sequence

from trainer.store.connection import Db

# Work has changed hands or is gone: a merge, its undoing, or an erasure.
OWNERS_TOPIC = "owners"


def game_topic(key: str) -> str:
    return f"game/{key}"


def set_topic(assignment_id: int) -> str:
    return f"set/{assignment_id}"


def class_topic(class_id: int) -> str:
    return f"class/{class_id}"


def learner_topic(learner_id: int) -> str:
    return f"learner/{learner_id}"


def dailies_topic(learner_id: int) -> str:
    """A learner has finished a puzzle of a daily five."""
    return f"dailies/{learner_id}"


def calls_topic(class_id: int) -> str:
    """An activity has begun or ended."""
    return f"calls/{class_id}"


def live_topic(class_id: int) -> str:
    """What the pupils see of an activity has changed."""
    return f"live/{class_id}"


def activity_topic(activity_id: int) -> str:
    """What the teacher sees of it has changed."""
    return f"activity/{activity_id}"


def job_topic(job_id: int) -> str:
    return f"job/{job_id}"


def announce(db: Db, topic: str) -> None:
    db.add("events", {"topic": topic}, "REPLACE")


def forget(db: Db, topic: str) -> None:
    db.run("DELETE FROM events WHERE topic = ?", [topic])


def latest(db: Db, topics: Sequence[str]) -> int:
    sql = f"SELECT coalesce(max(id), 0) FROM events WHERE topic IN ({', '.join('?' * len(topics))})"
    return int(db.value(sql, topics))


def latest_of_each(db: Db, topics: Sequence[str]) -> dict[str, int]:
    return dict(
        db.tuples("SELECT topic, id FROM events WHERE topic IN (SELECT value FROM json_each(?))", [json.dumps(topics)])
    )


def newest(db: Db) -> int:
    return int(db.value("SELECT coalesce(max(id), 0) FROM events"))


def after(db: Db, event_id: int) -> list[tuple[int, str]]:
    return db.tuples("SELECT id, topic FROM events WHERE id > ? ORDER BY id", [event_id])
