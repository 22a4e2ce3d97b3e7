"""How far along the path a learner is, and so which ideas they have met."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.arithmetic.placement import topics_skipped
from trainer.arithmetic.topics import topics
from trainer.engine.table import ALL_SIGNS, TableEntry
from trainer.learning.ideas import entries_of_idea
from trainer.learning.lessons import knows_powers
from trainer.learning.path import GAME, ROUND, PathStep, World, path_steps, worlds
from trainer.puzzles.kinds import KINDS

TIERS = (1, 2, 3)
# Kept among the lessons of a learner who was solving every kind before there was a path.
KNEW_THE_GAME = "knew-the-game"
# Kept among the lessons too, as done once more than the stages of the placement that she passed.
PLACED = "placed"
_LAST_DIGITS_LESSON = "last-digits"
_FIRST_KINDS = frozenset({"stars", "race", "justify"})


@dataclass(frozen=True)
class Known:
    """What a learner may be given without meeting a new idea."""

    signs: str
    kinds: frozenset[str]
    # Whether she has met a sum whose last digit is not the whole of it.
    last_digits: bool = True

    @property
    def only_entries(self) -> tuple[TableEntry, ...]:
        """The entries of the table to which she is limited, beyond her signs. Usually there is no such limit."""
        if self.last_digits:
            return ()
        return entries_of_idea("adding", "+")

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
        return Known(signs, self.kinds - {"mate-2", "mate-3"}, self.last_digits or signs != "+")


EVERYTHING = Known(ALL_SIGNS, frozenset(KINDS))
KNOWN_AT_TIER = {1: Known("+", _FIRST_KINDS), 2: Known("+-*", _FIRST_KINDS), 3: EVERYTHING}


@dataclass(frozen=True)
class PathProgress:
    """What one learner has done of the path."""

    # The key of each step that was solved, with the round in which it was.
    solved: Collection[tuple[str, int]]
    # How many times each lesson was finished, by its slug.
    lessons: Mapping[str, int]
    tables_to: int = LARGEST_TABLE
    # She is led to no step that needs others.
    signs: str = ALL_SIGNS

    def passed_test(self, world: World) -> bool:
        """Whether all the puzzles of a world's test were solved in one round. Tests once had no sums to recall."""
        without_sums = [f"{step.key}/test" for step in world.test_steps]
        return self._solved_in_one_round(world.test_keys) or self._solved_in_one_round(without_sums)

    def _solved_in_one_round(self, keys: list[str]) -> bool:
        if not keys or keys[0] not in self._rounds_solved:
            return False
        return bool(set.intersection(*(self._rounds_solved.get(key, set()) for key in keys)))

    @cached_property
    def _rounds_solved(self) -> dict[str, set[int]]:
        rounds: dict[str, set[int]] = {}
        for key, round_number in self.solved:
            rounds.setdefault(key, set()).add(round_number)
        return rounds

    @property
    def is_placed(self) -> bool:
        """Whether she has finished the placement."""
        return PLACED in self.lessons

    @cached_property
    def skipped(self) -> set[int]:
        """The numbers of the steps that she is not led to: by her placement, or beyond her class's tables."""
        passed_over = set(topics_skipped(self.lessons.get(PLACED, 1) - 1))
        passed_over |= {key for key, topic in topics().items() if not topic.fits_tables(self.tables_to)}
        numbers = set()
        for world in worlds().values():
            for step in world.steps:
                if passed_over.issuperset(step.topics or [world.skipped_with]):
                    numbers.add(step.number)
        return numbers

    @cached_property
    def done(self) -> set[int]:
        """The numbers of the steps that are done. A world's test stands for its steps, and for all before them."""
        tested_to = self._last_step_tested()
        numbers = set()
        for step in path_steps():
            took_lesson = step.lesson and self.lessons.get(step.lesson)
            if step.key in self._rounds_solved or step.place <= tested_to or took_lesson:
                numbers.add(step.number)
        return numbers

    def _last_step_tested(self) -> int:
        """The place of the last step of the furthest world whose test was passed, or 0."""
        for world in reversed(worlds().values()):
            if self.passed_test(world):
                return world.steps[-1].place
        return 0

    @property
    def next_step(self) -> PathStep | None:
        """The first step that is neither done nor skipped, or None at the end of the path."""
        return self.next_after(0)

    def next_after(self, place: int) -> PathStep | None:
        """Return the first step beyond a place that is neither done nor skipped."""
        for step in path_steps()[place:]:
            if step.number not in self.done and step.number not in self.skipped and step.is_within(self.signs):
                return step
        return None

    @property
    def waits_for_her_class(self) -> bool:
        """Whether all the steps that are left need signs that her class has not come to."""
        return self.next_step is None and len(self.done | self.skipped) < len(path_steps())

    @property
    def waits_for_placement(self) -> bool:
        """Whether the placement should come before her next step. Only the very first hop comes before it."""
        return bool(self.done) and not self.is_placed

    @property
    def step_to_suggest(self) -> PathStep | None:
        """The step to offer next. Someone who knew the game already is not sent back to its start."""
        if KNEW_THE_GAME in self.lessons and not self.solved:
            return None
        return self.next_step

    def finished(self, world: World) -> bool:
        """Whether she has done some of a world, and no step of it waits for her."""
        numbers = {step.number for step in world.steps}
        return bool(numbers & self.done) and numbers <= self.done | self.skipped

    def lessons_covered(self) -> set[str]:
        """The slugs of the lessons whose steps on the path are all done."""
        on_path = {step.lesson for step in path_steps() if step.lesson}
        waiting = {step.lesson for step in path_steps() if step.number not in self.done}
        return on_path - waiting

    @cached_property
    def known(self) -> Known:
        """The signs and the kinds of puzzle that the learner has met."""
        # A round's hops show their own numbers, so they teach nothing of borrowing or dividing on the board.
        met = self.done | self.skipped
        steps = [step for step in path_steps() if step.number in met and step.kind != ROUND]
        kinds = _FIRST_KINDS | {step.kind for step in steps if step.kind != GAME}
        if KNEW_THE_GAME in self.lessons or "mate-2" in kinds:
            return EVERYTHING
        if knows_powers(self.lessons):
            return Known(ALL_SIGNS, kinds)
        most_signs = max((step.signs for step in steps), key=len, default="+")
        last_digits = most_signs != "+" or any(step.lesson == _LAST_DIGITS_LESSON for step in steps)
        return Known(most_signs, kinds, last_digits)
