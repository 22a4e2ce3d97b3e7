"""No step of the path is a trap for a child who hops anywhere, and then only follows the hints."""

import pytest

from trainer import Board, Move
from trainer.engine.hops import hops
from trainer.engine.pairs import sum_for
from trainer.learning.path import path_steps, step_puzzle
from trainer.learning.progress import Action, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.packs import PuzzlePacks

HOPPING = [step for step in path_steps() if step.kind in ("stars", "race")]


def hop(progress, move):
    standing = kind_of(progress.puzzle).standing(progress.puzzle, progress.stage)
    typed = sum_for(standing.pair_for(move), move.target, standing.position.board.signs)
    return apply_attempt(progress, Action.ANSWER, Answer(str(move), str(typed)))[0]


def follow_hint(progress):
    hint = kind_of(progress.puzzle).hints(progress.puzzle, progress.stage)[0]
    if "Undo" in str(hint.message):
        return apply_attempt(progress, Action.ANSWER, Answer("undo"))[0]
    (move,) = [Move(ring, square) for ring, square, style in hint.drawing.paths if style == "better"]
    return hop(progress, move)


@pytest.mark.parametrize("step", HOPPING, ids=lambda step: step.key)
def test_after_any_first_hop_the_hints_lead_home_by_a_short_way(step):
    puzzle = step_puzzle(step, PuzzlePacks(Board.standard()), f"{step.key}/0")
    for first in hops(puzzle.position):
        progress = hop(PuzzleProgress(puzzle), first)
        while not progress.outcome:
            assert progress.steps < len(puzzle.solutions) + 2, first
            progress = follow_hint(progress)
