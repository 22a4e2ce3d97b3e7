"""Spotting tactics in one game of self-play."""

from random import Random

from trainer.engine.board import Board
from trainer.engine.movegen import finder
from trainer.engine.position import Move, Position, after, masks
from trainer.engine.search import Search, Unproved
from trainer.puzzles.making.goals import MATES
from trainer.puzzles.making.packs import PackEntry, level_of
from trainer.puzzles.making.selfplay import opening, playout
from trainer.text.errors import InputError

# The fewest and the most rings a side in the games that feed each level.
_RINGS = {1: (2, 3), 2: (3, 5), 3: (5, 6), 4: (6, 8), 5: (9, 10)}
_MOST_SOLUTIONS = 2
_PLIES = 40
# A position that takes longer than this to solve would also be slow to grade.
_NODES_TO_SPOT = 3000


def find_in_game(rng: Random, board: Board, level: int, kinds: list[str]) -> dict[str, PackEntry]:
    """Play one game, and return at most one good puzzle of each kind from it."""
    fewest, most = _RINGS[level]
    start = opening(rng, board, blue=rng.randint(fewest, most), red=rng.randint(fewest, most))
    if level_of(start) != level:
        return {}
    positions = list(playout(rng, start, _PLIES))
    rng.shuffle(positions)
    by_kind: dict[str, PackEntry] = {}
    for position in positions:
        for kind in kinds:
            if kind in by_kind or not _promising(kind, position):
                continue
            try:
                entry = PackEntry.proved(kind, position)
            except InputError:
                continue
            if len(entry.solutions) <= _MOST_SOLUTIONS:
                by_kind[kind] = entry
    return by_kind


def _promising(kind: str, position: Position) -> bool:
    """Whether a position may be a puzzle, at a quick look. This spares most positions the full proof."""
    moves = finder(position.board)
    own, foe, side = masks(position)
    can_land = moves.threatens(own, own | foe, side)
    if kind == "land":
        return can_land
    if can_land:
        return False
    if kind == "defend":
        in_check = moves.threatens(foe, own | foe, 1 - side)
        return in_check and _has_few_sound_defences(position)
    try:
        return _has_few_wins(position, MATES[kind])
    except Unproved:
        return False


def _has_few_sound_defences(position: Position) -> bool:
    defences = position.legal_moves()
    if not 0 < len(defences) <= _MOST_SOLUTIONS:
        return False
    return not any(_loses_at_once(position, move) for move in defences)


def _loses_at_once(position: Position, move: Move) -> bool:
    return Search(position.board).a_win(after(position, move), 1) is not None


def _has_few_wins(position: Position, n: int) -> bool:
    """Whether the fastest win takes `n` moves, and few moves begin one. Raises `Unproved` if that is slow to tell."""
    search = Search(position.board, nodes=_NODES_TO_SPOT)
    if search.fastest_win(position, n - 1) or not search.a_win(position, n):
        return False
    wins = 0
    for move in position.legal_moves():
        if search.wins(position, move, n):
            wins += 1
        if wins > _MOST_SOLUTIONS:
            return False
    return True
