"""A live round's answers, wall, points and grid."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.puzzles.kind import Result
from trainer.puzzles.puzzle import Puzzle
from trainer.school.activity import Activity, Question
from trainer.school.assignment import Item
from trainer.school.people import Learner
from trainer.school.points import GOAL_A_PUPIL_AND_QUESTION, question_points
from trainer.school.reports import Cell
from trainer.school.wall import Wall, build_wall, sums_by_pupil
from trainer.store.accounts import learners
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.live import activities, class_answers


class TeamScore(NamedTuple):
    points: int
    goal: int


class Scores(NamedTuple):
    # For each revealed question, by pupil.
    by_question: dict[int, dict[int, int]]
    teams: list[TeamScore]

    def of_pupil(self, learner_id: int) -> int:
        return sum(points.get(learner_id, 0) for points in self.by_question.values())


def round_scores(folder: DataFolder, activity: Activity) -> Scores:
    questions, joined = activities.questions(folder.db, activity.id), activities.participants(folder.db, activity.id)
    closed = [question for question in questions if question.closed_after is not None]
    by_question = _points(folder, activity.id, closed)
    scores, counted = Scores(by_question, []), len(closed) if activity.has_ended else len(questions)
    for team in range(activity.teams):
        members = [learner_id for learner_id, one in joined.items() if one.team == team]
        goal = GOAL_A_PUPIL_AND_QUESTION * max(1, len(members)) * max(1, counted)
        scores.teams.append(TeamScore(sum(map(scores.of_pupil, members)), goal))
    return scores


class _PointsKey(NamedTuple):
    kind: str
    activity_id: int
    number: int


def _points(folder: DataFolder, activity_id: int, closed: list[Question]) -> dict[int, dict[int, int]]:
    """Each closed question's points, by pupil. They are cached, as a whole class asks at once.

    A question is never reopened, and later answers score nothing. So only a merge, its undoing or an erasure changes
    its points, and the cache watches for those by itself.
    """
    questions = {_PointsKey("round points", activity_id, question.number): question for question in closed}

    def work_out(missing: list[_PointsKey]) -> dict[_PointsKey, dict[int, int]]:
        cells = class_answers.cells(folder.db, activity_id)
        points = {}
        for key in missing:
            answers = class_answers.to_question(folder.db, activity_id, questions[key])
            points[key] = question_points(_solved_in_time(cells, key.number), sums_by_pupil(answers))
        return points

    by_key = folder.cache.get_each(folder.db, dict.fromkeys(questions, ()), work_out)
    return {key.number: by_key[key] for key in questions}


def _solved_in_time(cells: dict[tuple[int, int], Cell], question_number: int) -> list[int]:
    solvers = []
    for (learner_id, number), cell in cells.items():
        if number == question_number and cell.mark.solved and not cell.late:
            solvers.append(learner_id)
    return solvers


def count_answered(db: Db, activity: Activity, question: Question) -> int:
    answers = class_answers.to_question(db, activity.id, question)
    return len({answer.learner_id for answer in answers if answer.result != Result.FREE})


def question_wall(db: Db, activity: Activity, question: Question) -> Wall:
    answers = class_answers.to_question(db, activity.id, question)
    return build_wall(question.puzzle, answers, class_answers.hidden_sums(db, activity.class_id))


def homework_wall(db: Db, item: Item, class_id: int) -> Wall | None:
    same, variants = class_answers.to_item(db, item, True), class_answers.to_item(db, item, False)
    return (
        build_wall(item.puzzle, same, class_answers.hidden_sums(db, class_id), variants) if same or variants else None
    )


@dataclass(frozen=True)
class RoundGrid:
    """`questions` are those asked so far, of `total`."""

    questions: list[Question]
    total: int
    rows: list[tuple[Learner, list[Cell]]]
    absent: list[Learner]

    @property
    def stuck(self) -> list[Learner]:
        """On the latest question: two mistakes and not solved, or finished unsolved."""
        latest = [(pupil, cells[-1]) for pupil, cells in self.rows if cells and not cells[-1].mark.solved]
        return [pupil for pupil, cell in latest if cell.mistakes >= 2 or cell.mark.finished]

    @property
    def yet_to_answer(self) -> list[Learner]:
        return [pupil for pupil, cells in self.rows if cells and not cells[-1].work_id]

    def gone_wrong(self) -> tuple[list[Puzzle], list[Learner]]:
        """The puzzles at which somebody slipped, most often first, and who did."""
        slipped = [
            (question.puzzle, pupil)
            for pupil, cells in self.rows
            for question, cell in zip(self.questions, cells, strict=True)
            if cell.mistakes or not cell.mark.solved
        ]
        by_count = Counter(puzzle for puzzle, _pupil in slipped).most_common()
        return [puzzle for puzzle, _count in by_count], list(dict.fromkeys(pupil for _puzzle, pupil in slipped))


def round_grid(db: Db, activity: Activity) -> RoundGrid:
    questions, cells = activities.questions(db, activity.id), class_answers.cells(db, activity.id)
    asked, joined = questions[: activity.number], activities.participants(db, activity.id)
    pupils = learners.of_class(db, activity.class_id)
    rows = [
        (pupil, [cells.get((pupil.id, one.number), Cell()) for one in asked]) for pupil in pupils if pupil.id in joined
    ]
    return RoundGrid(asked, len(questions), rows, [one for one in pupils if one.id not in joined and not one.archived])
