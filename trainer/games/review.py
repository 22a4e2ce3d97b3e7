"""The turning points of a game, proved by the solver."""

from dataclasses import dataclass
from typing import Literal

from trainer.engine.pairs import landings
from trainer.engine.position import Move, Position, after
from trainer.engine.search import Search
from trainer.games.game import Ending, Game
from trainer.text.translation import Phrase, n_

DEPTH = 2


@dataclass(frozen=True)
class Moment:
    """At `ply`, the player missed a win in `n`, or allowed one; `better` is what to play."""

    ply: int
    fault: Literal["missed-win", "allowed-loss"]
    n: int
    better: str

    def told(self, game: Game) -> Phrase:
        position = game.positions[self.ply]
        side = position.turn
        if self.fault == "missed-win":
            return n_(
                "{side} missed a win in {n} move: {move}.",
                "{side} missed a win in {n} moves: {move}.",
                self.n,
                side=side.label,
                move=self.better,
            )
        return n_(
            "This let {side} win in {n} move. {move} was better.",
            "This let {side} win in {n} moves. {move} was better.",
            self.n,
            side=side.other.label,
            move=self.better,
        )

    def tactic(self, game: Game) -> tuple[str, Position]:
        """The kind and position of the puzzle that asks for the win in question."""
        position = game.positions[self.ply + (self.fault == "allowed-loss")]
        return "land" if landings(position) else f"mate-{self.n}", position


def moments_at(game: Game, ply: int) -> list[Moment]:
    position, played = game.positions[ply], game.turns[ply].move
    search, then = Search(position.board), after(position, played)
    if then.winner or position.legal_moves() in ([], [played]):
        return []
    found, win = [], search.fastest_win(position, DEPTH)
    if win and not search.wins(position, played, win[0]):
        found.append(Moment(ply, "missed-win", win[0], str(win[1])))
    # A move that drew the game by repetition allowed nothing.
    drew = ply + 1 == len(game.turns) and game.ending is Ending.DRAW
    if not drew and (loss := search.fastest_win(then, DEPTH)):
        better = win[1] if win else _holds_longer(search, position, loss[0])
        if better:
            found.append(Moment(ply, "allowed-loss", loss[0], str(better)))
    return found


def _holds_longer(search: Search, position: Position, n: int) -> Move | None:
    return search.an_escape(position, DEPTH) or (search.an_escape(position, 1) if n == 1 else None)
