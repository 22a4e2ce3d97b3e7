import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, posed, sum_for, words
from trainer.puzzles.kind import Result
from trainer.sums.slips import Slip
from trainer.text.errors import InputError


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_every_defence_is_accepted_and_any_other_move_is_punished(packs):
    for puzzle in generated("defend", 10, packs):
        plain = Plain.of(puzzle.position)
        assert plain.status() == "check" and not plain.landings()
        assert list(puzzle.solutions) == plain.moves()
        for ring, partner, square in plain.ways():
            grade = graded(puzzle, f"{ring}-{square}", sum_for((ring, partner), square))
            if f"{ring}-{square}" in puzzle.solutions:
                assert (grade.result, grade.finished) == (Result.CORRECT, True)
            else:
                assert (grade.result, grade.slip, grade.feedback.aside) == (Result.WRONG, Slip.LEFT_IN_CHECK, True)
                assert f"plays {plain.after(f'{ring}-{square}').landings()[0]} " in words(grade.feedback)


def test_no_defence_loses_at_once():
    for puzzle in generated("defend", 9, levels=(1, 2, 3)):
        assert not any(Plain.of(puzzle.position).after(move).can_win(1) for move in puzzle.solutions)


@pytest.mark.parametrize(
    ("text", "cause"), [("start", "not in check"), ("f2,g3/c6,c8/b", "simply land"), ("f2,g3/d7/r", "already over")]
)
def test_an_unsound_position_cannot_be_set(text, cause):
    with pytest.raises(InputError, match=cause):
        posed("defend", text)
