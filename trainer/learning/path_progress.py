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
        return 3 if "mate-1" in self.kinds else 2 if "*" in self.signs else 1

    def with_signs(self, signs: str) -> "Known":
        """Longer mates come only from packs, which use dividing."""
        return Known(signs, self.kinds if ":" in signs else self.kinds - {"mate-2", "mate-3"})


EVERYTHING = Known(ALL_SIGNS, frozenset(KINDS))
KNOWN_AT_TIER = {1: Known("+", _FIRST_KINDS), 2: Known("+-*", _FIRST_KINDS), 3: EVERYTHING}


@dataclass(frozen=True)
class PathProgress:
    """`solved` holds each step's key and the round in which it was solved. `lessons` is as in `times_done`."""

    solved: Collection[tuple[str, int]]
    lessons: Mapping[str, int]

    def passed_test(self, world: World) -> bool:
        """Its three puzzles, in one round."""
        rounds = [{number for key, number in self.solved if key == step.test_key} for step in world.test_steps]
        return bool(set.intersection(*rounds))

    @cached_property
    def done(self) -> set[int]:
        """The steps' numbers. A world's test stands for the worlds before it too."""
        keys = {key for key, _round in self.solved}
        tested_to = max((world.steps[-1].number for world in worlds().values() if self.passed_test(world)), default=0)
        return {
            step.number
            for step in path_steps()
            if step.key in keys or step.number <= tested_to or self.lessons.get(step.lesson or "")
        }

    @property
    def next_step(self) -> PathStep | None:
        return next((step for step in path_steps() if step.number not in self.done), None)

    @property
    def step_to_suggest(self) -> PathStep | None:
        """Someone who knew the game already is not sent back to its start."""
        return None if KNEW_THE_GAME in self.lessons and not self.solved else self.next_step

    def finished(self, world: World) -> bool:
        return all(step.number in self.done for step in world.steps)

    def lessons_covered(self) -> set[str]:
        waiting = {step.lesson for step in path_steps() if step.number not in self.done}
        return {step.lesson for step in path_steps() if step.lesson and step.lesson not in waiting}

    @cached_property
    def known(self) -> Known:
        steps = [step for step in path_steps() if step.number in self.done]
        kinds = _FIRST_KINDS | {step.kind for step in steps} - {GAME}
        if KNEW_THE_GAME in self.lessons or "mate-2" in kinds:
            return EVERYTHING
        signs = max((step.signs for step in steps), key=len, default="+")
        return Known(ALL_SIGNS if knows_powers(self.lessons) else signs, kinds)
