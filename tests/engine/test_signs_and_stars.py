import json
from itertools import product
from pathlib import Path

import pytest

from trainer import Board, Position
from trainer.engine.hops import after_hop, hops, line_to_stars
from trainer.engine.table import TableEntry, read_signs
from trainer.text.errors import InputError


def shared(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "data" / name).read_text().splitlines()]


def position_of(case):
    return Position.parse(case["position"], Board.standard().limited_to(case["signs"]))


def test_moves_and_status_under_a_limit():
    for case in shared("signs.jsonl"):
        position = position_of(case)
        assert (position.status, [str(move) for move in position.legal_moves()]) == (case["status"], case["moves"])


def test_par_and_its_line():
    for case in shared("stars.jsonl"):
        position = position_of(case)
        line = line_to_stars(position, case["stars"])
        assert (line and len(line)) == case["par"], case
        for move in line or ():
            assert move in hops(position)
            position = after_hop(position, move)
        assert line is None or set(case["stars"]) <= {move.target for move in line}


@pytest.mark.parametrize("signs", ["+", "-", "*", ":", "^", "+-", "+-*:"])
def test_the_simplest_sum_keeps_to_the_signs(signs):
    sums = [TableEntry.of(*digits).simplest_with(signs) for digits in product(range(10), repeat=3)]
    assert {found.operation for found in sums if found} == set(signs)


def test_signs_are_read_as_people_type_them():
    assert [read_signs(typed) for typed in ("-+", " + − ", "+, x, /", "×÷^", "++")] == ["+-", "+-", "+*:", "*:^", "+"]
    for typed in ("", "plus", "+%"):
        with pytest.raises(InputError, match="signs"):
            read_signs(typed)
