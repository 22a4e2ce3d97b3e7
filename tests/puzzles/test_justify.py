import pytest

from tests.plain_rules import Plain, sums
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, posed, words
from trainer.engine.table import Operation, TableEntry
from trainer.puzzles.kind import EntryEvidence, Result
from trainer.puzzles.kinds import KINDS
from trainer.text.errors import InputError

PUZZLE = posed("justify", "f2,g3/d7/b", "f2+g3", "b9")


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_the_move_is_legal_and_exactly_the_right_sums_are_accepted(packs):
    for puzzle in generated("justify", 40, packs):
        assert Plain.of(puzzle.position).verdict(puzzle.pair, puzzle.target) == "legal"
        assert puzzle.needs_power != Plain.of(puzzle.position, powers=False).has_sum(puzzle.pair, puzzle.target)
        assert graded(puzzle, typed=puzzle.solutions[0]).finished
        for a, sign, b, result in sums(*(int(ring[1]) for ring in puzzle.pair), below=20):
            assert graded(puzzle, typed=f"{a}{sign}{b}={result}").finished == (result % 10 == int(puzzle.target[1]))


def test_an_answer_is_counted_for_its_fact_and_operation():
    assert graded(PUZZLE, typed="3^2=9").evidence == EntryEvidence(TableEntry(2, 3, 9), True, Operation.POWER)
    wrong = graded(PUZZLE, typed="12-3=8")
    assert (wrong.result, wrong.evidence) == (
        Result.WRONG,
        EntryEvidence(TableEntry(2, 3, 9), False, Operation.SUBTRACT),
    )


def test_hints_go_from_the_numbers_to_the_operation_to_the_sum():
    numbers, operation, last = map(words, KINDS["justify"].hints(PUZZLE, {}))
    assert "12, 22" in numbers and "subtraction" in operation and "12 − 3." in last


@pytest.mark.parametrize(("target", "cause"), [("c1", "d7 blocks"), ("g0", "No sum"), ("a1", "not on a row")])
def test_an_illegal_move_cannot_be_set(target, cause):
    with pytest.raises(InputError, match=cause):
        posed("justify", "f2,g3/d7/b", "f2+g3", target)
