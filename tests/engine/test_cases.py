"""The description's examples and the shared cases. They hold the plain rules to account too."""

import pytest

from tests.engine.samples import cases, texts
from tests.plain_rules import Plain, reached
from trainer.engine.pairs import blockers, partners, square_verdicts
from trainer.engine.position import Move, Position, perft
from trainer.engine.search import winning_moves
from trainer.engine.table import appendix_table


def grouped(position, pair):
    groups = {}
    for square, verdict in square_verdicts(position, pair).items():
        groups.setdefault(verdict, set()).add(square)
    return groups


def test_the_first_example():
    position = Position.parse("f2,g3/d7/b")
    assert grouped(position, "f2+g3") == {
        "legal": {"m4", "g5", "g8", "f6", "f9", "b9"},
        "no-sum": {"g0", "f7"},
        "blocked": {"c1"},
    }
    assert blockers(position, ("f2", "g3"), "c1") == ["d7"]


def test_the_second_example():
    position = Position.parse("h9,e7/b6/b")
    assert grouped(position, "h9+e7") == {
        "legal": {"k3", "d2", "b2"},
        "no-sum": {"g0", "f1", "c5", "h0", "h1", "e4"},
        "occupied": {"b6"},
        "blocked": {"a1"},
    }
    assert blockers(position, ("h9", "e7"), "a1") == ["b6"]
    assert partners(position, Move("h9", "d2")) == ["e7"]


@pytest.mark.parametrize("case", cases("moves.jsonl"), ids=lambda case: case["position"])
def test_moves(case):
    position = Position.parse(case["position"])
    plain = Plain.of(position)
    assert position.status == plain.status() == case["status"]
    assert texts(position.legal_moves()) == plain.moves() == sorted(case["moves"])
    if "pair" in case:
        pair = case["pair"].split("+")
        assert square_verdicts(position, case["pair"]) == case["squares"]
        assert {square: plain.verdict(pair, square) for square in plain.common_squares(pair)} == case["squares"]


@pytest.mark.parametrize("case", cases("perft.tsv"), ids=lambda case: case[0])
def test_perft(case):
    position = Position.parse(case[0])
    assert [perft(position, depth) for depth in (0, 1, 2, 3)] == [1, *map(int, case[1:])]


def test_table():
    expected = {
        tuple(map(int, pair.split(","))): {"black": list(map(int, black)), "red": list(map(int, red))}
        for pair, black, red in cases("table.tsv")
    }
    assert appendix_table() == expected
    for pair, row in expected.items():
        assert reached(*pair, powers=False) == set(row["black"])
        assert reached(*pair) == {*row["black"], *row["red"]}


def test_wins():
    for case in cases("wins.jsonl"):
        position = Position.parse(case["position"])
        assert [texts(winning_moves(position, n)) for n in (1, 2)] == [sorted(case["1"]), sorted(case["2"])], position


def test_the_plain_search_finds_the_shared_wins():
    won = [case for case in cases("wins.jsonl") if case["1"]]
    assert won
    for case in won:
        assert Plain.of(Position.parse(case["position"])).winning_moves(1) == sorted(case["1"])
