"""What each command prints."""

import json
import shlex
from pathlib import Path

import pytest

from tests.engine.samples import DATA, cases, shuffled_board
from trainer import Board, Position, check_sum, perft
from trainer.cli import trainer as group
from trainer.puzzles.kinds import KINDS

EXAMPLE = "f2,g3/d7/b"
MATED = """1. a9 - k2 (11-9=2)  m2 - k8 (2^11=2048)
2. a2 - h4 (12:3=4)  k8 - k6 (8+8=16)
3. a3 - c8 (6*3=18)  m6 - h1 (3^16=...1)
4. a4 - c3 (7-4=3)  m4 - h0 (5*4=20)
5. a0 - b4 (10-6=4)  h0 - g8 (80:10=8) Х
"""
OTHER = shuffled_board(1)


@pytest.fixture
def other_board(tmp_path):
    (tmp_path / "other.txt").write_text(str(OTHER))
    return "--board", "other.txt"


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def test_table(trainer):
    expected = {pair: {"black": [*map(int, b)], "red": [*map(int, r)]} for pair, b, r in cases("table.tsv")}
    assert trainer("table", "--json").json == expected


def test_the_table_marks_red_with_colour_on_a_terminal_and_with_a_sign_anywhere(trainer, monkeypatch):
    assert "2,3   .  1  2^ .  4  5  6  .  8^ 9" in trainer("table").out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "\x1b[31m2^\x1b[0m" in trainer("table").out


def test_moves(trainer):
    shared = cases("moves.jsonl")
    replies = trainer("moves", "-", stdin=tabbed([case["position"], case.get("pair", "")] for case in shared)).lines
    assert replies == [{key: case[key] for key in ("status", "moves", "squares") if key in case} for case in shared]


def test_the_drawn_board_shows_rings_and_legal_squares_without_colour(trainer):
    lines = trainer("moves", EXAMPLE, "f2+g3").out.splitlines()
    assert lines[3] == "g  1 *5* 0 *8* 2  9 (3) 7  6  4  g"
    assert lines[6] == "d  4  6 <7> 3  9  2  8  0  5  1  d"
    assert {"b9  legal  12-3=9", "c1  blocked"} <= set(lines)


@pytest.mark.parametrize(
    ("position", "told"), [("start", "Blue to move"), ("a1/m1/r", "Red has no move"), ("c1/a1/b", "Red has landed")]
)
def test_the_drawn_board_says_how_things_stand(trainer, position, told):
    assert told in trainer("moves", position).out


def test_check(trainer):
    shared = cases("sums.tsv")
    replies = trainer("check", "-", stdin=tabbed(row[:4] for row in shared)).lines
    assert [reply["verdict"] for reply in replies] == [row[4] for row in shared]
    assert all(list(reply) == ["verdict", "read_as", "message"] for reply in replies)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(["12", "-", "3", "=", "9"], "correct"), (["-3+12=9"], "not-allowed"), ([""], "unreadable"), (["2-3=9"], "false")],
)
def test_check_takes_any_sum_as_arguments(trainer, typed, verdict):
    assert trainer("check", 2, 3, 9, *typed, "--json").json["verdict"] == verdict


def test_perft(trainer):
    for position, *counts in cases("perft.tsv"):
        assert [trainer("perft", depth, position).json for depth in range(3)] == [1, *map(int, counts[:2])]
    assert trainer("perft", 1).out == "116\n"


@pytest.mark.parametrize("position", ["f2,g3/k3,k5/b", "a1/k3,k5/b", "m1,a2/k3,k5/r"])
def test_a_deep_perft_is_the_engines(trainer, position):
    assert trainer("perft", 5, position).json == perft(Position.parse(position), 5)


def test_solve(trainer):
    shared = [case for case in cases("wins.jsonl") if case["2"]][:5]
    replies = trainer("solve", "-", stdin=tabbed([case["position"], n] for case in shared for n in "12")).lines
    assert replies == [{"moves": case[n]} for case in shared for n in "12"]


@pytest.mark.parametrize("arguments", [("perft", 2), ("solve", EXAMPLE, 2, "--json"), ("generate", "point")])
def test_long_work_shows_progress_on_standard_error(trainer, monkeypatch, arguments):
    monkeypatch.setattr("trainer.cli.progress._SECONDS_BETWEEN_REPORTS", 0)
    ran = trainer(*arguments)
    done, _of, total = ran.err.split()[-3:]
    assert done == total
    assert json.loads(ran.out)


def test_move(trainer):
    reply = trainer("move", EXAMPLE, 3, "--json", "--seed", 1).json
    assert reply["move"] in map(str, Position.parse(EXAMPLE).legal_moves())
    assert check_sum(2, 3, int(reply["move"][-1]), reply["sum"]).verdict == "correct"
    assert trainer("move", "-", "--seed", 1, stdin=f"{EXAMPLE}\t3\na1/m1/b\t1\n").lines == [
        reply,
        {"move": None, "sum": None},
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_generate(trainer, kind):
    puzzles = trainer("generate", kind, "--count", 4, "--seed", 7).lines
    assert puzzles == trainer("generate", kind, "--count", 4, "--seed", 7).lines
    assert puzzles != trainer("generate", kind, "--count", 4, "--seed", 8).lines
    assert [puzzle["kind"] for puzzle in puzzles] == [kind] * 4
    for puzzle in puzzles:
        assert ("pair" in puzzle) == (kind in ("justify", "common-squares", "why-not", "find-moves", "recall"))
        assert ("target" in puzzle) == (kind in ("point", "justify", "why-not", "recall"))
    assert not Path("default").exists()


def test_generated_solutions_agree_with_the_other_commands(trainer):
    for puzzle in trainer("generate", "find-moves", "--count", 10, "--seed", 1, "--level", 3).lines:
        squares = trainer("moves", puzzle["position"], puzzle["pair"], "--json").json["squares"]
        assert (puzzle["level"], puzzle["solutions"]) == (3, [s for s in squares if squares[s] == "legal"])
    for puzzle in trainer("generate", "mate-1", "--count", 10, "--seed", 1).lines:
        assert trainer("solve", puzzle["position"], 1, "--json").json["moves"] == puzzle["solutions"]


def test_replay(trainer):
    Path("game.txt").write_text(MATED, encoding="utf-16")
    assert trainer("replay", "game.txt", "--json").json == {
        "position": "a1,a5,a6,a7,a8,b4,c3,c8,h4,k2/g8,h1,k6,m0,m1,m3,m5,m7,m8,m9/b",
        "status": "mate",
    }
    assert "Red wins by mate" in trainer("replay", "game.txt").out


def test_replay_knows_a_draw(trainer):
    assert trainer("replay", "-", "--json", stdin="Position: a1/m1/b\n1. -- --\n2. -- --").json["status"] == "draw"


def test_replay_names_the_bad_move(trainer):
    refusal = trainer("replay", "-", stdin=MATED.replace("6*3=18", "6*3=28")).refusal
    assert "Move 3, Blue" in refusal
    assert "is not 28" in refusal


def test_roster(trainer):
    for name, names in json.loads((DATA / "rosters" / "expected.json").read_text(encoding="utf-8")).items():
        assert trainer("roster", DATA / "rosters" / name, "--json").json == {"names": names}
    assert trainer("roster", "-", stdin="1. Ada Quill\n2. Пётр Ёлкин").out == "Ada Quill\nПётр Ёлкин\n"
    assert not list(Path().iterdir())


def test_another_board_is_used_throughout(trainer, other_board):
    legal = [str(move) for move in Position.start(OTHER).legal_moves()]
    assert trainer("moves", "start", "--json", *other_board).json["moves"] == legal
    assert trainer("perft", 1, *other_board).json == len(legal) != 116
    reply = trainer("move", "start", 1, "--json", *other_board).json
    replayed = trainer("replay", "-", "--json", *other_board, stdin="1. {move} ({sum})".format_map(reply)).json
    assert replayed["position"] == str(Position.start(OTHER).play(reply["move"]))
    puzzle = trainer("generate", "mate-1", "--seed", 1, *other_board).json
    assert trainer("solve", puzzle["position"], 1, "--json", *other_board).json["moves"] == puzzle["solutions"]
    assert trainer("table", *other_board).out == trainer("table").out


def test_mined_packs_are_used_and_proved(trainer, other_board):
    assert "trainer mine" in trainer("prove", *other_board).refusal
    mined = trainer("mine", "land", "--count", 5, "--jobs", 1, "--json", *other_board).json
    assert mined["sizes"] == {"land": 5}
    pack = Path(mined["folder"], "land.jsonl")
    assert trainer("generate", "land", *other_board).json["position"] in pack.read_text()
    pack.write_text(pack.read_text().replace('"solutions":[', '"solutions":["a1-m1",', 1))
    ran = trainer("prove", "--jobs", 1, *other_board)
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "4 of 5 puzzles are sound.")


@pytest.mark.parametrize("name", ["table", "moves", "check", "perft", "solve", "move", "generate", "invite"])
def test_the_example_in_the_help_runs(trainer, name):
    example = shlex.split(group.commands[name].help.partition("Example: trainer ")[2])
    ran = trainer(*example)
    assert (example[0], ran.status) == (name, 0)
    assert ran.out


def test_a_board_may_come_on_standard_input(trainer):
    assert trainer("perft", 1, "--board", "-", stdin=str(Board.standard())).json == 116


def test_signs_and_par(trainer):
    assert trainer("perft", "1", "start", "--signs", "+-").out == "59\n"
    assert trainer("table", "--signs", "+", "--json").json["2,3"] == {"black": [5], "red": []}
    assert trainer("par", "e4,h3/g9,h0,h2/b", "f6", "--signs", "+", "--json").json["par"] == 4
    assert trainer("par", "f8,g9//b", "c0,d4", "--signs", "+", "--json").json == {"par": None, "moves": None}
    made = trainer("generate", "stars", "--signs", "+", "--level", "3", "--seed", "1").json
    assert (made["par"], len(made["solutions"]), len(made["stars"])) == (3, 3, 2)
