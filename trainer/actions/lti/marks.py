"""Sending marks back. They are read from the markbook, so a crash can delay one but never lose it."""

import math
import time

from trainer.access.ownership import or_404
from trainer.access.signing import Signer
from trainer.actions.lti.members import services_for, update_list
from trainer.lti.calls import Refused
from trainer.lti.course import Course, Link
from trainer.lti.services import ColumnGone, Score
from trainer.queries.lti.courses import pupil_of_member
from trainer.queries.markbook.columns import Column, Columns
from trainer.school.assignment import Assignment, State
from trainer.school.marking import average
from trainer.store import events
from trainer.store.assignments import assignments
from trainer.store.classes import class_work, classes
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.lti import courses, mark_queue
from trainer.store.lti.mark_queue import NO_MARK, Mark, QueuedMark
from trainer.text.errors import InputError

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 3600
_LIST_SECONDS = 6 * 3600
# Some changes, such as a week's end, leave no trace in the data.
_RECHECK_SECONDS = 300
# So that one slow course does not hold up the others, or the server's stopping.
_SENDING_SECONDS = 3


def keep_in_step(folder: DataFolder, signer: Signer, now: float, checked: dict[int, int]) -> bool:
    """Update each course's list when that is due, and queue and send its marks. Returns whether there is any course.

    `checked` remembers how each course stood when its marks were last read from the markbook.
    """
    db = folder.db
    active = courses.active(db)
    for course in active:
        if now - course.asked_at > _LIST_SECONDS:
            update_list(db, signer, course, now)
        _queue_if_changed(folder, course, now, checked)
        _send_waiting(db, course, now)
    return bool(active)


def _queue_if_changed(folder: DataFolder, course: Course, now: float, checked: dict[int, int]) -> None:
    links = [link for link in courses.links(folder.db, course.id) if link.takes_marks]
    if not links:
        return
    state = _state_of(folder.db, course, links, now)
    if checked.get(course.id) == state:
        return
    for link in links:
        _queue_changes(folder, course, link, now)
    checked[course.id] = state


def _state_of(db: Db, course: Course, links: list[Link], now: float) -> int:
    """A hash that changes whenever any of a course's marks may have changed."""
    topics = [events.class_topic(course.class_id)]
    topics += [events.set_topic(link.assignment_id or 0) for link in links]
    last_answers = class_work.last_seen(db, course.class_id)
    latest_event = events.latest(db, topics)
    members = courses.members(db, course.id)
    recheck_number = now // _RECHECK_SECONDS
    return hash((latest_event, *last_answers.items(), *links, *members, recheck_number))


def _queue_changes(folder: DataFolder, course: Course, link: Link, now: float) -> None:
    """Queue each of a link's marks that differs from the one that was queued last."""
    db = folder.db
    assignment = _assignment_of(db, link)
    if assignment.state is not State.GIVEN:
        return
    school_class = or_404(classes.find(db, course.class_id))
    columns = Columns(folder, school_class, now).of([assignment])
    queued = mark_queue.latest(db, link.id)
    for member in courses.members(db, course.id):
        pupil = pupil_of_member(db, member)
        if pupil is None:
            continue
        mark = _mark_in(columns, pupil.id, now)
        if mark != queued.get(member.id, NO_MARK):
            mark_queue.put(db, link.id, member.id, mark)


def _assignment_of(db: Db, link: Link) -> Assignment:
    return or_404(assignments.find(db, or_404(link.assignment_id)))


def _mark_in(columns: list[Column], learner_id: int, now: float) -> Mark:
    """A pupil's mark in one assignment's columns. A routine's weeks make one mark, their average."""
    marks = [column.marks[learner_id] for column in columns if learner_id in column.marks]
    percent = average(mark.counted for mark in marks)
    if percent is None:
        # Work that is under way goes as it stands, and as unfinished.
        percent = average(mark.percent for mark in marks)
    if percent is None:
        return NO_MARK
    if columns[0].week:
        return Mark(percent, finished=columns[0].assignment.is_late(now))
    return Mark(percent, finished=marks[0].is_settled or marks[0].is_due)


def _send_waiting(db: Db, course: Course, now: float) -> None:
    due = [mark for mark in mark_queue.waiting(db, course.id) if mark.next_try_at <= now]
    deadline = time.monotonic() + _SENDING_SECONDS
    for place, mark in enumerate(due):
        if time.monotonic() > deadline:
            return
        try:
            _send(db, course, mark, now)
        except ColumnGone as gone:
            mark_queue.note_failed(db, mark, gone.phrase, mark_queue.NEVER)
        except Refused as refusal:
            # A refusal is about this one mark.
            _try_later(db, mark, refusal, now)
        except InputError as error:
            # With the platform out of reach, the rest need not wait to hear so.
            for unsent in due[place:]:
                _try_later(db, unsent, error, now)
            return


def _try_later(db: Db, mark: QueuedMark, error: InputError, now: float) -> None:
    """Note a failure. Each one doubles the wait before the next try, up to a limit."""
    doublings = min(mark.tries, 20)
    wait = min(_FIRST_RETRY_SECONDS * 2**doublings, _LONGEST_RETRY_SECONDS)
    mark_queue.note_failed(db, mark, error.phrase, now + wait)


def _send(db: Db, course: Course, mark: QueuedMark, now: float) -> None:
    services = services_for(db, course, now)
    link = or_404(courses.find_link(db, course.id, mark.link_id))
    member = courses.find_member(db, course.id, mark.member_id)
    # Since the mark was queued, its pupil may have been erased, or its link unlinked.
    if member is None or not link.takes_marks:
        return
    # Saved first: the platform may take a mark whose answer never comes, and will refuse the same stamp again.
    stamp = max(math.floor(now), mark.stamp + 1)
    mark_queue.save_stamp(db, mark, stamp)
    score = Score(
        subject=member.subject,
        percent=mark.percent,
        finished=bool(mark.finished),
        stamp=stamp,
        is_hand_in=bool(mark.finished) and not mark.handed_in,
    )
    services.send_mark(link.line_item_url, score)
    mark_queue.note_sent(db, mark)
