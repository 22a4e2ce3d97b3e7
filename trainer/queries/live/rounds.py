"""A live round's answers, wall, points and grid."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.marks import PuzzleMark
from trainer.puzzles.kind import Result
from trainer.puzzles.puzzle import Puzzle
from trainer.school.activity import TEAM_FACES, TEAM_NAMES, Activity, Question
from trainer.school.assignment import Item
from trainer.school.people import Learner
from trainer.school.points import GOAL_A_PUPIL_AND_QUESTION, question_points
from trainer.school.reports import Cell
from trainer.school.wall import Wall, build_wall, sums_that_score
from trainer.store.accounts import learners
from trainer.store.folder import DataFolder
from trainer.store.live import activities, class_answers
from trainer.text.translation import Phrase, _

_MISTAKES_OF_THE_STUCK = 2


@dataclass(frozen=True)
class TeamScore:
    """How near a team is to its goal. A class that plays as one is a team with no face."""

    name: Phrase
    face: str | None
    points: int
    goal: int

    @property
    def mood(self) -> str:
        """The look on the team's face: glad once it has reached its goal."""
        if self.points >= self.goal:
            return "right"
        return ""

    @property
    def figure(self) -> str:
        """The score as it is shown. Teams differ in size, so each shows the share of its own goal."""
        if self.face:
            return f"{100 * self.points // self.goal}%"
        return f"{self.points}/{self.goal}"


class Scores(NamedTuple):
    """The points of a round so far."""

    # For each revealed question, by pupil.
    by_question: dict[int, dict[int, int]]
    teams: list[TeamScore]

    def of_pupil(self, learner_id: int) -> int:
        """One pupil's points for all the revealed questions."""
        return sum(points.get(learner_id, 0) for points in self.by_question.values())


def round_scores(folder: DataFolder, activity: Activity) -> Scores:
    """Each pupil's points and each team's. If a round is ended early, the goals count only what was asked."""
    questions = activities.questions(folder.db, activity.id)
    joined = activities.participants(folder.db, activity.id)
    closed = [question for question in questions if question.closed_after is not None]
    questions_in_goal = len(questions)
    if activity.has_ended:
        questions_in_goal = len(closed)
    scores = Scores(by_question=_points(folder, activity.id, closed), teams=[])
    for team in range(activity.teams):
        members = [learner_id for learner_id, participant in joined.items() if participant.team == team]
        points = sum(scores.of_pupil(learner_id) for learner_id in members)
        goal = GOAL_A_PUPIL_AND_QUESTION * max(1, len(members)) * max(1, questions_in_goal)
        if activity.teams > 1:
            scores.teams.append(TeamScore(name=TEAM_NAMES[team], face=TEAM_FACES[team], points=points, goal=goal))
        else:
            scores.teams.append(TeamScore(name=_("Our goal"), face=None, points=points, goal=goal))
    return scores


def scores_so_far(visitor: Visitor, activity: Activity) -> Scores:
    """The points of a round, for a page to show."""
    return round_scores(visitor.folder, activity)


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
            points[key] = question_points(_solved_in_time(cells, key.number), sums_that_score(answers))
        return points

    by_key = folder.cache.get_each(folder.db, dict.fromkeys(questions, ()), work_out)
    return {key.number: by_key[key] for key in questions}


def _solved_in_time(cells: dict[tuple[int, int], Cell], question_number: int) -> list[int]:
    solvers = []
    for (learner_id, number), cell in cells.items():
        if number == question_number and cell.mark.solved and not cell.late:
            solvers.append(learner_id)
    return solvers


def count_answered(visitor: Visitor, activity: Activity, question: Question) -> int:
    """How many pupils have answered a question, rightly or wrongly. A slip of the fingers is no answer."""
    answers = class_answers.to_question(visitor.db, activity.id, question)
    return len({answer.learner_id for answer in answers if answer.result != Result.FREE})


def question_wall(visitor: Visitor, activity: Activity, question: Question) -> Wall:
    """The wall of what the class answered to a live question before its reveal."""
    answers = class_answers.to_question(visitor.db, activity.id, question)
    hidden = class_answers.hidden_sums(visitor.db, activity.class_id)
    return build_wall(question.puzzle, answers, hidden)


def homework_wall(visitor: Visitor, item: Item, class_id: int) -> Wall | None:
    """The wall of what the class answered to one puzzle of a set. None if nobody has."""
    db = visitor.db
    answers = class_answers.to_item(db, item, same_puzzle=True)
    to_variants = class_answers.to_item(db, item, same_puzzle=False)
    if not answers and not to_variants:
        return None
    return build_wall(item.puzzle, answers, class_answers.hidden_sums(db, class_id), to_variants)


class RoundRow(NamedTuple):
    """A pupil who has joined, with a cell for each question asked so far."""

    pupil: Learner
    cells: list[Cell]


class GoneWrong(NamedTuple):
    """The puzzles at which somebody slipped, most often first, and the pupils who did."""

    puzzles: list[Puzzle]
    pupils: list[Learner]


@dataclass(frozen=True)
class RoundGrid:
    """How each pupil did at each question. `questions` are those asked so far, of `total`."""

    questions: list[Question]
    total: int
    rows: list[RoundRow]
    absent: list[Learner]

    @property
    def stuck(self) -> list[Learner]:
        """The pupils who have not solved the latest question, and have made two mistakes or have no try left."""
        return [row.pupil for row in self.rows if row.cells and _is_stuck(row.cells[-1])]

    @property
    def yet_to_answer(self) -> list[Learner]:
        """The pupils who have not begun the latest question."""
        return [row.pupil for row in self.rows if row.cells and not row.cells[-1].work_id]

    def gone_wrong(self) -> GoneWrong:
        """Find where pupils made a mistake. A puzzle that was skipped, or came before a pupil did, is none."""
        times_by_puzzle = Counter[Puzzle]()
        pupils = []
        for row in self.rows:
            for question, cell in zip(self.questions, row.cells, strict=True):
                if cell.mistakes:
                    times_by_puzzle[question.puzzle] += 1
                    if row.pupil not in pupils:
                        pupils.append(row.pupil)
        puzzles = [puzzle for puzzle, _times in times_by_puzzle.most_common()]
        return GoneWrong(puzzles, pupils)


def _is_stuck(cell: Cell) -> bool:
    if cell.mark.solved:
        return False
    return cell.mistakes >= _MISTAKES_OF_THE_STUCK or cell.mark.finished


def _at_the_end(cell: Cell) -> Cell:
    if cell.mark is PuzzleMark.WORKING:
        return cell._replace(mark=PuzzleMark.MISSED)
    return cell


def round_grid(visitor: Visitor, activity: Activity) -> RoundGrid:
    """How each pupil has done in a round, or in the votes of the class's game."""
    db = visitor.db
    questions = activities.questions(db, activity.id)
    asked = questions[: activity.number]
    cells = class_answers.cells(db, activity.id)
    joined = activities.participants(db, activity.id)
    rows = []
    absent = []
    for pupil in learners.of_class(db, activity.class_id):
        if pupil.id in joined:
            own_cells = [cells.get((pupil.id, question.number), Cell()) for question in asked]
            if activity.has_ended:
                own_cells = [_at_the_end(cell) for cell in own_cells]
            rows.append(RoundRow(pupil, own_cells))
        elif not pupil.archived:
            absent.append(pupil)
    return RoundGrid(questions=asked, total=len(questions), rows=rows, absent=absent)
