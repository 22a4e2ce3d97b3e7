"""A pupil's path work, games and routines."""

from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.path import PathStep
from trainer.queries.assignments.task_marks import TaskMarker
from trainer.school.assignment import Assignee, Assignment, AssignmentKind
from trainer.school.marking import TermMark
from trainer.store.assignments import assignments
from trainer.store.markbook import markbook


class OwnTask(NamedTuple):
    """A task, and how one pupil stands on it. A routine's mark is that of its latest week."""

    assignment: Assignment
    mark: TermMark
    # For path work, the step to do next; for a game, the key of one that is under way.
    step: PathStep | None
    game: str | None
    # For a routine.
    done_today: bool

    @property
    def is_done(self) -> bool:
        """Whether there is nothing more to do today."""
        return self.mark.is_settled or self.done_today


def own_task(visitor: Visitor, assignment: Assignment) -> OwnTask:
    """Read how the visitor stands on one task, which carries her own due time."""
    return _own_tasks(visitor, [assignment])[0]


def open_tasks(visitor: Visitor, given: list[Assignment]) -> list[OwnTask]:
    """Read the tasks among some assignments that are still to do, and this week's routines."""
    tasks = []
    for assignment in given:
        is_past_routine = _is_routine(assignment) and assignment.is_late(visitor.now)
        if not assignment.is_set and not is_past_routine:
            tasks.append(assignment)
    asked_for = [task for task in _own_tasks(visitor, tasks) if not task.mark.excused]
    return [task for task in asked_for if _is_routine(task.assignment) or not task.is_done]


def _is_routine(assignment: Assignment) -> bool:
    return assignment.kind is AssignmentKind.ROUTINE


def _own_tasks(visitor: Visitor, tasks: list[Assignment]) -> list[OwnTask]:
    if not tasks:
        return []
    learner_id = visitor.learner_id
    task_ids = [task.id for task in tasks]
    stored = assignments.find_each(visitor.db, task_ids)
    assignees = assignments.assignees_of_each(visitor.db, task_ids)
    overrides = markbook.overrides_of_each(visitor.db, task_ids)
    marker = TaskMarker(
        visitor.db, list(stored.values()), [learner_id], visitor.class_zone, visitor.now, latest_week_only=True
    )
    own_tasks = []
    for task in tasks:
        assignee = assignees[task.id].get(learner_id, Assignee())
        marks = marker.marks(stored[task.id], learner_id, assignee, overrides[task.id])
        week = max(marks, default="")
        own = OwnTask(
            assignment=task,
            mark=marks.get(week, TermMark()),
            step=marker.next_step(task, learner_id),
            game=marker.game_under_way(task, learner_id),
            done_today=marker.is_day_done(task, learner_id),
        )
        own_tasks.append(own)
    return own_tasks
