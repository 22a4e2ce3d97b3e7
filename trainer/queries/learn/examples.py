"""The drawn examples of the front page and the rules, worked out by the engine on the standard board."""

from functools import cache
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.pairs import common_squares
from trainer.engine.position import Position, Side
from trainer.games.game import Game
from trainer.games.record import read_record
from trainer.games.review import Moment, conclude
from trainer.games.turning_point import all_at_once
from trainer.paths import PUZZLES
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.grading.explain import paths, threat_drawing, verdict_drawing


class Example(NamedTuple):
    """A drawing, and the board to draw it on."""

    drawing: Drawing
    board: Board


class SampleGame(NamedTuple):
    """A finished game, and the moments at which a side went wrong."""

    game: Game
    moments: list[Moment]


@cache
def example(name: str) -> Example:
    """Draw the example of this name."""
    pair = ("f2", "g3")
    position = Position.parse("f2,g3/d7/b")
    dots = dict.fromkeys(common_squares(position, pair), "dot")
    drawings = {
        "star": paths(Position.parse("c2,e3//b"), ("c2", "e3"), "c5", "star"),
        "start": Drawing.of(Position.start()),
        "move": paths(position, pair, "b9", "found"),
        "common": Drawing.of(position, rings=pair, lines=pair, marks=dots),
        "blocked": verdict_drawing(position, pair, "c1"),
        "one-line": paths(Position.parse("h9,e7/b6/b"), ("h9", "e7"), "d2", "found"),
        "check": threat_drawing(Position.parse("f2,g3/m2,m9/r"), Side.BLUE),
    }
    return Example(drawings[name], Board.standard())


@cache
def sample_game() -> SampleGame:
    """Read and review the game that the rules end with."""
    record = (PUZZLES / "sample-game.txt").read_bytes()
    game = read_record(record, Board.standard()).game
    moments = all_at_once(conclude(game, [], deep_nodes=0))
    return SampleGame(game, moments)
