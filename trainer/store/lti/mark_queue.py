"""Marks on their way to a platform. A row holds the latest mark of one member for one link."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from trainer.store.connection import Db, Row
from trainer.store.lti.courses import read_fault, stored_fault
from trainer.text.translation import Phrase

# The next try of a mark that waits for the teacher.
NEVER = math.inf
_OF_COURSE = "link_id IN (SELECT id FROM lti_links WHERE course_id = ? AND line_item_url != '')"


class Mark(NamedTuple):
    """What a platform is told of one pupil's work."""

    percent: int | None
    finished: bool


NO_MARK = Mark(percent=None, finished=False)


@dataclass(frozen=True)
class QueuedMark:
    """A mark that the platform does not have yet, and how sending it has gone."""

    id: int
    link_id: int
    member_id: int
    percent: int | None
    finished: bool
    next_try_at: float
    tries: int
    # The time that went with the last try. The platform takes only a later one.
    stamp: int
    ever_sent: bool
    # Whether the platform has been told that the work was handed in.
    handed_in: bool
    fault: Phrase | None


def latest(db: Db, link_id: int) -> dict[int, Mark]:
    """Each member's latest mark for a link, whether or not it has been sent, by the member's id."""
    rows = db.tuples("SELECT member_id, percent, finished FROM lti_marks WHERE link_id = ?", [link_id])
    return {member_id: Mark(percent, bool(finished)) for member_id, percent, finished in rows}


def put(db: Db, link_id: int, member_id: int, mark: Mark) -> None:
    """Queue a member's mark to be sent at once, in place of any earlier one."""
    # From a SELECT, since the pupil may have been erased a moment ago.
    sql = """INSERT INTO lti_marks (link_id, member_id, percent, finished, next_try_at)
        SELECT ?1, id, ?3, ?4, 0 FROM lti_members WHERE id = ?2
        ON CONFLICT (link_id, member_id) DO UPDATE SET percent = ?3, finished = ?4, next_try_at = 0, tries = 0"""
    db.run(sql, [link_id, member_id, mark.percent, mark.finished])


def waiting(db: Db, course_id: int) -> list[QueuedMark]:
    """A course's unsent marks, soonest first. Those of members who have left are passed over."""
    sql = f"""SELECT * FROM lti_marks WHERE next_try_at IS NOT NULL AND {_OF_COURSE}
        AND member_id NOT IN (SELECT id FROM lti_members WHERE has_left) ORDER BY next_try_at, id"""
    return [_queued_mark(row) for row in db.all(sql, [course_id])]


def _queued_mark(row: Row) -> QueuedMark:
    row["fault"] = read_fault(row["fault"])
    return QueuedMark(**row)


def count_sent(db: Db, course_id: int) -> int:
    """How many of a course's marks the platform has."""
    return int(db.value(f"SELECT count(*) FROM lti_marks WHERE next_try_at IS NULL AND {_OF_COURSE}", [course_id]))


def save_stamp(db: Db, mark: QueuedMark, stamp: int) -> None:
    """Store the time that is about to be sent with a mark."""
    db.change("lti_marks", mark.id, stamp=stamp)


def note_sent(db: Db, mark: QueuedMark) -> None:
    """Note that the platform has taken a mark."""
    handed_in = mark.handed_in or mark.finished
    db.change("lti_marks", mark.id, next_try_at=None, tries=0, ever_sent=True, handed_in=handed_in, fault=None)


def note_failed(db: Db, mark: QueuedMark, fault: Phrase, next_try_at: float) -> None:
    """Note why a mark did not arrive, and when to try again."""
    db.change("lti_marks", mark.id, next_try_at=next_try_at, tries=mark.tries + 1, fault=stored_fault(fault))


def retry_now(db: Db, course_id: int) -> None:
    """Make all of a course's unsent marks due at once."""
    db.run(f"UPDATE lti_marks SET next_try_at = 0 WHERE next_try_at IS NOT NULL AND {_OF_COURSE}", [course_id])


def send_again(db: Db, link_id: int) -> None:
    """Queue all of a link's marks again, even those that have been sent."""
    db.run("UPDATE lti_marks SET next_try_at = 0, tries = 0, handed_in = 0 WHERE link_id = ?", [link_id])


def forget(db: Db, link_id: int) -> None:
    """Delete a link's marks from the queue. The markbook keeps them."""
    db.run("DELETE FROM lti_marks WHERE link_id = ?", [link_id])
