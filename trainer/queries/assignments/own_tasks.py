"""A pupil's path work, games and routines."""

from typing import NamedTuple

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.learning.path import PathStep
from trainer.queries.learn.path import path_progress
from trainer.queries.markbook.columns import Columns
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.marking import TermMark
from trainer.school.tasks import ROUTINES, steps_of
from trainer.store.assignments import assignments, task_work
from trainer.store.classes import classes
from trainer.store.play import games


class OwnTask(NamedTuple):
    assignment: Assignment
    mark: TermMark
    # For path work, the step to do next; for a game, the key of one that is under way.
    step: PathStep | None
    game: str | None
    # For a routine.
    done_today: bool

    @property
    def is_done(self) -> bool:
        return self.mark.is_settled or self.done_today


def own_task(visitor: Visitor, assignment: Assignment) -> OwnTask:
    """`assignment` carries the pupil's own due time."""
    db, learner_id = visitor.db, visitor.learner_id
    stored = or_404(assignments.find(db, assignment.id))
    columns = Columns(visitor.folder, or_404(classes.find(db, stored.class_id)), visitor.now, only=learner_id).of(
        [stored]
    )
    done = path_progress(visitor).done if stored.kind is AssignmentKind.PATH else set()
    step = next((one for one in steps_of(stored.target) if one.number not in done), None)
    game = games.open_against(db, learner_id, stored.target) if stored.kind is AssignmentKind.GAME else None
    return OwnTask(assignment, columns[-1].marks.get(learner_id, TermMark()), step, game, _done_today(visitor, stored))


def _done_today(visitor: Visitor, assignment: Assignment) -> bool:
    if assignment.kind is not AssignmentKind.ROUTINE:
        return False
    aim, today = ROUTINES[or_404(assignment.target)], visitor.today.isoformat()
    return task_work.puzzles_by_day(visitor.db, visitor.learner_id, aim.source, today).get(today, 0) >= aim.puzzles


def open_tasks(visitor: Visitor) -> list[OwnTask]:
    """What is still to do, and this week's routines."""
    if visitor.learner is None or not visitor.learner.gets_sets:
        return []
    tasks = []
    for assignment in assignments.open_to(visitor.db, visitor.learner, visitor.now):
        is_routine = assignment.kind is AssignmentKind.ROUTINE
        if assignment.kind is not AssignmentKind.SET and not (is_routine and assignment.is_late(visitor.now)):
            task = own_task(visitor, assignment)
            if is_routine or not task.is_done:
                tasks.append(task)
    return tasks
