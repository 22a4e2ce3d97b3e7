import re
from dataclasses import replace
from random import Random

import pytest

from tests.engine.samples import BOARDS
from tests.games.samples import MATE_IN_ONE, game_of, random_game
from trainer.engine.position import Side
from trainer.games import record_replay
from trainer.games.record import MAX_RECORD_BYTES, read_record, write_record
from trainer.text.errors import InputError

BOARD = BOARDS[0]
GAMES = [random_game(seed) for seed in range(6)]
HABITS = {
    "en dashes": lambda text: text.replace("-", "–"),
    "em dashes": lambda text: text.replace("-", "—"),
    "minus signs": lambda text: text.replace("-", "−"),
    "no dashes": lambda text: text.replace(" - ", " "),
    "no spaces": lambda text: text.replace(" ", ""),
    "no spaces on one line": lambda text: "".join(text.split()),
    "wide spaces": lambda text: re.sub(r"([()=+*:^])", r" \1 ", text).replace(" ", " \t\u00a0"),
    "capitals": str.upper,
    "small letters": str.lower,
    "Windows lines": lambda text: text.replace("\n", "\r\n"),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "one line": lambda text: text.replace("\n", " "),
    "a move to a line": lambda text: text.replace("  ", "\n"),
    "no numbers": lambda text: re.sub(r"(?m)^\d+\. ", "", text),
    "numbers with brackets": lambda text: re.sub(r"(?m)^(\d+)\.", r"\1)", text),
    "no marks": lambda text: re.sub(r"\) [+Х]", ")", text),
    "Latin X": lambda text: text.replace("Х", "X"),
    "hash": lambda text: text.replace("Х", "#"),
    "school signs": lambda text: text.replace("*", "х").replace(":", "÷"),
    "Cyrillic": lambda text: text.translate(str.maketrans("acekm", "асекм")),
    "Cyrillic capitals": lambda text: text.upper().translate(str.maketrans("ABCEHKM", "АВСЕНКМ")),
    "a title": lambda text: f"Аня - Боря, 5 Б класс (12.03.2026)\nGame 1. Room b2\n\n{text}",
    "a title on the same line": lambda text: "Round 2: Ann v Bob " + text.replace("\n", " "),
    "a title that looks like a move": lambda text: f"Round 1. B2 group\n{text}",
    "a Russian title that looks like a move": lambda text: f"Партия 1. В 5 классе\n{text}",
    "check and mate in words": lambda text: text.replace(") +", ") шах").replace(") Х", "), мат!"),
    "marks before the bracket": lambda text: re.sub(r" (\([^)]*\)) ([+Х])", r"\2 \1", text),
    "numbers in words": lambda text: re.sub(r"(?m)^(\d+)\.", r"\1 ход:", text),
    "numbers after a word": lambda text: re.sub(r"(?m)^(\d+)\.", r"Ход \1:", text),
    "comments": lambda text: text.replace("\n", " {a1 - b3 was better}\n"),
}


def game_in(source, board):
    return read_record(source, board).game


def test_the_notation():
    assert write_record(game_of("a1,a2/m5/r", "--", "a1-a3", "--"), "Ann v Bob") == (
        "Ann v Bob\nPosition: a1,a2/m5/r\n1. …  --\n2. a1 - a3 (2+1=3)  --\n"
    )
    assert write_record(game_of(MATE_IN_ONE, "c2-g7")).endswith(") Х\n")
    assert write_record(game_of("a7,c0,c2/g3,h2,h9/r", "g3-c5")).endswith(") +\n")


@pytest.mark.parametrize(
    "game",
    [
        *GAMES,
        random_game(1, board=BOARDS[1]),
        random_game(2, "a1,a2,a3/m5/r"),
        game_of("f2/d7/b", *["--"] * 4),
        game_of("f2/d7/r", *["--"] * 3),
        *(replace(random_game(0, plies=plies), resigned=side) for side in Side for plies in (0, 3, 4)),
        replace(game_of(MATE_IN_ONE), resigned=Side.BLUE),
    ],
)
def test_what_is_written_is_read_back(game):
    assert game_in(write_record(game, "Ann v Bob"), game.start.board) == game


@pytest.mark.parametrize("habit", HABITS)
def test_records_as_people_type_them(habit):
    assert {game.ending for game in GAMES} >= {"mate", "landed"}
    for game in GAMES:
        assert game_in(HABITS[habit](write_record(game)), BOARD) == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("title", ["", "Партия Ани и Бори"])
def test_records_as_people_save_them(encoding, title):
    for game in GAMES[:3]:
        for habit in ("Windows lines", "Cyrillic", "en dashes"):
            assert game_in(HABITS[habit](write_record(game, title)).encode(encoding), BOARD) == game


def test_words_after_a_finished_game_are_a_caption():
    game = game_of(MATE_IN_ONE, "c2-g7")
    assert game_in(write_record(game) + "1-0 Blue wins!", BOARD) == game


@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        ("1. f2 - b9 (12-3=8)", "Move 1, Blue: .*12 − 3 is not 8"),
        ("1. f2 - b9 (4+5=9)", "Move 1, Blue: .*must end in 2"),
        ("1. f2 - b9", "Move 1, Blue: .*needs its sum"),
        ("1. f2 - c1 (3-2=1)", "Move 1, Blue: .*d7 blocks"),
        ("1. f2 - z9 (12-3=9)", "Move 1, Blue: .*not a square"),
        ("1. f2 to b9 (12-3=9)", "Move 1, Blue: I cannot read"),
        ("1. -- --", "Move 1, Blue: .*pass only"),
        ("1. g3 - b9 (12-3=9) g3 - g5 (2+3=5)", "Move 1, Red: Red has no ring on g3"),
        ("1. g3 - b9 (12-3=9) -- 2. oops", "Move 2, Blue: I cannot read “oops”"),
        ("1. g3 - b9 (12-3=9) -- 3. b9 - g3 (12-9=3)", "Move 2, Blue: .*missing"),
        ("1. f2 - m4 (12:3=4) -- ", "Move 1, Red: The game is over"),
        ("1. f2 - m4 (12:3=4) and then d7 - d2 (7*6=42)", "Move 1, Red: I cannot read"),
        ("1. f2 - b9 (12-3=8) -- 1. f2 - b9 (12-3=9)", "Move 1, Blue: .*12 − 3 is not 8"),
        ("1. 2f - b9 (12-3=9) -- 2. b9 - f2 (9+3=12)", "Move 1, Blue: I cannot read “2f"),
        ("1. ff - b9 (12-3=9) d7 - d2 (7*6=42)", "Move 1, Blue: I cannot read “ff"),
        ("f22 - b9 (12-3=9) d7 - d2 (7*6=42)", "Move 1, Blue: I cannot read “f22"),
        ("Just a title", "No moves were found"),
    ],
)
def test_a_bad_move_is_refused_with_its_number_and_reason(moves, refusal):
    with pytest.raises(InputError, match=refusal):
        game_in(f"Position: f2,g3/d7/b\n{moves}", BOARD)


def test_the_example_in_the_refusal_is_a_real_record():
    with pytest.raises(InputError) as refusal:
        game_in("", BOARD)
    assert len(game_in(str(refusal.value).split("like this: ")[1], BOARD).turns) == 2


def test_a_bad_position_is_not_taken_for_a_title():
    with pytest.raises(InputError, match="not a position"):
        game_in("Position: f2,g3\n" + write_record(GAMES[0]), BOARD)


def test_limits(monkeypatch):
    text = write_record(GAMES[0])
    assert game_in(text.ljust(MAX_RECORD_BYTES), BOARD) == GAMES[0]
    with pytest.raises(InputError, match="at most 200 kB"):
        game_in(text.ljust(MAX_RECORD_BYTES + 1), BOARD)
    monkeypatch.setattr(record_replay, "MAX_PLIES", 4)
    with pytest.raises(InputError, match=r"Move 3, Blue: .*at most 2 moves"):
        game_in(text, BOARD)


@pytest.mark.parametrize("filler", ["(", "1. ", "a1 ", "a1-b3(", "{", "-", "Position: ", "\n"])
def test_a_full_file_of_nonsense_is_refused(filler):
    with pytest.raises(InputError):
        game_in(filler * (MAX_RECORD_BYTES // len(filler)), BOARD)


def test_a_damaged_record_is_refused_or_gives_a_legal_game():
    rng, whole, refused = Random(1), write_record(random_game(0, plies=6)).encode(), 0
    for _case in range(500):
        data, at = bytearray(whole), rng.randrange(len(whole))
        data[at : at + rng.randint(0, 3)] = rng.choice([b"", b" ", b"-", b"(", b"7", b"\n", rng.randbytes(2)])
        try:
            game = game_in(bytes(data), BOARD)
        except InputError as error:
            refused += 1
            assert "\n" not in str(error)
        else:
            assert all(turn.move in game.positions[ply].legal_moves() for ply, turn in enumerate(game.turns))
    assert 0 < refused < 500


@pytest.mark.parametrize(
    ("words", "ending", "winner"),
    [
        ("Синие сдались.", "resigned", Side.RED),
        ("Red resigns", "resigned", Side.BLUE),
        ("Победа красных!", "resigned", Side.RED),
        ("сдался 1-0", "resigned", Side.BLUE),
        ("Ничья", "agreed-draw", None),
    ],
)
def test_a_result_in_words(words, ending, winner):
    game, warnings = read_record(f"1. a1 - b3 (1+2=3) {words}", BOARD)
    assert (game.ending, game.winner, warnings) == (ending, winner, [])
    assert game_in(write_record(game), BOARD) == game


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1. a1 - b3 (1+2=3) +", "Move 1, Blue: a1-b3 is marked as check"),
        ("1. a1 - b3 + (1+2=3)", "marked as check"),
        ("1. a7 - h3 (21:7=3) m4 - e4 (4*1=4) мат", "Move 1, Red: m4-e4 is marked as mate"),
        ("Position: f2,g3/d7/b\n1. f2 - m4 (12:3=4) 0-1", "“0-1” does not fit"),
        ("Position: f2,g3/d7/b\n1. f2 - m4 (12:3=4) ½-½", "does not fit"),
    ],
)
def test_a_mark_or_result_that_contradicts_the_game_is_told(text, warning):
    (told,) = read_record(text, BOARD).warnings
    assert warning in str(told)


def test_true_marks_raise_no_warning():
    assert [read_record(write_record(game), BOARD).warnings for game in GAMES] == [[]] * len(GAMES)
