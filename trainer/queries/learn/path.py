"""A learner's place on the path, and the puzzle that waits there."""

from dataclasses import dataclass
from random import Random

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.engine.table import ALL_SIGNS
from trainer.learning.marks import Marks, PuzzleMark
from trainer.learning.path import PathStep, World, path_steps, step_puzzle
from trainer.learning.path_progress import KNOWN_AT_TIER, Known, PathProgress
from trainer.learning.path_round import ROUND_LENGTH, part_key, part_puzzle
from trainer.learning.places import PathPlace
from trainer.learning.progress import AttemptLimits, Outcome
from trainer.puzzles.kinds.recall import recall_puzzle
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.learn.offers import signs_on_the_path
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import path

_TEST_LIMITS = AttemptLimits(tries=2, hints=0)


def path_progress(visitor: Visitor) -> PathProgress:
    """Read how far the visitor has got."""
    return path.progress(visitor.db, visitor.learner_id, visitor.fact_settings.tables_to, signs_on_the_path(visitor))


def known_to(visitor: Visitor) -> Known:
    """Say what the visitor has met: by the path, or by her class's tier if that is further. Its signs come first."""
    known = path_progress(visitor).known
    class_tier = visitor.learner and visitor.learner.class_tier
    if class_tier and class_tier > known.tier:
        known = KNOWN_AT_TIER[class_tier]
    if visitor.class_signs:
        return known.with_signs(visitor.class_signs)
    return known


def signs_for_games(visitor: Visitor) -> str:
    """Return the class's signs, or those met on the path. With adding alone, a game has too few moves to be fun."""
    if visitor.class_signs:
        return visitor.class_signs
    progress = path_progress(visitor)
    if not progress.solved:
        return ALL_SIGNS
    return max(progress.known.signs, "+-", key=len)


def step_numbered(number: int) -> PathStep:
    """Return the step at an address."""
    return or_404(next((step for step in path_steps() if step.number == number), None))


def world_marks(progress: PathProgress, world: World) -> Marks:
    """Return a mark for each step of a world."""
    return Marks.of((step.number for step in world.steps), dict.fromkeys(progress.done, PuzzleMark.HELPED))


def _try_at(begun: dict[int, str | None], wanted: int | None) -> int:
    """Each try at a step has a puzzle of its own. With none wanted, it is the open one, or a new one."""
    current = max(begun, default=0)
    if begun.get(current):
        current += 1
    if wanted is None:
        return current
    return min(wanted, current)


def step_context(visitor: Visitor, step: PathStep, wanted_try: int | None) -> tuple[PuzzleContext, int]:
    """Return one try at a step that is a single puzzle, and its number."""
    number = _try_at(path.outcomes(visitor.db, visitor.learner_id, step.key), wanted_try)
    place = PathPlace(step.key, number)
    return PuzzleContext(place, lambda: step_puzzle(step, visitor.packs, place.label)), number


@dataclass(frozen=True)
class StepRound:
    """One time through a step that is a round. If its last hop is not solved, only that comes again."""

    visitor: Visitor
    step: PathStep
    # The number of the try at the last hop.
    number: int
    # How many times she had finished the step before.
    times_before: int
    begun: dict[int, PuzzleMark]

    @classmethod
    def read(cls, visitor: Visitor, step: PathStep, wanted_try: int | None) -> "StepRound":
        """Read the round under way, or the one that a try belongs to."""
        db = visitor.db
        tries = path.outcomes(db, visitor.learner_id, step.key)
        number = _try_at(tries, wanted_try)
        times_before = sum(outcome == Outcome.SOLVED for earlier, outcome in tries.items() if earlier < number)
        parts = {part_key(step, part): part for part in range(1, ROUND_LENGTH + 1)}
        marks = path.marks_in_round(db, visitor.learner_id, list(parts)[:-1], times_before)
        marks |= path.marks_in_round(db, visitor.learner_id, [step.key], number)
        return cls(visitor, step, number, times_before, {parts[key]: mark for key, mark in marks.items()})

    @property
    def marks(self) -> Marks:
        """A mark for each of its parts."""
        return Marks.of(range(1, ROUND_LENGTH + 1), self.begun)

    def context(self, part: int) -> PuzzleContext:
        """Return one of its parts. None can be reached before those in front of it are finished."""
        if not 1 <= part <= (self.marks.first_open or ROUND_LENGTH):
            raise NotFound
        place = PathPlace(part_key(self.step, part), self.times_before)
        if part == ROUND_LENGTH:
            place = PathPlace(self.step.key, self.number)
        keys = self.step.fact_keys(self.visitor.fact_settings.tables_to)
        seed = f"{self.step.key}/{self.times_before}"
        packs = self.visitor.packs.limited_to(self.step.signs)
        return PuzzleContext(place, lambda: part_puzzle(keys, seed, part, self.begun, packs, place.label))


@dataclass(frozen=True)
class WorldTest:
    """One round of a world's test."""

    world: World
    number: int
    marks: Marks

    @property
    def passed(self) -> bool:
        return self.marks.solved == self.marks.total

    @property
    def failed(self) -> bool:
        return self.marks.solved < self.marks.finished


def world_test(visitor: Visitor, world: World, wanted_round: int | None) -> WorldTest:
    """Read a round of a world's test. With none named, it is the one under way, or a new one."""

    def test(number: int) -> WorldTest:
        begun = path.marks_in_round(visitor.db, visitor.learner_id, world.test_keys, number)
        return WorldTest(world, number, Marks([begun.get(key, PuzzleMark.NOT_BEGUN) for key in world.test_keys]))

    rounds = [number for key in world.test_keys for number in path.outcomes(visitor.db, visitor.learner_id, key)]
    current = test(max(rounds, default=0))
    if wanted_round is not None and wanted_round <= current.number:
        return test(wanted_round)
    if current.passed or current.failed:
        return test(current.number + 1)
    return current


def context_in_test(visitor: Visitor, test: WorldTest, number: int) -> PuzzleContext:
    """Return one puzzle of a test, counted from 1."""
    world = test.world
    if not 1 <= number <= test.marks.total:
        raise NotFound
    place = PathPlace(world.test_keys[number - 1], test.number)

    def load_puzzle() -> Puzzle:
        if number <= len(world.test_steps):
            return step_puzzle(world.test_steps[number - 1], visitor.packs, place.label)
        fact = world.test_sum(test.number, number, visitor.fact_settings.tables_to)
        return recall_puzzle(fact, visitor.packs.board, Random(place.label))

    return PuzzleContext(place, load_puzzle, _TEST_LIMITS)


def open_path_game(visitor: Visitor, step: PathStep) -> str | None:
    """Return the key of the visitor's unfinished game at a step."""
    return path.open_game(visitor.db, visitor.learner_id, step.key)
