"""A platform's courses, with their members and their links to assignments."""

import json
from typing import Any

from trainer.lti.course import Course, CourseMember, Link
from trainer.store.connection import Db, Row
from trainer.text.translation import Phrase

_ACTIVE = "SELECT * FROM lti_courses WHERE platform_id IN (SELECT id FROM lti_platforms WHERE active)"


def stored_fault(fault: Phrase | None) -> str | None:
    """A message about a failure as it is stored, so that it can be shown later in any language."""
    if fault is None:
        return None
    return json.dumps(fault.dump())


def read_fault(stored: str | None) -> Phrase | None:
    """The message that `stored_fault` wrote."""
    if not stored:
        return None
    return Phrase.load(json.loads(stored))


def _course(row: Row) -> Course:
    row["fault"] = read_fault(row["fault"])
    return Course(**row)


def _find_active(db: Db, condition: str, *values: Any) -> Course | None:
    row = db.one(f"{_ACTIVE} AND {condition}", values)
    if row is None:
        return None
    return _course(row)


def active(db: Db) -> list[Course]:
    """The courses of every platform that is still registered."""
    return [_course(row) for row in db.all(_ACTIVE)]


def find(db: Db, course_id: int) -> Course | None:
    """The course with this id, if its platform is still registered."""
    return _find_active(db, "id = ?", course_id)


def of_context(db: Db, platform_id: int, context_id: str) -> Course | None:
    """The course that a platform knows by this id of its own."""
    return _find_active(db, "platform_id = ? AND context_id = ?", platform_id, context_id)


def of_class(db: Db, class_id: int) -> Course | None:
    """A class's course, if it has one on a platform that is still registered."""
    return _find_active(db, "class_id = ?", class_id)


def class_ids(db: Db) -> list[int]:
    """The ids of the classes that have a course, even on a platform that has been removed."""
    return db.column("SELECT class_id FROM lti_courses")


def add(db: Db, platform_id: int, context_id: str, class_id: int, title: str) -> int:
    """Tie a platform's course to a class, and return the course's id."""
    row = {"platform_id": platform_id, "context_id": context_id, "class_id": class_id, "title": title}
    return db.add("lti_courses", row)


def change(db: Db, course_id: int, **values: Any) -> None:
    """Set some of a course's columns."""
    db.change("lti_courses", course_id, **values)


def members(db: Db, course_id: int) -> list[CourseMember]:
    """A course's pupils in the order in which they came, including those who have left."""
    rows = db.all("SELECT * FROM lti_members WHERE course_id = ? ORDER BY id", [course_id])
    return [CourseMember(**row) for row in rows]


def find_member(db: Db, course_id: int, member_id: int) -> CourseMember | None:
    """The member of a course with this id, unless they have been erased."""
    return _find_member(db, "course_id = ? AND id = ?", course_id, member_id)


def member_with_subject(db: Db, course_id: int, subject: str) -> CourseMember | None:
    """The member of a course whom its platform knows by this id of its own."""
    return _find_member(db, "course_id = ? AND subject = ?", course_id, subject)


def _find_member(db: Db, condition: str, *values: Any) -> CourseMember | None:
    row = db.one(f"SELECT * FROM lti_members WHERE {condition} ORDER BY id", values)
    if row is None:
        return None
    return CourseMember(**row)


def add_member(db: Db, course_id: int, subject: str, person: str, name: str, **values: Any) -> None:
    """Store a member of a course, and note their hash, `person`, as seen there."""
    db.add("lti_members", {"course_id": course_id, "subject": subject, "name": name, **values})
    db.add("lti_seen", {"course_id": course_id, "person": person}, "INSERT OR IGNORE")


def change_member(db: Db, member_id: int, **values: Any) -> None:
    """Set some of a member's columns."""
    db.change("lti_members", member_id, **values)


def delete_member(db: Db, member_id: int) -> None:
    """Delete a member. Their hash stays among those seen."""
    db.run("DELETE FROM lti_members WHERE id = ?", [member_id])


def delete_unconfirmed(db: Db) -> None:
    """Delete the members whose only pupil here was an unconfirmed match that has now been erased."""
    db.run("DELETE FROM lti_members WHERE learner_id IS NULL AND match_id IS NULL")


def seen(db: Db, course_id: int) -> set[str]:
    """The hashes of everyone whom a course has had. They outlast an erasure, and keep the erased pupil out."""
    return set(db.column("SELECT person FROM lti_seen WHERE course_id = ?", [course_id]))


def forget_seen(db: Db, course_id: int, person: str) -> None:
    """Forget that a course has had this person, so that they can come again as a new pupil."""
    db.run("DELETE FROM lti_seen WHERE course_id = ? AND person = ?", [course_id, person])


def links(db: Db, course_id: int) -> list[Link]:
    """A course's links to this site, in the order in which they were first opened."""
    rows = db.all("SELECT * FROM lti_links WHERE course_id = ? ORDER BY id", [course_id])
    return [Link(**row) for row in rows]


def find_link(db: Db, course_id: int, row_id: int | None) -> Link | None:
    """One of a course's links, by the id that it has here and not on the platform."""
    row = db.one("SELECT * FROM lti_links WHERE course_id = ? AND id = ?", [course_id, row_id])
    if row is None:
        return None
    return Link(**row)


def add_link(db: Db, course_id: int, link_id: str) -> Link:
    """Return the link that a platform knows by `link_id`, storing it first if it is new."""
    empty = dict.fromkeys(("title", "wished", "line_item_url", "line_items_url"), "")
    db.add("lti_links", {"course_id": course_id, "link_id": link_id, **empty}, "INSERT OR IGNORE")
    return next(link for link in links(db, course_id) if link.link_id == link_id)


def change_link(db: Db, row_id: int, **values: Any) -> None:
    """Set some of a link's columns."""
    db.change("lti_links", row_id, **values)


def has_member_for(db: Db, learner_ids: list[int]) -> bool:
    """Whether a launch from any course logs in one of these learners."""
    sql = "SELECT 1 FROM lti_members WHERE learner_id = ?"
    return any(db.value(sql, [learner_id]) for learner_id in learner_ids)
