"""Choosing the fact to ask next: what was just missed, what is due, and a few new ones among those that are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from trainer.arithmetic.memory import UNMET, Memory
from trainer.arithmetic.patterns import example_of, followed_as
from trainer.arithmetic.strategies import best_strategy
from trainer.arithmetic.topics import TRIVIAL_EVERY, is_trivial

# How many of the latest sums the choice looks at.
RECENT = 30
_SUMS_BEFORE_ASKING_AGAIN = 3
# While her latest sums go worse than this, she gets ones that she can do.
_LATEST = 12
_MOST_MISSES_AMONG_LATEST = 2
# No new fact comes while so many have been missed and not yet proved on a later day.
_MOST_UNSETTLED = 12


class Asked(NamedTuple):
    """A sum that was asked lately, and whether it was right at once."""

    key: str
    went_well: bool


@dataclass(frozen=True)
class Schedule:
    """All that decides a learner's next fact. `keys` are the facts on offer, in the order in which they are learnt."""

    keys: Sequence[str]
    memories: Mapping[str, Memory]
    # Newest first.
    recent: Sequence[Asked]
    today: int

    def next_key(self, rng: Random) -> str:
        """Choose the next fact or pattern."""
        if again := self._just_missed():
            return again
        if self._needs_a_rest() and (easy := self._easy_one(rng)):
            return easy
        return self._due_one() or self._new_one() or self._shakiest() or self._any_one(rng)

    def memory(self, key: str) -> Memory:
        """Return her record of a fact, which is empty if she has not met it."""
        return self.memories.get(key, UNMET)

    @cached_property
    def _sums_since(self) -> dict[str, int]:
        """How many sums have come since each fact was last asked."""
        since: dict[str, int] = {}
        for number, asked in enumerate(self.recent):
            since.setdefault(asked.key, number)
        return since

    @cached_property
    def _on_offer(self) -> list[str]:
        """The facts that may come now: none that was just asked, and a trivial one only now and then."""
        had_trivial = any(is_trivial(asked.key) for asked in self.recent[: TRIVIAL_EVERY - 1])
        allows_trivial = not had_trivial and len(self.recent) >= TRIVIAL_EVERY - 1
        rested = [key for key in self.keys if self._sums_since.get(key, RECENT) >= _SUMS_BEFORE_ASKING_AGAIN]
        return [key for key in rested if allows_trivial or not is_trivial(key)]

    @cached_property
    def _recalled(self) -> list[str]:
        return [key for key in self._on_offer if self.memory(key).due_day is not None]

    def _just_missed(self) -> str | None:
        for key, since in reversed(self._sums_since.items()):
            if since >= _SUMS_BEFORE_ASKING_AGAIN and not self.recent[since].went_well and key in self.keys:
                return key
        return None

    def _needs_a_rest(self) -> bool:
        return sum(not asked.went_well for asked in self.recent[:_LATEST]) > _MOST_MISSES_AMONG_LATEST

    def _easy_one(self, rng: Random) -> str | None:
        """One that she has had right today, or that is not yet due. Those still being learnt gain most from it."""
        safe = [
            key for key in self._recalled if not self.memory(key).is_weak and not self.memory(key).is_due(self.today)
        ]
        if not safe:
            return None
        rng.shuffle(safe)
        return min(safe, key=self._use_of_repeating)

    def _use_of_repeating(self, key: str) -> tuple[bool, int, int]:
        since = self._sums_since.get(key, RECENT)
        return since < _LATEST // 2, self.memory(key).rung, -since

    def _due_one(self) -> str | None:
        due = [key for key in self._recalled if self.memory(key).is_due(self.today) or self.memory(key).is_weak]
        return min(due, key=lambda key: (self.memory(key).rung, self.memory(key).due_day), default=None)

    def _new_one(self) -> str | None:
        unsettled = sum(self.memory(key).owes_a_day for key in self.keys)
        if unsettled >= _MOST_UNSETTLED and self._recalled:
            return None
        new = [key for key in self._on_offer if self.memory(key).due_day is None]
        return next((key for key in new if self._is_ready_for(key)), next(iter(new), None))

    def _is_ready_for(self, key: str) -> bool:
        """Whether she has recalled those facts on offer that its strategy needs."""
        needed = [self.memory(other) for other in needs_of(key) if other in self.keys and not is_trivial(other)]
        return all(memory.due_day is not None and not memory.is_weak for memory in needed)

    def _shakiest(self) -> str | None:
        def firmness(key: str) -> tuple[bool, bool, int, int]:
            memory = self.memory(key)
            proved_today = memory.last_day == self.today and not memory.owes_a_day
            since = self._sums_since.get(key, RECENT)
            return since < _LATEST, proved_today, memory.rung, -since

        return min(self._recalled, key=firmness, default=None)

    def _any_one(self, rng: Random) -> str:
        """With very few facts on offer, one has to come again soon."""
        return max(rng.sample(self.keys, len(self.keys)), key=lambda key: self._sums_since.get(key, RECENT))


@lru_cache(maxsize=1024)
def needs_of(key: str) -> frozenset[str]:
    """Return the keys of the facts that a fact's usual strategy leans on."""
    steps = best_strategy(example_of(key)).steps
    return frozenset(needed for needed in map(followed_as, steps) if needed and needed != key)
