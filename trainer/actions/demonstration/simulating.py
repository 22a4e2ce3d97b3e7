"""Simulated pupils. Their answers are graded and stored as any child's are."""

import math
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from trainer.access.visitor import Visitor
from trainer.actions.learn.puzzles import save_attempt
from trainer.actions.live.activities import join
from trainer.arithmetic.facts import Fact
from trainer.engine.position import Move
from trainer.engine.table import Operation
from trainer.games.game import Turn
from trainer.learning.progress import Action, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import kind_of
from trainer.queries.classes.classes import present_pupils
from trainer.queries.learn.puzzles import CurrentWork, PuzzleContext
from trainer.queries.live.questions import asked_question, question_context
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.school.people import Learner
from trainer.store.learn import works
from trainer.store.live import activities

_MOST_ANSWERS_A_PUZZLE = 6
_SKILL_A_MEETING = 0.4


@dataclass
class SimulatedPupil:
    """A pupil who gets a sum right more often if it is easy, and if she has met it before."""

    learner: Learner
    rng: Random
    times_met: Counter[str] = field(default_factory=Counter)

    @property
    def skill(self) -> float:
        """The difficulty of the sums that she gets right half the time at first. It is fixed by her id."""
        return Random(self.learner.id).uniform(1, 3.5)

    def as_visitor(self, teacher: Visitor, now: float) -> Visitor:
        """Return this pupil as a visitor of the teacher's site, at some moment."""
        return Visitor(
            teacher.folder, teacher.signer, teacher.usual_board, now, {}, learner=self.learner, by_ticket=True
        )

    def work_on(self, visitor: Visitor, context: PuzzleContext) -> None:
        """Answer a puzzle that she has not begun, until it is finished or she gives up."""
        progress = PuzzleProgress(context.load_puzzle())
        work_id = None
        while not progress.outcome and progress.steps < _MOST_ANSWERS_A_PUZZLE:
            before = CurrentWork(work_id, progress, key="")
            progress, attempt = apply_attempt(progress, Action.ANSWER, self._answer(progress), context.limits)
            millis = round(self.rng.uniform(6000, 20_000) / self.skill)
            work_id = save_attempt(visitor, context.place, before, progress, attempt, millis)

    def _answer(self, progress: PuzzleProgress) -> Answer:
        puzzle = progress.puzzle
        kind = kind_of(puzzle)
        if fact := kind.fact_asked(puzzle, progress.stage):
            return Answer(sum=self._sum(fact, is_first_try=not progress.mistakes))
        if not kind.moves_rings:
            return Answer(pick=" ".join(puzzle.solutions))
        moves = [Move.parse(text) for text in puzzle.solutions[:1]] or puzzle.position.legal_moves()[:3]
        turn = Turn.simplest(puzzle.position, self.rng.choice(moves))
        return Answer(str(turn.move), turn.sum)

    def _sum(self, fact: Fact, is_first_try: bool) -> str:
        """Type a fact's equation. After a mistake she gets it right."""
        lead = self.skill + _SKILL_A_MEETING * self.times_met[fact.key] - fact.difficulty
        self.times_met[fact.key] += is_first_try
        if not is_first_try or self.rng.random() < 1 / (1 + math.exp(-2 * lead)):
            return str(fact.equation)
        errors = [1, 2]
        if fact.operation is Operation.MULTIPLY:
            errors = [fact.left, -fact.left, -fact.right, 2]
        return f"{fact}={fact.result + self.rng.choice(errors)}"


def play_along(teacher: Visitor, activity: Activity, except_id: int) -> None:
    """Have a class's simulated pupils join a live activity, and answer its open question if they have not."""
    if activity.kind is ActivityKind.TOURNAMENT:
        return
    db = teacher.db
    with db.writing():
        activity = activities.find(db, activity.id) or activity
        for learner in present_pupils(db, activity.class_id):
            if learner.id != except_id and not activity.has_ended:
                _take_part(teacher, activity, SimulatedPupil(learner, Random()))


def _take_part(teacher: Visitor, activity: Activity, pupil: SimulatedPupil) -> None:
    join(teacher.db, activity, pupil.learner.id, teacher.now)
    if activity.phase is not Phase.OPEN:
        return
    context = question_context(activity, asked_question(teacher, activity, activity.number))
    if works.find(teacher.db, pupil.learner.id, context.place) is None:
        pupil.work_on(pupil.as_visitor(teacher, teacher.now), context)
