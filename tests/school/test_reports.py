import pytest

from tests.school.test_assignment import HOMEWORK
from trainer.engine.position import Position
from trainer.learning.marks import MARKS, PuzzleMark, mark_of
from trainer.learning.progress import Outcome, PuzzleProgress
from trainer.puzzles.puzzle import Puzzle
from trainer.school.reports import Cell, PupilRow

PUZZLE = Puzzle("point", Position.start(), ("f2",), target="f2")
SOLVED, MISSED, SHOWN = (
    PuzzleProgress(PUZZLE, outcome=outcome) for outcome in (Outcome.SOLVED, Outcome.MISSED, Outcome.SHOWN)
)
HINTED = PuzzleProgress(PUZZLE, hints=1, outcome=Outcome.SOLVED)


def cell(work):
    return Cell(1, mark_of(work.outcome, work.mistakes, work.hints, work.reopened), work.mistakes) if work else Cell()


def row(*works):
    return PupilRow(1, "Ada Quill", HOMEWORK, [cell(work) for work in works], expected=True)


@pytest.mark.parametrize(
    ("work", "result"),
    [
        (None, PuzzleMark.NOT_BEGUN),
        (PuzzleProgress(PUZZLE, mistakes=1), PuzzleMark.WORKING),
        (SOLVED, PuzzleMark.FIRST_TRY),
        (HINTED, PuzzleMark.HELPED),
        (PuzzleProgress(PUZZLE, mistakes=1, outcome=Outcome.SOLVED), PuzzleMark.HELPED),
        (MISSED, PuzzleMark.MISSED),
        (SHOWN, PuzzleMark.SHOWN),
    ],
)
def test_result(work, result):
    assert cell(work).mark is result


def test_each_result_has_a_sign_of_its_own():
    assert len({MARKS[result][0] for result in PuzzleMark}) == len(PuzzleMark)


def test_a_row_counts_what_is_solved_with_or_without_help():
    assert row(SOLVED, HINTED, MISSED, SHOWN, PuzzleProgress(PUZZLE), None).marks.solved == 2
    assert [row(None, None).begun, row(None, PuzzleProgress(PUZZLE)).begun] == [False, True]


@pytest.mark.parametrize(
    ("works", "stuck"),
    [
        ([None, None], False),
        ([PuzzleProgress(PUZZLE, mistakes=2)], False),
        ([PuzzleProgress(PUZZLE, mistakes=3)], True),
        ([PuzzleProgress(PUZZLE, mistakes=3, outcome=Outcome.SOLVED)], False),
        ([MISSED], False),
        ([MISSED, SHOWN, SOLVED, SOLVED], True),
        ([MISSED, SHOWN, SOLVED, SOLVED, HINTED], False),
    ],
)
def test_who_is_stuck(works, stuck):
    assert row(*works).stuck is stuck
