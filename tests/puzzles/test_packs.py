from dataclasses import replace
from random import Random

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated
from trainer.engine.position import Position
from trainer.puzzles.kinds.tactic import turned
from trainer.puzzles.making.goals import TACTICS
from trainer.puzzles.making.mining import fault_in, prove
from trainer.puzzles.making.packs import SHIPPED, PuzzlePacks, pack_path, read_pack
from trainer.puzzles.puzzle import LEVELS
from trainer.text.errors import InputError

BOARD = PACKS.board


def shipped(kind):
    return read_pack(pack_path(SHIPPED, BOARD, kind))


def twin(text):
    plain, across = Plain.of(Position.parse(text)), dict(zip(BOARD.names, reversed(BOARD.names), strict=True))
    own, foe = (frozenset(map(across.get, rings)) for rings in (plain.own, plain.foe))
    return str(plain._replace(own=own, foe=foe, turn="r" if plain.turn == "b" else "b"))


@pytest.mark.parametrize("kind", TACTICS)
def test_a_pack_is_large_and_has_no_repeats_or_twins(kind):
    entries = shipped(kind)
    texts = {entry.position for entry in entries}
    assert len(texts) == len(entries) >= (200 if kind == "mate-3" else 1000)
    assert not texts & set(map(twin, texts))
    assert {len(entry.solutions) for entry in entries} <= {1, 2}
    assert {entry.level for entry in entries if not entry.needs_power} == set(LEVELS)


@pytest.mark.parametrize(("kind", "count"), list(zip(TACTICS, (100, 100, 100, 25, 5), strict=True)))
def test_a_sample_is_proved_again(kind, count):
    for entry in Random(kind).sample(shipped(kind), count):
        assert fault_in((BOARD, kind, entry)) is None


def test_proving_finds_a_wrong_solution_a_wrong_goal_and_a_twin():
    good, other = shipped("mate-1")[:2]
    puzzle = generated("land", 1)[0]
    landing, mirror = PACKS.pack("land")[str(puzzle.position)], turned(puzzle)
    entries = [
        ("mate-1", good),
        ("mate-1", replace(other, solutions=("a0-b0",))),
        ("mate-2", good),
        ("land", landing),
        ("land", replace(landing, position=str(mirror.position), solutions=mirror.solutions)),
    ]
    sound, solution, goal, first, second = prove(BOARD, entries, jobs=1)
    assert sound is first is None
    assert "should be" in solution and "faster win" in goal and "repeats" in second


def test_a_pack_belongs_to_its_board():
    assert not any(OTHER_SHELF.pack(kind) for kind in TACTICS)


def test_a_pack_that_grows_is_read_again_and_damage_is_named(tmp_path):
    packs, path = PuzzlePacks(OTHER_SHELF.board, tmp_path), pack_path(tmp_path, OTHER_SHELF.board, "land")
    path.parent.mkdir()
    for count in (1, 2):
        path.write_text("".join(entry.line() for entry in shipped("land")[:count]) + '{"posi')
        assert len(packs.pack("land")) == count
    path.write_text(shipped("land")[0].line() + "[]\n")
    with pytest.raises(InputError, match="Line 2"):
        packs.pack("land")
