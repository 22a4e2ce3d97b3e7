"""Part of step 004: the text of each `works.slot` becomes columns."""

import sqlite3
from typing import Any

from sqlite_utils import Database

_COPIED = """id, learner_id, source, puzzle_id, kind, stage, steps, mistakes, sum_mistakes, hints, stage_hints,
    stage_mistakes, outcome, score, skill_after, begun_at, touched_at, day, zone"""


def unpack_slots(db: Database) -> None:
    for work_id, source, slot in db.execute("SELECT id, source, slot FROM works"):
        columns = _columns(source, slot.split("/"))
        sql = f"""INSERT INTO new_works ({_COPIED}, {", ".join(columns)})
            SELECT {_COPIED}, {", ".join("?" * len(columns))} FROM works WHERE id = ?"""
        db.conn.execute(sql, [*columns.values(), work_id])


def _columns(source: str, parts: list[str]) -> dict[str, Any]:
    match source, parts:
        case _, ["merged", _work_id, *original]:
            return _columns(source, original) | {"superseded": True}
        case "daily", [day, number]:
            return {"daily_date": day, "number": int(number)}
        case "lesson", [lesson, lesson_round, number]:
            return {"lesson": lesson, "lesson_round": int(lesson_round), "number": int(number)}
        case "set", [assignment_id, item_id]:
            return {"assignment_id": int(assignment_id), "item_id": int(item_id)}
        case "replay", ["game", game_id, fingerprint]:
            return {"game_id": int(game_id), "puzzle_tag": fingerprint}
        case "replay", [work_id]:
            return {"replay_of": int(work_id)}
        case "practice", [topic, number, tag]:
            return _topic(topic) | {"number": int(number), "puzzle_tag": tag}
    raise sqlite3.DatabaseError(f"unknown place of work: {source} {'/'.join(parts)}")


def _topic(text: str) -> dict[str, Any]:
    columns = {"topic_kind": "", "topic_level": 1, "topic_fact": ""}
    name, _dash, last = text.rpartition("-")
    if name == "fact":
        return columns | {"topic_fact": last}
    if name:
        return columns | {"topic_kind": name, "topic_level": int(last)}
    return columns
