"""Solving a position that comes from no pack, within a limit."""

import time
from collections.abc import Generator

from trainer.engine.position import Move, Position
from trainer.engine.search import Search, Unproved, choices
from trainer.jobs.steps import Progress
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.goals import MATES
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _


def prove(question: Puzzle, packs: PuzzlePacks, seconds: float) -> Generator[Progress, None, Puzzle]:
    """Solve a question step by step. One that is unsound, or too deep for so much processor time, is refused."""
    position = question.position
    if position.winner:
        raise InputError(_("The game is already over in this position."))
    if question.kind in MATES:
        moves = choices(position)
        for number, move in enumerate(moves):
            seconds -= _time_to_try(position, move, MATES[question.kind], seconds)
            yield number, len(moves)
    return kind_of(question).solve(question, packs)


def _time_to_try(position: Position, move: Move, depth: int, seconds_left: float) -> float:
    """Search one first move, and return the processor time that it took."""
    started = time.process_time()

    def is_out_of_time() -> bool:
        return time.process_time() - started > seconds_left

    try:
        Search(position.board, stop=is_out_of_time).wins(position, move, depth)
    except Unproved:
        raise InputError(_("This position takes too long to prove. Try it with fewer rings.")) from None
    return time.process_time() - started
