"""What a pupil's teacher has given her, as her front page lists it."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.queries.assignments.homework import open_assignments, own_standings
from trainer.queries.assignments.own_tasks import OwnTask, open_tasks
from trainer.queries.markbook.comments import own_comments
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.comments import Comment
from trainer.school.marking import TermMark
from trainer.school.reports import PupilRow
from trainer.school.titles import in_readers_language
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.wording import moment_in_words
from trainer.web.markbook.marks_view import mark_in_words

_FINISHED_SETS_SHOWN = 2


@dataclass(frozen=True, kw_only=True)
class GivenRow:
    title: str
    url: str
    how_far: Phrase | str
    due: Phrase | None
    is_overdue: bool
    button: Phrase


@dataclass(frozen=True)
class GivenList:
    rows: list[GivenRow]
    first_to_do: GivenRow | None
    nothing_is_due: bool
    comments: list[Comment]


def given_list(visitor: Visitor) -> GivenList:
    """Return her tasks, her unfinished sets, and the last sets that she finished."""
    given = open_assignments(visitor, _FINISHED_SETS_SHOWN)
    homework = [row for row in own_standings(visitor, given) if not row.mark.excused]
    tasks = open_tasks(visitor, given)
    waiting = [_set_row(visitor, work) for work in homework if work.has_something_to_do]
    finished = [work for work in homework if not work.has_something_to_do]
    finished.sort(key=lambda work: work.assignment.id, reverse=True)
    to_do = waiting + [_task_row(visitor, task) for task in tasks if not task.is_done]
    rows = [_task_row(visitor, task) for task in tasks] + waiting
    rows += [_set_row(visitor, work) for work in finished[:_FINISHED_SETS_SHOWN]]
    return GivenList(
        rows,
        first_to_do=next(iter(to_do), None),
        nothing_is_due=not waiting and not tasks,
        comments=own_comments(visitor),
    )


def own_mark_in_words(visitor: Visitor, mark: TermMark) -> Phrase | None:
    """Tell a pupil her mark, once it counts."""
    if visitor.learner is None or visitor.by_tapped_name:
        return None
    if mark.counted is None or mark.is_missing:
        return None
    figure = mark_in_words(mark, visitor.learner.class_scale).figure
    if mark.overridden:
        return _("Your mark: {mark}, set by your teacher", mark=figure)
    return _("Your mark: {mark}", mark=figure)


def _set_row(visitor: Visitor, homework: PupilRow) -> GivenRow:
    marks = homework.marks
    due = _due(visitor, homework.assignment)
    how_far = _("{done} of {total} done", done=marks.finished, total=marks.total)
    if not homework.has_something_to_do:
        button = _("Look back")
        due = None
        how_far = own_mark_in_words(visitor, homework.mark) or how_far
    elif marks.finished:
        button = _("Go on")
    else:
        button = _("Start")
    return GivenRow(
        title=in_readers_language(homework.assignment),
        url=cached_url_for("homework.resume", set_id=homework.assignment.id),
        how_far=how_far,
        due=due,
        is_overdue=homework.mark.is_overdue,
        button=button,
    )


def _task_row(visitor: Visitor, task: OwnTask) -> GivenRow:
    assignment = task.assignment
    percent = task.mark.percent or 0
    due = _due(visitor, assignment)
    how_far: Phrase | str
    if assignment.kind is AssignmentKind.ROUTINE:
        how_far = _("This week: {percent}%", percent=percent)
        due = None
    elif assignment.kind is AssignmentKind.PATH:
        how_far = _("{percent}% done", percent=percent)
    else:
        how_far = _("Play it to its end")
    # A task's percentage is its mark.
    if visitor.by_tapped_name:
        how_far = ""
    button = _("Go on")
    if task.mark.earned is None:
        button = _("Start")
    return GivenRow(
        title=in_readers_language(assignment),
        url=cached_url_for("homework.resume", set_id=assignment.id),
        how_far=how_far,
        due=due,
        is_overdue=due is not None and task.mark.is_overdue,
        button=button,
    )


def _due(visitor: Visitor, assignment: Assignment) -> Phrase | None:
    if not assignment.due_at:
        return None
    return _("due {time}", time=moment_in_words(assignment.due_at, visitor.class_zone))
