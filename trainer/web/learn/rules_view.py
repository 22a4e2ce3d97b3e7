"""What the rules' page shows: the rules, and then a whole game."""

from dataclasses import dataclass

from trainer.engine.board import Board
from trainer.games.game import Game
from trainer.games.record import notation
from trainer.games.review import Moment
from trainer.puzzles.feedback import Drawing
from trainer.queries.learn.examples import sample_game
from trainer.text.translation import Phrase, language
from trainer.web.learn.rules_text import INTRODUCTION, RULES, Rule


@dataclass(frozen=True)
class SampleTurn:
    """One side's move in the sample game."""

    number: str
    move: str
    drawing: Drawing
    comment: Phrase
    faults: list[Phrase]


@dataclass(frozen=True)
class RulesView:
    """The rules and the sample game, which are always on the standard board."""

    introduction: Phrase
    rules: list[Rule]
    board: Board
    turns: list[SampleTurn]


def rules_view() -> RulesView:
    """Gather the page, in the reader's language."""
    game, moments = sample_game()
    turns = [_sample_turn(game, ply, moments) for ply in range(len(game.turns))]
    return RulesView(introduction=INTRODUCTION, rules=RULES, board=Board.standard(), turns=turns)


def _sample_turn(game: Game, ply: int, moments: list[Moment]) -> SampleTurn:
    narration = game.told(ply)
    assert narration.drawing is not None
    return SampleTurn(
        number=_move_number(ply),
        move=notation(game, ply).replace("*", _times_sign()),
        drawing=narration.drawing,
        comment=narration.message,
        faults=[moment.told(game) for moment in moments if moment.ply == ply],
    )


def _move_number(ply: int) -> str:
    """Number a turn as chess does: "3." for the first side's, and "3…" for the reply."""
    number = ply // 2 + 1
    if ply % 2 == 0:
        return f"{number}."
    return f"{number}…"


def _times_sign() -> str:
    if language.get() == "ru":
        return "·"
    return "×"
