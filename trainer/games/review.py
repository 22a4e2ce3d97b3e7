"""A game's review: its turning point, and the short wins that were missed or allowed before it."""

from dataclasses import dataclass, replace
from typing import Literal

from trainer.engine.pairs import landings
from trainer.engine.position import Move, Position, after
from trainer.engine.search import Search
from trainer.games.game import Ending, Game
from trainer.games.turning_point import DEEP_NODES, SURE_DEPTH, Holding, Prover, Stepwise, turning_point
from trainer.text.translation import Phrase, _, n_

# The longest win that the first, quick look at a move searches for.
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
        """A sentence or two on what went wrong, and what to play instead."""
        side = game.positions[self.ply].turn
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
    """The short wins that one move missed or allowed, at a first, quick look."""
    position = game.positions[ply]
    played = game.turns[ply].move
    next_position = after(position, played)
    if next_position.winner or position.legal_moves() in ([], [played]):
        return []
    search = Search(position.board)
    moments = []
    better: Move | None = None
    if win := search.fastest_win(position, DEPTH):
        wins_in, better = win
        if not search.wins(position, played, wins_in):
            moments.append(Moment(ply=ply, fault="missed-win", n=wins_in, better=str(better)))
    # A move that drew the game by repetition allowed nothing.
    if ply + 1 == len(game.turns) and game.ending is Ending.DRAW:
        return moments
    if loss := search.fastest_win(next_position, DEPTH):
        loses_in, _punishment = loss
        if better is None:
            better = search.an_escape(position, DEPTH)
        if better:
            moments.append(Moment(ply=ply, fault="allowed-loss", n=loses_in, better=str(better)))
    return moments


def conclude(game: Game, moments: list[Moment], deep_nodes: int = DEEP_NODES) -> Stepwise[list[Moment]]:
    """Finish a review: keep the moments that stand up to a deeper look, and add the turning point.

    A loss that was allowed after the turning point is dropped, since the game was lost already.
    """
    turning = yield from turning_point(game, deep_nodes)
    prover = Prover(game.start.board, deep_nodes // 4)
    kept = []
    for moment in moments:
        if moment.fault == "missed-win":
            kept.append(moment)
            continue
        already_lost = turning is not None and moment.ply >= turning.ply
        if already_lost or moment.turned_the_game:
            continue
        played = game.turns[moment.ply].move
        defence = yield from prover.way_to_hold(game.positions[moment.ply], played, moment.n)
        if isinstance(defence, Holding):
            kept.append(replace(moment, better=str(defence.move), holds_for=defence.depth))
    if turning:
        turning_moment = Moment(
            ply=turning.ply,
            fault="allowed-loss",
            n=turning.loses_in,
            better=str(turning.better.move),
            holds_for=turning.better.depth,
            turned_the_game=True,
        )
        kept.append(turning_moment)
    return sorted(kept, key=lambda moment: moment.ply)


def first_short_win(game: Game, ply: int) -> tuple[str, Position] | None:
    """The kind and position of a puzzle for whoever is to move after `ply` plies.

    If the win is too long there, the puzzle begins at that side's first later position where it is short enough.
    """
    for position in game.positions[ply::2]:
        if position.winner:
            continue
        win = Search(position.board).fastest_win(position, SURE_DEPTH)
        if win is None:
            continue
        if landings(position):
            return "land", position
        wins_in, _move = win
        return f"mate-{wins_in}", position
    return None
