"""A learner's place on the path, and the puzzle that waits there."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.engine.table import ALL_SIGNS
from trainer.learning.marks import Marks, PuzzleMark
from trainer.learning.path import GAME, PathStep, World, path_steps, step_puzzle
from trainer.learning.path_progress import KNOWN_AT_TIER, Known, PathProgress
from trainer.learning.places import PathPlace
from trainer.learning.progress import AttemptLimits, Outcome
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import path

_TEST_LIMITS = AttemptLimits(tries=2, hints=0)


def path_progress(visitor: Visitor) -> PathProgress:
    return path.progress(visitor.db, visitor.learner_id)


def known_to(visitor: Visitor) -> Known:
    """By the path, or by the class's tier if that is further on. The class's signs, if it has any, come before both."""
    known, class_tier = path_progress(visitor).known, visitor.learner and visitor.learner.class_tier
    if class_tier and class_tier > known.tier:
        known = KNOWN_AT_TIER[class_tier]
    return known.with_signs(visitor.class_signs) if visitor.class_signs else known


def signs_for_games(visitor: Visitor) -> str:
    """The class's, or those met on the path. With adding alone, a game has too few moves to be fun."""
    progress = path_progress(visitor)
    return visitor.class_signs or (max(progress.known.signs, "+-", key=len) if progress.solved else ALL_SIGNS)


def step_numbered(number: int) -> PathStep:
    if not 1 <= number <= len(path_steps()):
        raise NotFound
    return path_steps()[number - 1]


def world_marks(progress: PathProgress, world: World) -> Marks:
    return Marks([PuzzleMark.HELPED if step.number in progress.done else PuzzleMark.NOT_BEGUN for step in world.steps])


def step_context(visitor: Visitor, step: PathStep, wanted_round: int | None) -> tuple[PuzzleContext, int]:
    """Each time through a step is a round, with a puzzle of its own. With none named: the open one, or a new one."""
    if step.kind == GAME:
        raise NotFound
    begun = path.outcomes(visitor.db, visitor.learner_id, step.key)
    latest = max(begun, default=0)
    current = latest + 1 if begun.get(latest) else latest
    place = PathPlace(step.key, current if wanted_round is None else min(wanted_round, current))
    return PuzzleContext(place, lambda: step_puzzle(step, visitor.packs, place.label)), place.number


@dataclass(frozen=True)
class WorldTest:
    """One round of a world's three puzzles."""

    world: World
    number: int
    outcomes: list[str | None]

    @property
    def passed(self) -> bool:
        return all(outcome == Outcome.SOLVED for outcome in self.outcomes)

    @property
    def failed(self) -> bool:
        return any(outcome in (Outcome.MISSED, Outcome.SHOWN) for outcome in self.outcomes)

    @property
    def marks(self) -> Marks:
        as_mark = {None: PuzzleMark.NOT_BEGUN, "solved": PuzzleMark.HELPED}
        return Marks([as_mark.get(outcome, PuzzleMark.MISSED) for outcome in self.outcomes])


def world_test(visitor: Visitor, world: World, wanted_round: int | None) -> WorldTest:
    """With no round named: the one under way, or a new one."""
    begun = [path.outcomes(visitor.db, visitor.learner_id, step.test_key) for step in world.test_steps]

    def test(number: int) -> WorldTest:
        return WorldTest(world, number, [rounds.get(number) for rounds in begun])

    latest = test(max((number for rounds in begun for number in rounds), default=0))
    current = latest.number + 1 if latest.passed or latest.failed else latest.number
    return test(current if wanted_round is None else min(wanted_round, current))


def context_in_test(visitor: Visitor, test: WorldTest, number: int) -> PuzzleContext:
    if not 1 <= number <= len(test.outcomes):
        raise NotFound
    step = test.world.test_steps[number - 1]
    place = PathPlace(step.test_key, test.number)
    return PuzzleContext(place, lambda: step_puzzle(step, visitor.packs, place.label), _TEST_LIMITS)


def open_path_game(visitor: Visitor, step: PathStep) -> str | None:
    return path.open_game(visitor.db, visitor.learner_id, step.key)
