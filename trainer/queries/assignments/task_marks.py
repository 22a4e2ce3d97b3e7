"""Marks for path work, a game and a routine. The pupil's own page and the markbook both get them here."""

from collections.abc import Callable
from datetime import date, timedelta

from trainer.access.ownership import or_404
from trainer.learning.path import path_steps
from trainer.learning.path_progress import PathProgress
from trainer.school.assignment import LAST_MINUTE, Assignment
from trainer.school.marking import TermMark, whole_percent
from trainer.school.tasks import ROUTINES, steps_of, week_mark, weeks_between
from trainer.school.times import day_in
from trainer.store.assignments import assignments, task_work
from trainer.store.connection import Db
from trainer.store.learn import lessons


def own_deadlines(db: Db, assignment: Assignment) -> Callable[[int], tuple[Assignment, float]]:
    """For a pupil's id: the assignment with their own due time, and since when they have had it."""
    assignees = assignments.assignees(db, assignment.id)

    def terms(learner_id: int) -> tuple[Assignment, float]:
        own = assignees.get(learner_id, {})
        return assignment.for_pupil(own.get("due_at"), own.get("given_at")), own.get("given_at") or 0

    return terms


class PathWork:
    """A pupil's path, as it stood at any time. Read once for all of a class's assignments."""

    def __init__(self, db: Db, learner_id: int) -> None:
        self._touches, self._lessons = task_work.path_touches(db, learner_id), lessons.times_done(db, learner_id)

    def done_by(self, time: float | None) -> set[int]:
        solved = {(key, number) for key, number, at in self._touches if at is not None and at <= (time or at)}
        # Walking the path marks lessons as done, with no time. Only those taken for themselves stand for steps.
        walked = {step.lesson for step in path_steps() if any(step.key == key for key, _number, _at in self._touches)}
        lessons_done = {slug: times for slug, times in self._lessons.items() if time is None or slug not in walked}
        return PathProgress(solved, lessons_done).done

    def mark(self, assignment: Assignment) -> TermMark:
        steps = steps_of(assignment.target)
        numbers, keys = {step.number for step in steps}, {step.key for step in steps}
        done = self.done_by(assignment.closed_at) & numbers
        if not done and not any(key in keys for key, _number, _at in self._touches):
            return TermMark()
        late = any(at and assignment.is_late(at) for _key, _number, at in self._touches)
        late = late and bool(done - self.done_by((assignment.due_at or 0) + LAST_MINUTE))
        return TermMark(whole_percent(len(done), len(steps)), unfinished=done != numbers, late=late)


def game_mark(db: Db, learner_id: int, assignment: Assignment) -> TermMark:
    played = task_work.games_against(db, learner_id, or_404(assignment.target), assignment.starts_at)
    ends = [at for _key, at in played if at is not None and at <= (assignment.closed_at or at)]
    if ends:
        return TermMark(100, late=assignment.is_late(min(ends)))
    return TermMark(0, unfinished=True) if played else TermMark()


def routine_weeks(assignment: Assignment, zone: str, now: float) -> dict[date, list[date]]:
    """Those that have begun, each with all of its days that the routine covers."""
    today = day_in(now, zone)
    ends = [day_in(at, zone) for at in (assignment.due_at, assignment.closed_at) if at]
    return weeks_between(day_in(assignment.starts_at, zone), min([today + timedelta(6 - today.weekday()), *ends]))


def routine_marks(
    db: Db, learner_id: int, assignment: Assignment, since: float, zone: str, now: float
) -> dict[date, TermMark]:
    """By each week's Monday. `since` is when a pupil who joined later got it."""
    aim, weeks = ROUTINES[or_404(assignment.target)], routine_weeks(assignment, zone, now)
    by_day = task_work.puzzles_by_day(db, learner_id, aim.source, day_in(assignment.starts_at, zone).isoformat())
    begun = {date.fromisoformat(day): count for day, count in by_day.items()}
    done = {day for day, count in begun.items() if count >= aim.puzzles}
    first_day, today, marks = day_in(since, zone), day_in(now, zone), {}
    for monday, days in weeks.items():
        own_days = [day for day in days if day >= first_day]
        mark = week_mark(done, begun, own_days, assignment.days_a_week or 1, today)
        marks[monday] = mark._replace(joined_later=not own_days)
    return marks
