from random import Random

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import PACKS
from trainer.engine.position import Move, Position
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.puzzle import Focus
from trainer.puzzles.themes import THEMES, themes_of

MOVES = [
    ("a3,a6/k2,m9/r", "m9-e7", {"double-check"}),
    ("a0,b3,b8,b9,h2/f3,g2,m2/b", "b9-b1", {"discovered-threat", "counter-check"}),
    ("a4,a8,c8,e7/d8,f2,f6,m4/r", "d8-d9", {"double-check", "discovered-threat", "counter-check"}),
    ("a0,a1/e2,m8/b", "a1-c9", {"quiet-move"}),
    ("e6,f2/g4,g8/b", "f2-f3", {"counter-check"}),
    ("a0,a3/g0,h9/b", "a0-a1", {"only-power"}),
    # A single check, a forced defence and a landing: none of them is quiet.
    ("c2,c4,c6/d1,d4,h2/b", "c2-g7", set()),
    ("a7,a8,d6/m1,m7,m9/r", "m7-m3", set()),
    ("f2,g3/d7/b", "f2-m4", set()),
]


@pytest.mark.parametrize(("text", "move", "themes"), MOVES)
def test_a_move_has_its_themes_and_no_others(text, move, themes):
    assert move in Plain.of(Position.parse(text)).moves()
    assert set(themes_of(Position.parse(text), [Move.parse(move)])) == themes


def test_a_puzzle_has_a_theme_only_if_every_solution_shows_it():
    position = Position.parse("f2,g3/d7/b")
    power, plain = Move("f2", "g8"), Move("f2", "g5")
    assert "only-power" in themes_of(position, [power])
    assert "only-power" not in themes_of(position, [power, plain])


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_can_be_asked_for(theme):
    assert theme in KINDS["mate-2"].generate(Random(0), PACKS, 1, Focus(theme=theme)).themes


def test_a_theme_that_a_kind_cannot_have_is_refused():
    with pytest.raises(NoPuzzle):
        KINDS["land"].generate(Random(0), PACKS, 1, Focus(theme="quiet-move"))
