"""A game's review: its turning point, and the short wins that were missed or allowed before it."""

from dataclasses import dataclass, replace
from typing import Literal

from trainer.engine.pairs import landings
from trainer.engine.position import Position, after
from trainer.engine.search import Search
from trainer.games.game import Ending, Game
from trainer.games.turning_point import DEEP_NODES, SURE_DEPTH, Holding, Prover, Stepwise, turning_point
from trainer.text.translation import Phrase, _, n_

DEPTH = 2


@dataclass(frozen=True)
class Moment:
    """At `ply`, the player missed a win in `n`, or allowed one; `better` is what to play."""

    ply: int
    fault: Literal["missed-win", "allowed-loss"]
    n: int
    better: str
    # The opponent has no win in this many moves after `better`.
    holds_for: int = 0
    turned_the_game: bool = False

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
        fault = n_(
            "This let {side} win in {n} move.", "This let {side} win in {n} moves.", self.n, side=side.other.label
        )
        if self.holds_for < self.n:
            return _("{fault} No loss was found after {move}.", fault=fault, move=self.better)
        return _("{fault} {move} was better.", fault=fault, move=self.better)


def moments_at(game: Game, ply: int) -> list[Moment]:
    """A first, quick look at one move."""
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
        better = win[1] if win else search.an_escape(position, DEPTH)
        if better:
            found.append(Moment(ply, "allowed-loss", loss[0], str(better)))
    return found


def conclude(game: Game, moments: list[Moment], deep_nodes: int = DEEP_NODES) -> Stepwise[list[Moment]]:
    """The moments that stand up to a deeper look, and then the turning point. All that came after it is moot."""
    turning = yield from turning_point(game, deep_nodes)
    kept, prover = [], Prover(game.start.board, deep_nodes // 4)
    for moment in moments:
        if moment.fault == "missed-win":
            kept.append(moment)
        elif (turning is None or moment.ply < turning.ply) and not moment.turned_the_game:
            found = yield from prover.way_to_hold(game.positions[moment.ply], game.turns[moment.ply].move, moment.n)
            if isinstance(found, Holding):
                kept.append(replace(moment, better=str(found.move), holds_for=found.depth))
    if turning:
        move, depth = turning.better
        kept.append(Moment(turning.ply, "allowed-loss", turning.loses_in, str(move), depth, turned_the_game=True))
    return sorted(kept, key=lambda moment: moment.ply)


def first_short_win(game: Game, ply: int) -> tuple[str, Position] | None:
    """The kind and position of a puzzle for whoever is to move after `ply` plies. A long win is taken up later."""
    for position in game.positions[ply::2]:
        if not position.winner and (win := Search(position.board).fastest_win(position, SURE_DEPTH)):
            return "land" if landings(position) else f"mate-{win[0]}", position
    return None
