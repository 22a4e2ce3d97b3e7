"""Move generation and the solver against python-chess, in CPU time: `python -m tests.bench.engine`."""

import time
import tracemalloc
from statistics import median

import chess

from tests.engine.samples import cases
from trainer.engine.position import Position, perft
from trainer.engine.search import winning_moves


def chess_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += chess_perft(board, depth - 1)
        board.pop()
    return leaves


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def solver_peak(position, n):
    tracemalloc.start()
    winning_moves(position, n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    # The two take turns, so that a change in the machine's speed falls on both.
    leaves = seconds = 0
    chess_times = []
    for text, *counts in cases("perft.tsv"):
        chess_leaves, taken = timed(chess_perft, chess.Board(), 4)
        chess_times.append(taken)
        counted, taken = timed(perft, Position.parse(text), 3)
        assert (counted, chess_leaves) == (int(counts[2]), 197_281)
        leaves, seconds = leaves + counted, seconds + taken
    chess_time = median(chess_times)
    ours, theirs = leaves / seconds, chess_leaves / chess_time
    print(f"python-chess {chess.__version__} perft(4): {chess_time:.3f} s, {theirs:,.0f} leaves/s")
    print(f"perft(3): {ours:,.0f} leaves/s, {ours / theirs:.1f} times python-chess (target: at least 3)")

    # The solver keeps no results, so every search starts cold.
    solved = []
    for case in cases("wins.jsonl"):
        position = Position.parse(case["position"])
        moves, taken = timed(winning_moves, position, 2)
        assert [str(move) for move in moves] == sorted(case["2"])
        solved.append((taken, case["position"]))
    middle, (longest, slowest) = median(taken for taken, _text in solved), max(solved)
    print(
        f"wins in 2: median {middle * 1000:.1f} ms, longest {longest * 1000:.0f} ms;"
        f" median is {middle / chess_time:.2f} of python-chess's perft(4) (target: at most 0.25)"
    )
    for n in (2, 3):
        print(
            f"solver's peak allocation, wins in {n}, on the slowest: {solver_peak(Position.parse(slowest), n):,} bytes"
        )


if __name__ == "__main__":
    main()
