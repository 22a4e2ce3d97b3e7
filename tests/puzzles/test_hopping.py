"""Stars and races, and the limit on signs."""

from random import Random

import pytest

from tests.puzzles.samples import PACKS
from tests.solving import hopped
from trainer import Move, Position
from trainer.engine.hops import hops
from trainer.engine.pairs import threats
from trainer.engine.position import Side
from trainer.learning.progress import Action, Outcome, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import ALL_KINDS
from trainer.puzzles.making.goals import solve
from trainer.puzzles.puzzle import ANYTHING, Puzzle

STARS, RACE = ALL_KINDS["stars"], ALL_KINDS["race"]
ADDING = PACKS.limited_to("+")


def answered(work, **fields):
    return apply_attempt(work, Action.ANSWER, Answer(**fields))


def hop(work, move):
    return answered(work, **hopped(ALL_KINDS[work.puzzle.kind].standing(work.puzzle, work.stage).position, move))


def test_any_line_solves_it_and_par_earns_more():
    rng, earned = Random(1), set()
    for _puzzle in range(30):
        work = PuzzleProgress(STARS.generate(rng, PACKS, 2, ANYTHING))
        work, _attempt = hop(work, rng.choice(hops(work.puzzle.position)))
        while line := STARS.shortest_line(work.puzzle, STARS.standing(work.puzzle, work.stage)):
            work, _attempt = hop(work, line[0])
        if work.outcome:
            earned.add((len(work.stage["hops"]) == len(work.puzzle.solutions), work.stars_earned, work.mistakes))
    assert earned == {(True, 2, 0), (False, 1, 0)}


def test_a_dead_end_gets_a_kind_word_and_undo_costs_nothing_and_adds_no_hit():
    rng = Random(1)
    tries = (
        hop(PuzzleProgress(puzzle), move)
        for puzzle in (STARS.generate(rng, ADDING, 3, ANYTHING) for _puzzle in range(50))
        for move in hops(puzzle.position)
    )
    work, attempt = next(one for one in tries if "out of reach" in str(one[1].grade.feedback.message))
    move = Move.parse(attempt.answer.pick)
    work, _attempt = answered(work, pick="undo")
    assert (STARS.standing(work.puzzle, work.stage).position, work.mistakes) == (work.puzzle.position, 0)
    assert attempt.grade.evidence and hop(work, move)[1].grade.evidence is None


@pytest.mark.parametrize("kind", ["stars", "land", "find-moves", "why-not"])
def test_another_sign_may_justify_a_legal_move_and_costs_nothing_where_it_alone_would_do(kind):
    position = Position.parse("f2,g3/d7/b", PACKS.board.limited_to("+*"))
    puzzle = {
        "stars": Puzzle(kind, position, ("f2-g5",), stars=("g5",)),
        "land": Puzzle(kind, position, ()),
        "find-moves": Puzzle(kind, position, ("f6", "g5"), ("f2", "g3")),
        "why-not": Puzzle(kind, position, ("no-sum",), ("f2", "g3"), "b9"),
    }[kind]
    pick = {"find-moves": "b9 f6 g5", "why-not": "legal"}.get(kind, "f2-b9")
    work, attempt = answered(PuzzleProgress(puzzle), pick=pick, sum="12-3=9")
    assert (attempt.grade.verdict, work.mistakes) == ("other-sign", 0)
    if kind == "stars":
        subtracting = Position.parse("f2,g3/d7/b", PACKS.board.limited_to("-"))
        at_nine = PuzzleProgress(Puzzle(kind, subtracting, ("f2-b9",), stars=("b9",)))
        assert answered(at_nine, pick="f2-b9", sum="3^2=9")[0].outcome is Outcome.SOLVED


@pytest.mark.parametrize("kind", ["land", "defend", "mate-1"])
@pytest.mark.parametrize("signs", ["+", "+-"])
def test_tactics_under_a_limit_are_proved_under_it(kind, signs):
    puzzle = ALL_KINDS[kind].generate(Random(3), PACKS.limited_to(signs), 3, ANYTHING)
    assert Puzzle.load(puzzle.dump()).position.board.signs == signs
    assert puzzle.solutions == tuple(map(str, solve(kind, puzzle.position).solutions))


@pytest.mark.parametrize("signs", ["+", "+-*:"])
def test_in_a_race_red_never_threatens_whatever_blue_does(signs):
    rng, reds_hops = Random(2), 0
    for _race in range(15):
        work = PuzzleProgress(RACE.generate(rng, PACKS.limited_to(signs), 5, ANYTHING))
        position = work.puzzle.position
        while not work.outcome and work.steps < 8 and hops(position):
            work, attempt = hop(work, rng.choice(hops(position)))
            position = RACE.standing(work.puzzle, work.stage).position
            reds_hops += "Red hops" in str(attempt.grade.feedback.message)
            assert not threats(position, Side.RED)
    assert reds_hops > 10
