"""Marks for path work, a game and a routine. The pupil's own page and the markbook both get them here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from trainer.access.ownership import or_404
from trainer.learning.path import PathStep, path_steps
from trainer.learning.path_progress import PathProgress
from trainer.school.assignment import LAST_MINUTE, Assignee, Assignment, AssignmentKind, MissingWork
from trainer.school.marking import TermMark, whole_percent
from trainer.school.tasks import DailyAim, aim_for, steps_of, week_mark, weeks_between
from trainer.school.times import day_in
from trainer.store.assignments import task_work
from trainer.store.assignments.task_work import DayOfWork, LadderGame, StepRound
from trainer.store.connection import Db
from trainer.store.markbook.markbook import Overrides


class TaskMarker:
    """Marks some tasks for some pupils. Each kind of work is read once for them all, when it is first needed."""

    def __init__(
        self,
        db: Db,
        tasks: Sequence[Assignment],
        learner_ids: Sequence[int],
        zone: str,
        now: float,
        latest_week_only: bool = False,
    ) -> None:
        self._db = db
        self._learner_ids = learner_ids
        self._zone = zone
        self._now = now
        self._today = day_in(now, zone)
        self._games = [task for task in tasks if task.kind is AssignmentKind.GAME]
        self._routines = [task for task in tasks if task.kind is AssignmentKind.ROUTINE]
        self._weeks = {}
        for routine in self._routines:
            self._weeks[routine.id] = _routine_weeks(routine, zone, self._today, latest_week_only)

    def weeks_of(self, task: Assignment) -> dict[date, list[date]]:
        """Return the days that a routine covers, under the Monday of each week that has begun. Others have none."""
        return self._weeks.get(task.id, {})

    def marks(self, task: Assignment, learner_id: int, assignee: Assignee, overrides: Overrides) -> dict[str, TermMark]:
        """Return a pupil's standing: for a routine one under each week's Monday, and otherwise one under ""."""
        if task.kind is AssignmentKind.ROUTINE:
            weeks = self._routine_marks(task, learner_id, assignee)
            return {
                week: mark.under(task, mark.is_due, overrides.get((week, learner_id))) for week, mark in weeks.items()
            }
        own_task = task.for_pupil(assignee.due_at, assignee.given_at)
        if task.kind is AssignmentKind.PATH:
            mark = self._path_work[learner_id].mark(own_task)
        else:
            mark = _game_mark(own_task, self._ladder_games[learner_id])
        mark = mark._replace(joined_later=task.came_later(assignee.given_at))
        return {"": mark.under(task, own_task.is_due(self._now), overrides.get(("", learner_id)))}

    def next_step(self, task: Assignment, learner_id: int) -> PathStep | None:
        """Return the first step of some path work that a pupil has not done."""
        if task.kind is not AssignmentKind.PATH:
            return None
        done = self._path_work[learner_id].done_by_now
        return next((step for step in steps_of(task.target) if step.number not in done), None)

    def game_under_way(self, task: Assignment, learner_id: int) -> str | None:
        """Return the key of a pupil's latest unfinished game for a task."""
        if task.kind is not AssignmentKind.GAME:
            return None
        games = games_for(task, self._ladder_games[learner_id])
        return next((game.key for game in reversed(games) if game.ended_at is None), None)

    def is_day_done(self, task: Assignment, learner_id: int) -> bool:
        """Whether a pupil has done what a routine asks for today, by her class's calendar."""
        if task.kind is not AssignmentKind.ROUTINE:
            return False
        aim = aim_of(task)
        for worked in self._days_of_work[learner_id]:
            if worked.source == aim.tally and worked.day == self._today.isoformat():
                return worked.puzzles >= aim.puzzles
        return False

    def _routine_marks(self, routine: Assignment, learner_id: int, assignee: Assignee) -> dict[str, TermMark]:
        aim = aim_of(routine)
        days_begun = set()
        days_done = set()
        for worked in self._days_of_work[learner_id]:
            if worked.source == aim.tally:
                day = date.fromisoformat(worked.day)
                days_begun.add(day)
                if worked.puzzles >= aim.puzzles:
                    days_done.add(day)
        joined_on = day_in(assignee.given_at or 0, self._zone)
        today = self._today
        if routine.closed_at and routine.missing is not MissingWork.AS_IT_STOOD:
            today = min(today, day_in(routine.closed_at, self._zone))
        marks = {}
        for monday, days in self.weeks_of(routine).items():
            if days[0] > today:
                continue
            own_days = [day for day in days if day >= joined_on]
            mark = TermMark(joined_later=True)
            if own_days:
                mark = week_mark(days_done, days_begun, own_days, routine.days_a_week or 1, today)
            marks[monday.isoformat()] = mark
        return marks

    @cached_property
    def _path_work(self) -> dict[int, "_PathWork"]:
        rounds = task_work.step_rounds(self._db, self._learner_ids)
        lessons = task_work.lessons_done(self._db, self._learner_ids)
        return {learner_id: _PathWork(rounds[learner_id], lessons[learner_id]) for learner_id in self._learner_ids}

    @cached_property
    def _ladder_games(self) -> dict[int, list[LadderGame]]:
        since = min(task.starts_at for task in self._games)
        return task_work.ladder_games(self._db, self._learner_ids, since)

    @cached_property
    def _days_of_work(self) -> dict[int, list[DayOfWork]]:
        sources = {aim_of(routine).tally for routine in self._routines}
        mondays = [monday for weeks in self._weeks.values() for monday in weeks]
        since = min(mondays, default=self._today)
        return task_work.days_of_work(self._db, self._learner_ids, list(sources), since.isoformat())


@dataclass(frozen=True)
class _PathWork:
    """A pupil's path, as it stood at any time."""

    rounds: list[StepRound]
    lessons: Mapping[str, int]

    def mark(self, task: Assignment) -> TermMark:
        steps = steps_of(task.target)
        numbers = {step.number for step in steps}
        done = self._done_by(task.closed_at) & numbers
        if not done and not any(step.key in self._keys_begun for step in steps):
            return TermMark()
        return TermMark(whole_percent(len(done), len(steps)), unfinished=done != numbers, late=self._late(task, done))

    def _late(self, task: Assignment, done: set[int]) -> bool:
        if task.due_at is None:
            return False
        if not any(begun.solved_at and task.is_late(begun.solved_at) for begun in self.rounds):
            return False
        done_in_time = self._done_by(task.due_at + LAST_MINUTE)
        return not done <= done_in_time

    @cached_property
    def _keys_begun(self) -> set[str]:
        return {begun.key for begun in self.rounds}

    @cached_property
    def done_by_now(self) -> set[int]:
        """The numbers of the steps that are done."""
        solved = {(begun.key, begun.number) for begun in self.rounds if begun.solved_at is not None}
        return PathProgress(solved, self.lessons).done

    def _done_by(self, time: float | None) -> set[int]:
        """Return the numbers of the steps that were done by a time, or with None by now."""
        if time is None:
            return self.done_by_now
        solved = set()
        for begun in self.rounds:
            if begun.solved_at is not None and begun.solved_at <= time:
                solved.add((begun.key, begun.number))
        # Walking the path marks lessons as done, with no time. Only those taken for themselves stand for steps.
        walked = {step.lesson for step in path_steps() if step.key in self._keys_begun}
        lessons = {slug: times for slug, times in self.lessons.items() if slug not in walked}
        return PathProgress(solved, lessons).done


def aim_of(routine: Assignment) -> DailyAim:
    """Return what makes a day of a routine."""
    return aim_for(or_404(routine.target))


def games_for(task: Assignment, games: Sequence[LadderGame]) -> list[LadderGame]:
    """Pick out the games that count for a task: those against its opponent that had not ended when it began."""
    against_opponent = [game for game in games if game.opponent == task.target]
    return [game for game in against_opponent if game.ended_at is None or game.ended_at >= task.starts_at]


def _game_mark(task: Assignment, games: Sequence[LadderGame]) -> TermMark:
    played = games_for(task, games)
    if not played:
        return TermMark()
    ends = [game.played_out_at for game in played if game.played_out_at is not None]
    if task.closed_at:
        ends = [end for end in ends if end <= task.closed_at]
    if not ends:
        return TermMark(0, unfinished=True)
    return TermMark(100, late=task.is_late(min(ends)))


def _routine_weeks(routine: Assignment, zone: str, today: date, latest_only: bool) -> dict[date, list[date]]:
    this_sunday = today + timedelta(6 - today.weekday())
    ends = [day_in(at, zone) for at in (routine.due_at, routine.closed_at) if at]
    first_day = day_in(routine.starts_at, zone)
    # The clock may have been set back to before it began.
    last_day = max(first_day, min([this_sunday, *ends]))
    if latest_only:
        first_day = max(first_day, last_day - timedelta(last_day.weekday()))
    return weeks_between(first_day, last_day)
