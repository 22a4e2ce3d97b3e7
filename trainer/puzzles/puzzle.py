"""A puzzle, whole: everything needed to show and grade it again after the generator or the board has changed."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from trainer.engine.board import board_of
from trainer.engine.pairs import Pair, read_pair
from trainer.engine.position import Position, Status
from trainer.engine.table import ALL_SIGNS, TableEntry
from trainer.text.errors import InputError
from trainer.text.translation import _

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    kind: str
    position: Position
    solutions: tuple[str, ...]
    pair: Pair | None = None
    target: str | None = None
    level: int = 1
    themes: tuple[str, ...] = ()
    needs_power: bool = False
    stars: tuple[str, ...] = ()
    # The key of the fact that is asked, where there is no board.
    fact: str | None = None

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
        return str(self.position)

    def question(self) -> dict[str, Any]:
        """What a learner may know before solving it."""
        board = self.position.board
        # Left out where unused, so that a stored puzzle keeps its fingerprint.
        optional = {"signs": board.is_limited and board.signs, "stars": list(self.stars), "fact": self.fact}
        return {name: value for name, value in optional.items() if value} | {
            "kind": self.kind,
            "board": self.position.board.digits,
            "position": self.position_text,
            "pair": self.pair and "+".join(self.pair),
            "target": self.target,
            "level": self.level,
        }

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps([self.question(), self.solutions]).encode()).hexdigest()[:24]

    def dump(self) -> dict[str, Any]:
        return self.question() | {
            "solutions": list(self.solutions),
            "themes": list(self.themes),
            "needs_power": self.needs_power,
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Puzzle":
        first, _plus, second = (stored["pair"] or "").partition("+")
        return cls(
            stored["kind"],
            Position.parse(stored["position"], board_of(stored["board"], stored.get("signs", ALL_SIGNS))),
            tuple(stored.get("solutions", ())),
            (first, second) if first else None,
            stored["target"],
            stored["level"],
            tuple(stored.get("themes", ())),
            stored.get("needs_power", False),
            tuple(stored.get("stars", ())),
            stored.get("fact"),
        )


@dataclass(frozen=True)
class Focus:
    """What a generated puzzle should be about: one of `facts`, a `theme`, or anything that needs no power."""

    facts: tuple[TableEntry, ...] = ()
    theme: str | None = None
    powers: bool = True
    # Positions that a tactic must not have. A pack is finite, so trying again may not find another.
    avoid: frozenset[str] = frozenset()


ANYTHING = Focus()
