"""What holds for every kind."""

import json
import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, solved, words
from trainer.engine.table import all_entries
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import NoPuzzle, Result
from trainer.puzzles.kinds import KINDS, kind_named
from trainer.puzzles.making.generator import endless
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus, Puzzle
from trainer.text.errors import InputError

every_kind = pytest.mark.parametrize("name", KINDS)
NEVER_LINED_UP = [(1, 1, 1), (7, 7, 7), (9, 9, 9)]


def stored(value):
    return json.loads(json.dumps(value.dump()))


@every_kind
def test_a_seed_gives_one_puzzle_which_is_stored_whole(name):
    for level in LEVELS:
        first, second = (KINDS[name].generate(Random(7), PACKS, level, ANYTHING) for _twice in range(2))
        assert first == second == Puzzle.load(stored(first))
        assert first.level == level


@every_kind
def test_right_answers_solve_it_and_every_stage_has_help(name):
    for puzzle in generated(name, 5):
        *unfinished, done = solved(puzzle)
        assert (done.score, done.mistakes) == (1, 0)
        for work in unfinished:
            hints, shown = KINDS[name].hints(puzzle, work.stage), KINDS[name].shown(puzzle, work.stage)
            assert hints and (shown.lines or name == "recall") and shown.drawing
            for feedback in (*hints, shown):
                assert words(Feedback.load(stored(feedback))) == words(feedback)
                assert "{" not in words(feedback)


@every_kind
def test_the_prompt_holds_no_answer(name):
    for puzzle in generated(name, 20):
        prompt = KINDS[name].ask(puzzle, {})
        assert prompt == KINDS[name].ask(replace(puzzle, solutions=(), themes=(), needs_power=False), {})
        given = {*(puzzle.pair or ()), puzzle.target, *puzzle.stars}
        assert set(re.findall(r"\b[a-m]\d\b", f"{prompt.question} {prompt.advice}")) <= given
        assert set(prompt.drawing.marks) <= given - {puzzle.target if name == "point" else None}
        assert not prompt.drawing.paths and not prompt.drawing.lines
        assert "solutions" not in puzzle.question()


@every_kind
def test_a_slip_of_the_fingers_costs_nothing(name):
    for text in ["", "  ", "z9", "f22", "²", "--", "{x}", "\x00", "9" * 500]:
        grade = graded(generated(name, 5)[1], text, text)
        assert (grade.result, grade.finished, grade.stage, grade.evidence) == (Result.FREE, False, None, None)


@pytest.mark.parametrize("name", [name for name in KINDS if name != "recall"])
def test_levels_grow_more_crowded(name):
    rings = [sum(len(p.position.rings()) for p in generated(name, 20) if p.level == level) for level in LEVELS]
    assert rings == sorted(set(rings))


@every_kind
def test_a_run_rarely_repeats_a_position(name):
    run = islice(endless(KINDS[name], Random(1), PACKS, level=2), 60)
    assert len({puzzle.position for puzzle in run}) == 60


@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind.drills_entries])
def test_any_fact_can_be_drilled(name):
    rng = Random(2)
    for entry in all_entries():
        if entry in NEVER_LINED_UP:
            with pytest.raises(NoPuzzle, match="On this board"):
                KINDS[name].generate(rng, PACKS, 1, Focus((entry,)))
            continue
        puzzle = KINDS[name].generate(rng, PACKS, rng.choice(LEVELS), Focus((entry,)))
        if name == "why-not":
            assert (*sorted(int(ring[1]) for ring in puzzle.pair), int(puzzle.target[1])) == entry
        else:
            assert entry in KINDS[name].entries(puzzle)


@every_kind
def test_another_board_has_the_shallow_kinds_and_says_how_to_mine_the_rest(name):
    if name in ("mate-2", "mate-3"):
        with pytest.raises(NoPuzzle, match="under Boards"):
            generated(name, 1, OTHER_SHELF)
    else:
        for puzzle in generated(name, 5, OTHER_SHELF):
            assert Puzzle.load(stored(puzzle)).position.board == OTHER_SHELF.board
            assert solved(puzzle)[-1].score == 1


def test_an_unknown_kind_is_refused_with_the_choices():
    with pytest.raises(InputError, match="find-moves"):
        kind_named("mate-9")
