"""The drawn examples of the front page and the rules, worked out by the engine on the standard board."""

from functools import cache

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


@cache
def example(name: str) -> tuple[Drawing, Board]:
    first, second, pair = Position.parse("f2,g3/d7/b"), Position.parse("h9,e7/b6/b"), ("f2", "g3")
    common = Drawing.of(first, rings=pair, lines=pair, marks=dict.fromkeys(common_squares(first, pair), "dot"))
    drawings = {
        "star": paths(Position.parse("c2,e3//b"), ("c2", "e3"), "c5", "star"),
        "start": Drawing.of(Position.start()),
        "move": paths(first, pair, "b9", "found"),
        "common": common,
        "blocked": verdict_drawing(first, pair, "c1"),
        "one-line": paths(second, ("h9", "e7"), "d2", "found"),
        "check": threat_drawing(Position.parse("f2,g3/m2,m9/r"), Side.BLUE),
    }
    return drawings[name], Board.standard()


@cache
def sample_game() -> tuple[Game, list[Moment]]:
    game = read_record((PUZZLES / "sample-game.txt").read_bytes(), Board.standard()).game
    return game, all_at_once(conclude(game, [], deep_nodes=0))
