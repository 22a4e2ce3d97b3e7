"""A platform's courses, with their members and their links to assignments."""

import json
from typing import Any

from trainer.lti.course import Course, CourseMember, Link
from trainer.store.connection import Db
from trainer.text.translation import Phrase

_ACTIVE = "SELECT * FROM lti_courses WHERE platform_id IN (SELECT id FROM lti_platforms WHERE active)"


def stored_fault(fault: Phrase | None) -> str | None:
    return None if fault is None else json.dumps(fault.dump())


def read_fault(stored: str | None) -> Phrase | None:
    return Phrase.load(json.loads(stored)) if stored else None


def _courses(db: Db, condition: str = "1", *values: Any) -> list[Course]:
    rows = db.all(f"{_ACTIVE} AND {condition}", values)
    return [Course(**{**row, "fault": read_fault(row["fault"])}) for row in rows]


def active(db: Db) -> list[Course]:
    return _courses(db)


def find(db: Db, course_id: int) -> Course | None:
    return next(iter(_courses(db, "id = ?", course_id)), None)


def of_context(db: Db, platform_id: int, context_id: str) -> Course | None:
    return next(iter(_courses(db, "platform_id = ? AND context_id = ?", platform_id, context_id)), None)


def of_class(db: Db, class_id: int) -> Course | None:
    return next(iter(_courses(db, "class_id = ?", class_id)), None)


def classes_with_one(db: Db) -> list[int]:
    return db.column("SELECT class_id FROM lti_courses")


def add(db: Db, platform_id: int, context_id: str, class_id: int, title: str) -> int:
    return db.add(
        "lti_courses", {"platform_id": platform_id, "context_id": context_id, "class_id": class_id, "title": title}
    )


def change(db: Db, course_id: int, **values: Any) -> None:
    db.change("lti_courses", course_id, **values)


def members(db: Db, course_id: int) -> list[CourseMember]:
    return [
        CourseMember(**row) for row in db.all("SELECT * FROM lti_members WHERE course_id = ? ORDER BY id", [course_id])
    ]


def add_member(db: Db, course_id: int, subject: str, person: str, name: str, **values: Any) -> None:
    db.add("lti_members", {"course_id": course_id, "subject": subject, "name": name, **values})
    db.add("lti_seen", {"course_id": course_id, "person": person}, "INSERT OR IGNORE")


def change_member(db: Db, member_id: int, **values: Any) -> None:
    db.change("lti_members", member_id, **values)


def delete_member(db: Db, member_id: int) -> None:
    db.run("DELETE FROM lti_members WHERE id = ?", [member_id])


def delete_unconfirmed(db: Db) -> None:
    """Those whose only pupil here was a match that has now been erased."""
    db.run("DELETE FROM lti_members WHERE learner_id IS NULL AND match_id IS NULL")


def seen(db: Db, course_id: int) -> set[str]:
    return set(db.column("SELECT person FROM lti_seen WHERE course_id = ?", [course_id]))


def forget_seen(db: Db, course_id: int, person: str) -> None:
    db.run("DELETE FROM lti_seen WHERE course_id = ? AND person = ?", [course_id, person])


def links(db: Db, course_id: int) -> list[Link]:
    return [Link(**row) for row in db.all("SELECT * FROM lti_links WHERE course_id = ? ORDER BY id", [course_id])]


def add_link(db: Db, course_id: int, link_id: str) -> Link:
    empty = dict.fromkeys(("title", "wished", "line_item_url", "line_items_url"), "")
    db.add("lti_links", {"course_id": course_id, "link_id": link_id, **empty}, "INSERT OR IGNORE")
    return next(link for link in links(db, course_id) if link.link_id == link_id)


def change_link(db: Db, row_id: int, **values: Any) -> None:
    db.change("lti_links", row_id, **values)


def has_member_for(db: Db, learner_ids: list[int]) -> bool:
    return any(db.value("SELECT 1 FROM lti_members WHERE learner_id = ?", [one]) for one in learner_ids)
