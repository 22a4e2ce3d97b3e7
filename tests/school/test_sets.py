import re
import tomllib
from random import Random

import pytest

from tests.engine.samples import shuffled_board
from trainer.engine.board import Board
from trainer.engine.pairs import entry_of
from trainer.engine.table import Operation, TableEntry
from trainer.paths import PUZZLES
from trainer.puzzles.kinds import KINDS, kind_of
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import time_limit
from trainer.school.assignment import MAX_ITEMS, Item
from trainer.school.recipes import Recipe, entries_matching, read_digit_pairs, ready_made
from trainer.school.sets import build, easiest_first, variant
from trainer.text.errors import InputError

PACKS = PuzzlePacks(Board.standard())
LESSONS = [one["slug"] for one in tomllib.loads((PUZZLES / "lessons.toml").read_text(encoding="utf-8"))["lesson"]]


def puzzles(recipe, seed=1, taken=()):
    return easiest_first(list(build(recipe, Random(seed), PACKS, taken)))


@pytest.mark.parametrize("typed", ["2 3, 7 8", "23 78", "3+2; 8-7", "２３　７８"])
def test_digit_pairs(typed):
    assert read_digit_pairs(typed) == [(2, 3), (7, 8)]


@pytest.mark.parametrize("typed", ["2 3 7", "two three", "2³"])
def test_what_is_no_list_of_pairs(typed):
    with pytest.raises(InputError, match="digit pairs"):
        read_digit_pairs(typed)


def test_facts_by_operation_and_pair():
    assert entries_matching() == ()
    assert entries_matching([Operation.POWER], [(2, 3)]) == (TableEntry(2, 3, 2), TableEntry(2, 3, 8))
    with pytest.raises(InputError, match="None of these"):
        entries_matching([Operation.POWER], [(0, 0)])


def test_a_set_mixes_its_kinds_from_easy_to_hard():
    recipe = Recipe(["mate-1", "justify", "why-not", "justify"], 2, 9)
    made = puzzles(recipe)
    assert sorted(puzzle.kind for puzzle in made) == sorted(["mate-1", "justify", "why-not"] * 3)
    assert made == sorted(made, key=lambda puzzle: kind_of(puzzle).difficulty(puzzle))
    assert made == puzzles(recipe) != puzzles(recipe, seed=2)


def test_a_full_set_repeats_no_position_nor_any_already_taken():
    recipe = Recipe(["mate-3"], 3, MAX_ITEMS)
    first = puzzles(recipe)
    assert len({puzzle.position for puzzle in first + puzzles(recipe, 2, first)}) == 2 * MAX_ITEMS


def test_a_set_is_refused_sooner_than_padded_with_repeats():
    taken = [KINDS["mate-3"].from_entry(entry, PACKS) for entry in PACKS.pack("mate-3").values()]
    with pytest.raises(InputError, match="Too few"):
        puzzles(Recipe(["mate-3"], 3, 2), taken=taken[1:])


def test_every_chosen_fact_comes_once_before_any_comes_twice():
    entries = entries_matching(pairs=[(2, 3)])
    made = puzzles(Recipe(["justify"], 2, 2 * len(entries), entries))
    assert sorted(entry_of(puzzle.pair, puzzle.target) for puzzle in made) == sorted(entries * 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_set_can_leave_out_powers(kind):
    assert [puzzle.needs_power for puzzle in puzzles(Recipe([kind], 2, 4, powers=False))] == [False] * 4


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_a_set(lesson):
    recipe = ready_made(lesson)
    made = puzzles(recipe)
    assert len(made) == recipe.count
    assert all(puzzle.needs_power == (lesson == "powers") for puzzle in made)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (Recipe([], 1), "at least one kind"),
        (Recipe(["chess"], 1), "not a kind"),
        (Recipe(["justify"], 1, 0), "from 1 to 50"),
        (Recipe(["justify"], 1, 10**9), "from 1 to 50"),
        (Recipe(["justify"], 6), "level"),
    ],
)
def test_a_refusal_names_its_cause(recipe, cause):
    with pytest.raises(InputError, match=cause):
        puzzles(recipe)


@pytest.mark.parametrize("kind", ["justify", "find-moves", "mate-1"])
def test_a_variant_is_another_puzzle_like_its_model_on_the_models_board(kind):
    recipe = Recipe([kind], 2, 1, powers=False)
    (model,), focus = puzzles(recipe), recipe.focus
    other = variant(Item(1, 1, 0, model, focus, False), Random(2), PuzzlePacks(shuffled_board(1)))
    assert other.position != model.position
    assert (other.kind, other.level, other.needs_power, other.position.board) == (kind, 2, False, PACKS.board)


def test_a_teachers_own_position_has_no_variant():
    (model,) = puzzles(Recipe(["land"], 1, 1))
    assert variant(Item(1, 1, 0, model, None, False), Random(1), PACKS) is model


@pytest.mark.parametrize(
    ("recipe", "advice"),
    [
        (Recipe(["land"], 5, 50, powers=False, pairs=[(2, 3)]), r"Ask for \d+ or fewer. To get more, add digit pairs"),
        (Recipe(["land"], 2, 5, theme="quiet-move"), "No “Land and win” puzzle fits .* choose any theme"),
        (Recipe(["justify"], 2, 1, (TableEntry(1, 1, 1),)), "choose another kind"),
    ],
)
def test_a_refusal_says_which_choice_to_loosen(recipe, advice):
    with pytest.raises(InputError, match=advice):
        puzzles(recipe)


def test_as_many_as_a_refusal_offers_can_be_had():
    with pytest.raises(InputError) as refusal:
        puzzles(Recipe(["land"], 5, 50, powers=False, pairs=[(2, 3)]))
    offered = int(re.search(r"Ask for (\d+)", str(refusal.value))[1])
    assert (
        len({puzzle.position for puzzle in puzzles(Recipe(["land"], 5, offered, powers=False, pairs=[(2, 3)]), seed=2)})
        == offered
    )


def test_with_no_time_left_a_variant_is_its_model():
    recipe, packs = Recipe(["land"], 2, 1), PuzzlePacks(shuffled_board(1))
    (model,) = build(recipe, Random(1), packs)
    with time_limit(-1):
        assert variant(Item(1, 1, 0, model, recipe.focus, False), Random(2), packs) is model


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_ready_made_set_is_made_whatever_the_dice_say(lesson):
    recipe = ready_made(lesson)
    assert {len(puzzles(recipe, seed)) for seed in range(40)} == {recipe.count}
