"""The named opponents, weakest first. `python -m tests.bench.ladder` measures the steps between them."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from trainer.engine.board import ROWS
from trainer.engine.computer import choose_move
from trainer.engine.pairs import entry_of, partners
from trainer.engine.position import Move, Position
from trainer.engine.table import ALL_SIGNS, Operation
from trainer.games.game import Turn
from trainer.learning.shop import GOODS
from trainer.text.translation import Phrase, _

# Of moves that are as safe, an opponent takes the one with the highest value.
Taste = Callable[[Position, Move], float]


def _anything(_position: Position, _move: Move) -> float:
    return 0


def _row_and_column(position: Position, square: str) -> tuple[int, int]:
    return divmod(position.board.cell[square], 10)


def _long_hops(position: Position, move: Move) -> float:
    from_row, from_column = _row_and_column(position, move.ring)
    to_row, to_column = _row_and_column(position, move.target)
    length = max(abs(to_row - from_row), abs(to_column - from_column))
    return min(5, length)


def _far_from_home(position: Position, move: Move) -> float:
    home_row = ROWS.index(position.turn.home_row)
    to_row = ROWS.index(move.target[0])
    return min(5, abs(to_row - home_row))


def _the_middle(position: Position, move: Move) -> float:
    row, column = _row_and_column(position, move.target)
    return 2 <= row <= 7 and 2 <= column <= 7


def _times(position: Position, move: Move) -> float:
    return Operation.MULTIPLY in Turn.simplest(position, move).sum


def _fresh_rings(position: Position, move: Move) -> float:
    home_row = position.turn.home_row
    return move.ring.startswith(home_row) and not move.target.startswith(home_row)


@dataclass(frozen=True)
class Opponent:
    """A computer player with a name and a style.

    At a `strength` of 2.3, three moves in ten are level 3's, and the rest level 2's.
    """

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
        """Pick this opponent's turn within `seconds`. `seen` holds the positions that have stood before."""
        level = int(self.strength)
        if rng.random() < self.strength % 1:
            level += 1
        own_turns = self._turns_with_own_signs(position)
        move = choose_move(position, level, rng, seconds, seen, clock, among=own_turns, taste=self.taste)
        return own_turns.get(move) or Turn.simplest(position, move)

    def _turns_with_own_signs(self, position: Position) -> dict[Move, Turn]:
        """The turns that a limit on signs leaves. An opponent with no limit needs no list."""
        if self.signs == ALL_SIGNS:
            return {}
        turns = {}
        for move in position.legal_moves():
            for partner in partners(position, move):
                own_sum = entry_of((move.ring, partner), move.target).simplest_with(self.signs)
                if own_sum:
                    turns[move] = Turn(move, partner, str(own_sum))
        return turns


# The keys are stored with games, and name the faces.
LADDER = {
    "snail": Opponent(_("Tilly the Snail"), _("Only adds."), strength=1, signs="+"),
    "mouse": Opponent(_("Crumb the Mouse"), _("Often forgets to look."), strength=1),
    "hedgehog": Opponent(GOODS["hedgehog"].name, _("Brings every ring out."), strength=1.5, taste=_fresh_rings),
    "frog": Opponent(GOODS["frog"].name, _("Loves long hops."), strength=2.2, taste=_long_hops),
    "penguin": Opponent(_("Flip the Penguin"), _("Loves times tables."), strength=2.75, taste=_times),
    "hare": Opponent(GOODS["hare"].name, _("Rushes ahead."), strength=2.95, taste=_far_from_home),
    "cat": Opponent(GOODS["cat"].name, _("Sits in the middle."), strength=3.35, taste=_the_middle),
    "fox": Opponent(GOODS["fox"].name, _("Sets traps."), strength=4.05),
    "bear": Opponent(GOODS["bear"].name, _("Slow, and hard to trick."), strength=4.33),
    "wolf": Opponent(_("Frost the Wolf"), _("Hunts with checks."), strength=4.63),
    "owl": Opponent(GOODS["owl"].name, _("Sees three moves ahead."), strength=4.86),
    "dragon": Opponent(GOODS["dragon"].name, _("Plays at full strength."), strength=5),
}


def next_after(key: str) -> str | None:
    """The key of the next stronger opponent, or None at the top of the ladder."""
    return dict(pairwise(LADDER)).get(key)
