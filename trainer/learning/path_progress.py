"""How far along the path a learner is, and so which ideas they have met."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from trainer.engine.table import ALL_SIGNS
from trainer.learning.lessons import knows_powers
from trainer.learning.path import GAME, PathStep, World, path_steps, worlds
from trainer.puzzles.kinds import KINDS

TIERS = (1, 2, 3)
# Kept among the lessons of a learner who was solving every kind before there was a path.
KNEW_THE_GAME = "knew-the-game"
_FIRST_KINDS = frozenset({"stars", "race", "justify"})


@dataclass(frozen=True)
class Known:
    """What a learner may be given without meeting a new idea."""

    signs: str
    kinds: frozenset[str]

    @property
    def tier(self) -> int:
        """The tier of the daily five that suits this much knowledge."""
        if "mate-1" in self.kinds:
            return 3
        if "*" in self.signs:
            return 2
        return 1

    def with_signs(self, signs: str) -> "Known":
        """The same kinds with other signs. Longer mates go with dividing, since they come only from packs."""
        if ":" in signs:
            return Known(signs, self.kinds)
        return Known(signs, self.kinds - {"mate-2", "mate-3"})


EVERYTHING = Known(ALL_SIGNS, frozenset(KINDS))
KNOWN_AT_TIER = {1: Known("+", _FIRST_KINDS), 2: Known("+-*", _FIRST_KINDS), 3: EVERYTHING}


@dataclass(frozen=True)
class PathProgress:
    """What one learner has done of the path."""

    # The key of each step that was solved, with the round in which it was.
    solved: Collection[tuple[str, int]]
    # How many times each lesson was finished, by its slug.
    lessons: Mapping[str, int]

    def passed_test(self, world: World) -> bool:
        """Whether all the puzzles of a world's test were solved in one round."""
        rounds = [self._rounds_solved(step.test_key) for step in world.test_steps]
        return bool(set.intersection(*rounds))

    def _rounds_solved(self, step_key: str) -> set[int]:
        return {round_number for key, round_number in self.solved if key == step_key}

    @cached_property
    def done(self) -> set[int]:
        """The numbers of the steps that are done. A world's test stands for its steps, and for all before them."""
        solved_keys = {key for key, _round in self.solved}
        tested_to = self._last_step_tested()
        numbers = set()
        for step in path_steps():
            took_lesson = step.lesson and self.lessons.get(step.lesson)
            if step.key in solved_keys or step.number <= tested_to or took_lesson:
                numbers.add(step.number)
        return numbers

    def _last_step_tested(self) -> int:
        """The number of the last step of the furthest world whose test was passed, or 0."""
        for world in reversed(worlds().values()):
            if self.passed_test(world):
                return world.steps[-1].number
        return 0

    @property
    def next_step(self) -> PathStep | None:
        """The first step that is not done, or None at the end of the path."""
        for step in path_steps():
            if step.number not in self.done:
                return step
        return None

    @property
    def step_to_suggest(self) -> PathStep | None:
        """The step to offer next. Someone who knew the game already is not sent back to its start."""
        if KNEW_THE_GAME in self.lessons and not self.solved:
            return None
        return self.next_step

    def finished(self, world: World) -> bool:
        """Whether every step of a world is done."""
        return all(step.number in self.done for step in world.steps)

    def lessons_covered(self) -> set[str]:
        """The slugs of the lessons whose steps on the path are all done."""
        on_path = {step.lesson for step in path_steps() if step.lesson}
        waiting = {step.lesson for step in path_steps() if step.number not in self.done}
        return on_path - waiting

    @cached_property
    def known(self) -> Known:
        """The signs and the kinds of puzzle that the learner has met."""
        steps = [step for step in path_steps() if step.number in self.done]
        kinds = _FIRST_KINDS | {step.kind for step in steps if step.kind != GAME}
        if KNEW_THE_GAME in self.lessons or "mate-2" in kinds:
            return EVERYTHING
        if knows_powers(self.lessons):
            return Known(ALL_SIGNS, kinds)
        most_signs = max((step.signs for step in steps), key=len, default="+")
        return Known(most_signs, kinds)
