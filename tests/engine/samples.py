"""The shared cases, and seeded boards and positions that owe nothing to the puzzle generator."""

import json
from pathlib import Path
from random import Random

from trainer.engine.board import Board
from trainer.engine.pairs import landings
from trainer.engine.position import Position, Side
from trainer.engine.search import Search

DATA = Path(__file__).parent.parent / "data"


def cases(name):
    """The objects of a JSON Lines file, or the rows of a table without its heading."""
    lines = (DATA / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
    return [json.loads(line) for line in lines] if name.endswith(".jsonl") else [row.split("\t") for row in lines[1:]]


def shuffled_board(seed):
    rng = Random(seed)
    return Board("".join("".join(rng.sample("0123456789", 10)) for _row in range(10)))


# The last is as unlike the standard board as a valid one can be: every column repeats one digit.
BOARDS = [Board.standard(), shuffled_board(1), Board("0123456789" * 10)]


def scattered(rng, board, fewest=0, most=10):
    """A position in which nobody has landed. Any number of a side's rings may be at home."""
    middle = rng.sample(board.names[10:90], 20)
    sides = []
    for home in (board.names[:10], board.names[90:]):
        count = rng.randint(fewest, most)
        staying = rng.randint(0, count)
        sides.append(rng.sample(home, staying) + [middle.pop() for _ring in range(count - staying)])
    return Position.of(*sides, rng.choice(list(Side)), board)


def positions(seed, count, board=BOARDS[0], fewest=0, most=10, where=lambda position: True):
    rng, found = Random(seed), []
    while len(found) < count:
        if where(position := scattered(rng, board, fewest, most)):
            found.append(position)
    return found


def won_in(n):
    """A `where` for positions whose fastest win takes `n` moves and does not begin with a landing."""

    def test(position):
        if position.winner or landings(position):
            return False
        win = Search(position.board).fastest_win(position, n)
        return bool(win) and win[0] == n

    return test


def texts(moves):
    return [str(move) for move in moves]
