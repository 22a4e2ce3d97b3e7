"""One step of a walk through a game."""

from dataclasses import dataclass

from trainer.engine.position import PASS, Move
from trainer.games.game import Game
from trainer.games.review import Moment
from trainer.puzzles.feedback import Drawing, Mark, PathStyle
from trainer.text.translation import Phrase


@dataclass(frozen=True)
class ReviewStep:
    """A game after some plies, with the last of them in words and the mistakes that it made."""

    plies: int
    narration: Phrase | None
    moments: list[Moment]
    drawing: Drawing


def review_step(game: Game, moments: list[Moment], plies: int) -> ReviewStep:
    """The step that shows a game after `plies` plies, or after all of them if it has fewer."""
    plies = min(plies, len(game.turns))
    if plies == 0:
        return ReviewStep(plies=0, narration=None, moments=[], drawing=Drawing.of(game.start))
    ply = plies - 1
    last_turn = game.told(ply)
    mistakes = [moment for moment in moments if moment.ply == ply]
    mistakes.sort(key=lambda moment: moment.turned_the_game, reverse=True)
    if mistakes:
        drawing = _mistake_drawing(game, ply, mistakes)
    else:
        drawing = last_turn.drawing or Drawing.of(game.positions[plies])
    return ReviewStep(plies=plies, narration=last_turn.message, moments=mistakes, drawing=drawing)


def _mistake_drawing(game: Game, ply: int, mistakes: list[Moment]) -> Drawing:
    """The position before a mistake, with arrows for the move that was played and for the better ones."""
    styles: dict[Move, PathStyle] = {game.turns[ply].move: "blocked"}
    marks: dict[str, Mark] = {}
    for moment in mistakes:
        styles[Move.parse(moment.better)] = "better"
    arrows = []
    for move, style in styles.items():
        if move == PASS:
            continue
        arrows.append((move.ring, move.target, style))
        if style == "better":
            marks[move.target] = "found"
    return Drawing.of(game.positions[ply], paths=tuple(arrows), marks=marks)
