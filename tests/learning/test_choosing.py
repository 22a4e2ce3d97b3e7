from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, right_answer, solved
from trainer.engine.table import TableEntry
from trainer.learning.choosing import Profile, next_puzzle
from trainer.learning.mastery import Mastery
from trainer.learning.rating import AIM, Rating, chance
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import LEVELS

BLACK, RED = TableEntry(2, 3, 9), TableEntry(2, 3, 8)


def chosen(profile, count=40, packs=PACKS, adjustments=None):
    rng, puzzles = Random(1), []
    while len(puzzles) < count:
        puzzles.append(next_puzzle(rng, packs, profile, adjustments or {}, lambda puzzle: 0))
        profile = replace(profile, recent=((puzzles[-1].kind, str(puzzles[-1].position)), *profile.recent))
    return puzzles


def difficulty(puzzles):
    return mean(kind_of(puzzle).difficulty(puzzle) for puzzle in puzzles)


def share_about(entry, puzzles):
    return mean(entry in kind_of(puzzle).entries(puzzle) for puzzle in puzzles)


@pytest.mark.parametrize("skill", [-1.5, 0.5, 3])
def test_puzzles_are_varied_and_aim_at_three_in_four(skill):
    # Few kinds are easy enough for a newcomer, and the third comes up about once in fifty.
    puzzles = chosen(Profile(Rating(skill), powers=True), count=300)
    assert chance(skill, difficulty(puzzles)) == pytest.approx(AIM, abs=0.06)
    assert len({puzzle.kind for puzzle in puzzles}) > 2


def test_a_bad_run_brings_easier_puzzles():
    assert difficulty(chosen(Profile(Rating(0, form=0.6)))) < difficulty(chosen(Profile(Rating(0, form=0.85)))) - 1


def test_a_kind_that_has_proved_far_harder_is_left_out():
    profile, harder = Profile(Rating(-1.3)), {("justify", level): 5.0 for level in LEVELS}
    assert "justify" in {puzzle.kind for puzzle in chosen(profile)}
    assert "justify" not in {puzzle.kind for puzzle in chosen(profile, adjustments=harder)}


def test_a_weak_fact_returns_when_it_is_due_and_in_new_positions():
    early, due = (chosen(Profile(Rating(0, rated), {BLACK: Mastery(misses=1, due=10)})) for rated in (9, 10))
    assert share_about(BLACK, early) < 0.1 and share_about(BLACK, due) > 0.35
    assert len({puzzle.position for puzzle in due}) > 35


def test_facts_that_no_puzzle_can_ask_do_not_hold_up_the_rest():
    weak = {TableEntry(n, n, n): Mastery(misses=9, due=0) for n in (1, 7, 9)} | {BLACK: Mastery(misses=1, due=0)}
    assert share_about(BLACK, chosen(Profile(Rating(0), weak, powers=True))) > 0.35


@pytest.mark.parametrize("skill", [-2, -0.5, 1, 2.5, 5])
def test_before_the_lesson_no_puzzle_needs_a_power(skill):
    weak = dict.fromkeys((RED, BLACK), Mastery(misses=3, due=0))
    for puzzle in chosen(Profile(Rating(skill), weak, powers=False), 30):
        assert not puzzle.needs_power
        assert not any("^" in right_answer(work).sum for work in solved(puzzle)[:-1]), puzzle
        if puzzle.kind in ("find-moves", "why-not"):
            plain, without = Plain.of(puzzle.position), Plain.of(puzzle.position, powers=False)
            for square in [puzzle.target] if puzzle.target else plain.common_squares(puzzle.pair):
                assert (plain.verdict(puzzle.pair, square) == "legal") == (
                    without.verdict(puzzle.pair, square) == "legal"
                )


def test_after_the_lesson_powers_come_up():
    assert share_about(RED, chosen(Profile(Rating(0), {RED: Mastery(misses=1, due=0)}, powers=True))) > 0.35


@pytest.mark.parametrize("skill", [-50, 50])
def test_there_is_always_a_puzzle_even_on_a_board_with_no_packs(skill):
    for puzzle in chosen(Profile(Rating(skill)), 3, OTHER_SHELF):
        assert puzzle.position.board == OTHER_SHELF.board
