"""Last Digit. These names, with `trainer.web.create_app`, are the public API; every other module is internal."""

from trainer.engine.board import Board
from trainer.engine.pairs import SquareVerdict, square_verdicts
from trainer.engine.position import Move, Position, Side, Status, perft
from trainer.engine.search import winning_moves
from trainer.engine.table import appendix_table, simplest_sum
from trainer.sums.judge import Judgement, SumVerdict, check_sum
from trainer.text.errors import InputError

__all__ = [
    "Board",
    "InputError",
    "Judgement",
    "Move",
    "Position",
    "Side",
    "SquareVerdict",
    "Status",
    "SumVerdict",
    "appendix_table",
    "check_sum",
    "perft",
    "simplest_sum",
    "square_verdicts",
    "winning_moves",
]
