"""What any board on which a game is played shows: the last move, and where each ring can go."""

from trainer.engine.position import PASS, Position
from trainer.games.game import Game
from trainer.puzzles.feedback import Drawing


def last_move_drawing(game: Game) -> Drawing:
    """A game's present position, with an arrow for the move that led to it."""
    if not game.turns or game.turns[-1].move == PASS:
        return Drawing.of(game.position)
    move = game.turns[-1].move
    return Drawing.of(game.position, paths=((move.ring, move.target, "move"),))


def targets_in(position: Position) -> dict[str, list[str]]:
    """The squares that each ring of the side to move can go to. A ring with no move is left out."""
    squares: dict[str, list[str]] = {}
    for move in position.legal_moves():
        squares.setdefault(move.ring, []).append(move.target)
    return squares
