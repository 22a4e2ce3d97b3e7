"""The named opponents, weakest first. `python -m tests.bench.ladder` measures the steps between them."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from trainer.engine.board import ROWS
from trainer.engine.computer import choose_move
from trainer.engine.pairs import fact_of, partners
from trainer.engine.position import Move, Position
from trainer.engine.table import ALL_SIGNS, Operation
from trainer.games.game import Turn
from trainer.learning.shop import GOODS
from trainer.text.translation import Phrase, _

# Of moves that are as safe, an opponent takes the one with the highest value.
Taste = Callable[[Position, Move], float]


def _anything(_position: Position, _move: Move) -> float:
    return 0


def _long_hops(position: Position, move: Move) -> float:
    start, end = (divmod(position.board.cell[square], 10) for square in move)
    return min(5, max(abs(start[0] - end[0]), abs(start[1] - end[1])))


def _far_from_home(position: Position, move: Move) -> float:
    return min(5, abs(ROWS.index(move.target[0]) - ROWS.index(position.turn.home_row)))


def _the_middle(position: Position, move: Move) -> float:
    return all(2 <= place <= 7 for place in divmod(position.board.cell[move.target], 10))


def _times(position: Position, move: Move) -> float:
    return Operation.MULTIPLY in Turn.simplest(position, move).sum


def _fresh_rings(position: Position, move: Move) -> float:
    return move.ring[0] == position.turn.home_row != move.target[0]


@dataclass(frozen=True)
class Opponent:
    """At a `strength` of 2.3, three moves in ten are level 3's, and the rest level 2's."""

    name: Phrase
    style: Phrase
    strength: float
    taste: Taste = _anything
    # It uses other signs only when it has no move with these.
    signs: str = ALL_SIGNS

    def choose(
        self,
        position: Position,
        rng: Random,
        seconds: float,
        seen: Collection[Position],
        clock: Callable[[], float] = time.monotonic,
    ) -> Turn:
        level = int(self.strength) + (rng.random() < self.strength % 1)
        own_turns = self._turns_with_own_signs(position)
        move = choose_move(position, level, rng, seconds, seen, clock, among=own_turns, taste=self.taste)
        return own_turns.get(move) or Turn.simplest(position, move)

    def _turns_with_own_signs(self, position: Position) -> dict[Move, Turn]:
        turns = {}
        for move in position.legal_moves() if self.signs != ALL_SIGNS else ():
            for partner in partners(position, move):
                if found := fact_of((move.ring, partner), move.target).simplest_with(self.signs):
                    turns[move] = Turn(move, partner, str(found))
        return turns


# The keys are stored with games, and name the faces.
LADDER = {
    "snail": Opponent(_("Tilly the Snail"), _("Only adds."), 1, signs="+"),
    "mouse": Opponent(_("Crumb the Mouse"), _("Often forgets to look."), 1),
    "hedgehog": Opponent(GOODS["hedgehog"].name, _("Brings every ring out."), 1.5, _fresh_rings),
    "frog": Opponent(GOODS["frog"].name, _("Loves long hops."), 2.2, _long_hops),
    "penguin": Opponent(_("Flip the Penguin"), _("Loves times tables."), 2.75, _times),
    "hare": Opponent(GOODS["hare"].name, _("Rushes ahead."), 2.95, _far_from_home),
    "cat": Opponent(GOODS["cat"].name, _("Sits in the middle."), 3.35, _the_middle),
    "fox": Opponent(GOODS["fox"].name, _("Sets traps."), 4.05),
    "bear": Opponent(GOODS["bear"].name, _("Slow, and hard to trick."), 4.33),
    "wolf": Opponent(_("Frost the Wolf"), _("Hunts with checks."), 4.63),
    "owl": Opponent(GOODS["owl"].name, _("Sees three moves ahead."), 4.86),
    "dragon": Opponent(GOODS["dragon"].name, _("Plays at full strength."), 5),
}


def next_after(key: str) -> str | None:
    return dict(pairwise(LADDER)).get(key)
