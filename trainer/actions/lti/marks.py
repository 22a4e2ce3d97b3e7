"""Sending marks back. They are read from the markbook, so a crash can delay one but never lose it."""

import math
import time

from trainer.access.ownership import or_404
from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.actions.lti.members import services_for, update_list
from trainer.actions.once import acts_once
from trainer.lti.calls import Refused
from trainer.lti.course import Course, Link
from trainer.queries.lti.courses import linkable_assignment, own_course
from trainer.queries.markbook.columns import Column, Columns
from trainer.school.assignment import State
from trainer.school.marking import average
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.lti import courses, mark_queue
from trainer.store.lti.mark_queue import Mark, QueuedMark
from trainer.text.errors import InputError

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 3600
_LIST_SECONDS = 6 * 3600
# Some changes, such as a week's end, leave no trace in the data.
_RECHECK_SECONDS = 300
# So that one slow course does not hold up the others, or the server's stopping.
_SENDING_SECONDS = 3


def keep_in_step(folder: DataFolder, signer: Signer, now: float, checked: dict[int, object]) -> bool:
    """Returns whether any course is left. `checked` remembers how each stood when its marks were last read."""
    db, active = folder.db, courses.active(folder.db)
    for course in active:
        if now - course.asked_at > _LIST_SECONDS:
            update_list(db, signer, course, now)
        links = [link for link in courses.links(db, course.id) if _takes_marks(link)]
        if links and checked.get(course.id) != (state := _state_of(db, course, links, now)):
            for link in links:
                _queue_changes(folder, course, link, now)
            checked[course.id] = state
        _send_waiting(db, course, now)
    return bool(active)


def _takes_marks(link: Link) -> bool:
    return bool(link.assignment_id and (link.line_item_url or link.line_items_url))


def _state_of(db: Db, course: Course, links: list[Link], now: float) -> object:
    topics = [events.class_topic(course.class_id), *(events.set_topic(link.assignment_id or 0) for link in links)]
    answered = classes.last_seen(db, course.class_id)
    return hash(
        (events.latest(db, topics), *answered.items(), *links, *courses.members(db, course.id), now // _RECHECK_SECONDS)
    )


def _queue_changes(folder: DataFolder, course: Course, link: Link, now: float) -> None:
    db = folder.db
    assignment = or_404(assignments.find(db, or_404(link.assignment_id)))
    if assignment.state is not State.GIVEN:
        return
    columns = Columns(folder, or_404(classes.find(db, course.class_id)), now).of([assignment])
    queued = mark_queue.latest(db, link.id)
    for member in courses.members(db, course.id):
        if pupil := learners.account_of(db, member.learner_id) if member.learner_id else None:
            mark = _mark_in(columns, pupil.id, now)
            if mark != queued.get(member.id, (None, False)):
                mark_queue.put(db, link.id, member.id, mark)


def _mark_in(columns: list[Column], learner_id: int, now: float) -> Mark:
    """A routine's weeks make one mark, their average."""
    marks = [column.marks[learner_id] for column in columns if learner_id in column.marks]
    percent = average(mark.percent for mark in marks)
    if percent is None:
        return None, False
    return percent, columns[0].assignment.is_late(now) if columns[0].week else marks[0].is_settled


def _send_waiting(db: Db, course: Course, now: float) -> None:
    due = [mark for mark in mark_queue.waiting(db, course.id) if mark.next_try_at <= now]
    deadline = time.monotonic() + _SENDING_SECONDS
    for place, mark in enumerate(due):
        if time.monotonic() > deadline:
            return
        try:
            _send(db, course, mark, now)
        except InputError as error:
            # A refusal is about this one mark. With the platform out of reach, the rest need not wait to hear so.
            is_own_fault = isinstance(error, Refused)
            for failed in [mark] if is_own_fault else due[place:]:
                wait = min(_FIRST_RETRY_SECONDS * 2 ** min(failed.tries, 20), _LONGEST_RETRY_SECONDS)
                mark_queue.note_failed(db, failed, error.phrase, now + wait)
            if not is_own_fault:
                return


def _send(db: Db, course: Course, mark: QueuedMark, now: float) -> None:
    services = services_for(db, course, now)
    link = next(one for one in courses.links(db, course.id) if one.id == mark.link_id)
    member = next((one for one in courses.members(db, course.id) if one.id == mark.member_id), None)
    if member is None:
        return
    url = link.line_item_url
    if not url:
        title = or_404(assignments.find(db, or_404(link.assignment_id))).title
        url = services.line_item(link.line_items_url, link.link_id, title)
        courses.change_link(db, link.id, line_item_url=url)
    # Saved first: the platform may take a mark whose answer never comes, and will refuse the same stamp again.
    stamp = max(math.floor(now), mark.stamp + 1)
    mark_queue.save_stamp(db, mark, stamp)
    services.send_mark(url, member.subject, mark.percent, mark.finished, stamp, mark.ever_sent)
    mark_queue.note_sent(db, mark)


@acts_once
def retry_marks(visitor: Visitor, class_id: int) -> None:
    mark_queue.retry_now(visitor.db, own_course(visitor, class_id).id)


@acts_once
def choose_for_link(visitor: Visitor, class_id: int, link_id: int | None, assignment_id: int | None) -> None:
    """For a link that was made without deep linking, or copied from another course."""
    course = own_course(visitor, class_id)
    link = or_404(next((one for one in courses.links(visitor.db, course.id) if one.id == link_id), None))
    courses.change_link(visitor.db, link.id, assignment_id=linkable_assignment(visitor, course, assignment_id).id)
