import re

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, move_sum, posed, words
from trainer.engine.position import Move, Position, after
from trainer.engine.search import Search
from trainer.puzzles.grading import near_miss
from trainer.puzzles.kind import Result
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.puzzle import Focus
from trainer.text.errors import InputError

# The engine's tests hold this solver to the plain rules, which are too slow beyond two moves.
SOLVER = Search(PACKS.board)


def played(feedback):
    return [move or "--" for move in re.findall(r"plays (\S+)|passes", words(feedback))]


@pytest.mark.parametrize(
    ("n", "count", "packs", "levels"),
    [(1, 10, PACKS, range(1, 6)), (1, 5, OTHER_SHELF, range(1, 6)), (2, 4, PACKS, (1, 2))],
    ids=["one", "one on another board", "two"],
)
def test_the_solutions_are_all_the_wins_and_none_is_shorter(n, count, packs, levels):
    for puzzle in generated(f"mate-{n}", count, packs, levels=levels):
        plain = Plain.of(puzzle.position)
        assert list(puzzle.solutions) == plain.winning_moves(n) != []
        assert not plain.landings() and not (n > 1 and plain.can_win(n - 1))


def walk(puzzle, stage, left):
    """Play every winning move at every step. Returns the number of lines that reached the end."""
    position = KINDS[puzzle.kind].position_at(puzzle, stage)
    plain, lines = Plain.of(position), 0
    for move in map(str, SOLVER.winning_moves(position, left)):
        grade = graded(puzzle, move, move_sum(plain, move), stage)
        then = plain.after(move)
        assert grade.result is Result.CORRECT
        assert grade.finished == (then.status() in ("mate", "landed"))
        for reply in played(grade.feedback):
            assert reply in then.choices()
            then = then.after(reply)
        assert grade.finished or grade.stage["position"] == str(then)
        lines += grade.finished or walk(puzzle, grade.stage, grade.stage["left"])
    assert lines
    return lines


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_winning_move_is_accepted_at_every_step(n):
    puzzles = generated(f"mate-{n}", 8, levels=(1, 2))
    assert sum(walk(puzzle, {}, n) for puzzle in puzzles) > len(puzzles)


def never_stuck(puzzle, stage, left):
    position = KINDS[puzzle.kind].position_at(puzzle, stage)
    without = Plain.of(position, powers=False)
    moves = [move for move in map(str, SOLVER.winning_moves(position, left)) if without.partners(move)]
    grades = (graded(puzzle, move, move_sum(without, move), stage) for move in moves)
    return bool(moves) and all(g.finished or never_stuck(puzzle, g.stage, g.stage["left"]) for g in grades)


@pytest.mark.parametrize("n", [2, 3])
def test_without_powers_no_winning_move_leads_to_a_dead_end(n):
    for puzzle in generated(f"mate-{n}", 30, focus=Focus(powers=False), levels=(1, 2)):
        assert never_stuck(puzzle, {}, n), puzzle


@pytest.mark.parametrize("n", [2, 3])
def test_the_defence_holds_out_as_long_as_it_can(n):
    for puzzle in generated(f"mate-{n}", 8, levels=(1, 2)):
        move = puzzle.solutions[0]
        stage = graded(puzzle, move, move_sum(Plain.of(puzzle.position), move)).stage
        assert SOLVER.fastest_win(Position.parse(stage["position"]), n)[0] == stage["left"] == n - 1


@pytest.mark.parametrize("n", [1, 2])
def test_another_move_wins_too_or_meets_a_real_defence(n):
    met = set()
    for puzzle in generated(f"mate-{n}", 8, levels=(1,)):
        position, plain = puzzle.position, Plain.of(puzzle.position)
        for move in set(plain.moves()) - set(puzzle.solutions):
            grade = graded(puzzle, move, move_sum(plain, move))
            met.add(grade.verdict)
            assert (grade.finished, grade.stage, grade.arithmetic) == (False, None, False)
            if grade.verdict == "slower":
                assert (grade.result, words(grade.feedback)) == (Result.FREE, "That wins too; find the faster way.")
                assert any(SOLVER.wins(position, Move.parse(move), depth) for depth in range(n + 1, 5))
                continue
            (reply,), then = played(grade.feedback), after(position, Move.parse(move))
            assert reply in plain.after(move).choices()
            assert ("lets" in words(grade.feedback)) == plain.after(move).lands(reply)
            assert then.play(reply).winner or not SOLVER.a_win(then.play(reply), n)
    assert met == {"slower", "spoilt"}


def test_a_search_cut_short_claims_only_that_the_goal_is_missed(monkeypatch):
    monkeypatch.setattr(near_miss, "NODES", 0)
    told = set()
    for puzzle in generated("mate-2", 3, levels=(1,)):
        plain = Plain.of(puzzle.position)
        for move in set(plain.moves()) - set(puzzle.solutions):
            grade = graded(puzzle, move, move_sum(plain, move))
            then = plain.after(move).after(played(grade.feedback)[0])
            assert then.landed() or not then.can_win(1)
            told.add(str(grade.feedback.message))
    told = {message.removeprefix("Your sum is right, but the move is not. ") for message in told}
    assert told - {"That lets Red land.", "That lets Blue land."} == {"That is not a mate in 2: there is a defence."}


@pytest.mark.parametrize("n", [1, 2, 3])
def test_the_worked_answer_is_a_legal_line_to_mate(n):
    for puzzle in generated(f"mate-{n}", 5):
        plain, line = Plain.of(puzzle.position), played(KINDS[puzzle.kind].shown(puzzle, {}))
        for move in line:
            assert move in plain.choices()
            plain = plain.after(move)
        assert (plain.status(), len(line)) == ("mate", 2 * n - 1)


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("mate-1", "f2,g3/d7/b", "simply land"),
        ("mate-1", "start", "no mate in 1"),
        ("mate-2", "c2,c4,c6/d1,d4,h2/b", "faster win"),
    ],
)
def test_an_unsound_position_cannot_be_set(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        posed(kind, text)
