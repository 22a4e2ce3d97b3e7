"""A puzzle, whole: everything needed to show and grade it again after the generator or the board has changed."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

from trainer.arithmetic.facts import Fact
from trainer.engine.board import board_of, digit
from trainer.engine.pairs import Pair, read_pair
from trainer.engine.position import Position, Status
from trainer.engine.table import ALL_SIGNS, TableEntry
from trainer.text.errors import InputError
from trainer.text.translation import _

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    """A question with its solutions. Which of the optional fields it uses depends on its kind."""

    kind: str
    position: Position
    solutions: tuple[str, ...]
    pair: Pair | None = None
    target: str | None = None
    level: int = 1
    themes: tuple[str, ...] = ()
    needs_power: bool = False
    stars: tuple[str, ...] = ()
    # The key of the table's entry that is asked, where there is no board.
    entry_key: str | None = None
    # In a puzzle on a topic, the topic's sums that solve it. The first is the one that is meant.
    facts: tuple[Fact, ...] = ()

    def fact_for(self, entry: TableEntry) -> Fact | None:
        """Return the topic's sum for an entry of the table, if the puzzle has one."""
        return next((fact for fact in self.facts if fact.entry == entry), None)

    def numbers_on(self, rings: Sequence[str]) -> dict[str, int]:
        """Return the whole numbers that two rings show, if they stand on the digits of the sum that is meant."""
        if not self.facts:
            return {}
        meant = self.facts[0]
        for first, second in permutations(rings, 2):
            if digit(first) == meant.left % 10 and digit(second) == meant.right % 10:
                return {first: meant.left, second: meant.right}
        return {}

    @property
    def rings(self) -> Pair:
        """The pair, in a kind that has one."""
        if self.pair is None:
            raise InputError(_("This kind of puzzle needs a pair of rings, like f2+g3."))
        return self.pair

    @property
    def square(self) -> str:
        """The target, in a kind that has one."""
        if self.target is None:
            raise InputError(_("This kind of puzzle needs a target square, like b9."))
        return self.target

    def check_playable(self) -> None:
        """Refuse a question about a pair's moves where the pair is not the one to move."""
        if self.position.status is Status.LANDED:
            raise InputError(_("The game is already over in this position."))
        read_pair(self.position, "+".join(self.rings))

    @cached_property
    def position_text(self) -> str:
        """The position as it is written, which is worked out only once."""
        return str(self.position)

    def question(self) -> dict[str, Any]:
        """What a learner may know before solving it, ready for JSON."""
        board = self.position.board
        # A stored puzzle has to keep its fingerprint. So the keys keep their order, and these are left out
        # where they are unused.
        optional: dict[str, Any] = {}
        if board.is_limited:
            optional["signs"] = board.signs
        if self.stars:
            optional["stars"] = list(self.stars)
        if self.entry_key:
            optional["fact"] = self.entry_key
        if self.facts:
            optional["facts"] = [str(fact) for fact in self.facts]
        pair_text = None
        if self.pair:
            pair_text = "+".join(self.pair)
        return optional | {
            "kind": self.kind,
            "board": board.digits,
            "position": self.position_text,
            "pair": pair_text,
            "target": self.target,
            "level": self.level,
        }

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the question and its solutions, by which the same puzzle is known again."""
        text = json.dumps([self.question(), self.solutions])
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    def dump(self) -> dict[str, Any]:
        """The whole puzzle, ready for JSON."""
        return self.question() | {
            "solutions": list(self.solutions),
            "themes": list(self.themes),
            "needs_power": self.needs_power,
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Puzzle":
        """Read a puzzle back from what `dump` or `question` gave."""
        board = board_of(stored["board"], stored.get("signs", ALL_SIGNS))
        pair = None
        if stored["pair"]:
            first, _plus, second = stored["pair"].partition("+")
            pair = (first, second)
        return cls(
            kind=stored["kind"],
            position=Position.parse(stored["position"], board),
            solutions=tuple(stored.get("solutions", ())),
            pair=pair,
            target=stored["target"],
            level=stored["level"],
            themes=tuple(stored.get("themes", ())),
            needs_power=stored.get("needs_power", False),
            stars=tuple(stored.get("stars", ())),
            entry_key=stored.get("fact"),
            facts=tuple(Fact.parse(text) for text in stored.get("facts", ())),
        )


@dataclass(frozen=True)
class Focus:
    """What a generated puzzle should be about."""

    # Entries of the table, of which it should need one.
    entries: tuple[TableEntry, ...] = ()
    # Or the keys of facts, of which it should be on one.
    fact_keys: tuple[str, ...] = ()
    theme: str | None = None
    # Whether it may need a power.
    powers: bool = True
    # Positions that a tactic must not have. A pack is finite, so trying again may not find another.
    avoid: frozenset[str] = frozenset()


ANYTHING = Focus()
