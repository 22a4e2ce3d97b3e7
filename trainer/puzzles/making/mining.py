"""Finding tactics in self-play, and proving packs again."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random

from trainer.engine.board import Board, board_of
from trainer.engine.movegen import finder
from trainer.engine.position import Move, Position, after, masks
from trainer.engine.search import Search, Unproved
from trainer.puzzles.making.goals import MATES
from trainer.puzzles.making.packs import Entry, level_of, pack_path, read_pack, twin_key
from trainer.puzzles.making.selfplay import opening, playout
from trainer.puzzles.puzzle import LEVELS
from trainer.text.errors import InputError

# Rings a side in the games that feed each level.
_RINGS = {1: (2, 3), 2: (3, 5), 3: (5, 6), 4: (6, 8), 5: (9, 10)}
_MOST_SOLUTIONS = 2
_PLIES = 40
# A position that takes longer than this to solve would also be slow to grade.
_NODES_TO_SPOT = 3000
_GAMES_A_BATCH = 100
# So many games with nothing new means that this board has no more to give.
_BARREN_GAMES = 20_000


def find_in_game(rng: Random, board: Board, level: int, kinds: list[str]) -> dict[str, Entry]:
    """At most one good puzzle of each kind, from one game."""
    low, high = _RINGS[level]
    start = opening(rng, board, rng.randint(low, high), rng.randint(low, high))
    positions = list(playout(rng, start, _PLIES)) if level_of(start) == level else []
    rng.shuffle(positions)
    found: dict[str, Entry] = {}
    for position in positions:
        for kind in kinds:
            if kind not in found and _promising(kind, position):
                try:
                    entry = Entry.proved(kind, position)
                except InputError:
                    continue
                if len(entry.solutions) <= _MOST_SOLUTIONS:
                    found[kind] = entry
    return found


def _promising(kind: str, position: Position) -> bool:
    """A quick look, to spare most positions the full proof."""
    moves, (own, foe, side) = finder(position.board), masks(position)
    if moves.threatens(own, own | foe, side) != (kind == "land"):
        return False
    if kind == "land":
        return True
    if kind == "defend":
        defences = position.legal_moves() if moves.threatens(foe, own | foe, 1 - side) else []
        return 0 < len(defences) <= _MOST_SOLUTIONS and not any(_loses_at_once(position, move) for move in defences)
    search, n = Search(position.board, nodes=_NODES_TO_SPOT), MATES[kind]
    try:
        if search.fastest_win(position, n - 1) or not search.a_win(position, n):
            return False
        wins = (move for move in position.legal_moves() if search.wins(position, move, n))
        return len(list(islice(wins, _MOST_SOLUTIONS + 1))) <= _MOST_SOLUTIONS
    except Unproved:
        return False


def _loses_at_once(position: Position, move: Move) -> bool:
    return Search(position.board).a_win(after(position, move), 1) is not None


def _play(job: tuple[Board, str, int, list[str]]) -> dict[str, Entry]:
    board, seed, level, kinds = job
    return find_in_game(Random(seed), board_of(board.digits, board.signs), level, kinds)


def _workers(jobs: int | None) -> Pool:
    # Ctrl-C is the parent's to handle.
    return multiprocessing.get_context("spawn").Pool(
        jobs or os.cpu_count(), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )


class _GrowingPack:
    """A pack on disk that takes new puzzles until each level has its share."""

    def __init__(self, path: Path, board: Board, count: int) -> None:
        self.path, self.board, self.count = path, board, count
        entries = read_pack(path)
        if path.exists():
            os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
        self.seen = {twin_key(Position.parse(entry.position, board)) for entry in entries}
        self.levels = Counter(entry.level for entry in entries)

    def wants(self, level: int) -> bool:
        return len(self.seen) < self.count and self.levels[level] * len(LEVELS) < self.count

    def add(self, entry: Entry) -> bool:
        key = twin_key(Position.parse(entry.position, self.board))
        if key in self.seen or not self.wants(entry.level):
            return False
        with self.path.open("a", encoding="utf-8", newline="\n") as pack:
            pack.write(entry.line())
        self.seen.add(key)
        self.levels[entry.level] += 1
        return True


def mine(
    board: Board, folder: Path, counts: Mapping[str, int], seed: int, jobs: int | None, report: Callable[[int], None]
) -> dict[str, int]:
    """Grow packs to `counts`, going on from where an earlier run stopped. Returns their sizes."""
    home = folder / board.fingerprint
    home.mkdir(parents=True, exist_ok=True)
    (home / "board.txt").write_text(f"{board}\n", encoding="utf-8")
    packs = {kind: _GrowingPack(pack_path(folder, board, kind), board, count) for kind, count in counts.items()}
    played_file = home / "games-played.txt"
    played = int(played_file.read_text().strip() or 0) if played_file.exists() else 0
    last_find = played
    report(sum(min(len(pack.seen), pack.count) for pack in packs.values()))
    with _workers(jobs) as pool:
        while played - last_find < _BARREN_GAMES:
            wanted = [(level, kinds) for level in LEVELS if (kinds := [k for k in packs if packs[k].wants(level)])]
            if not wanted:
                break
            numbers = range(played, played + _GAMES_A_BATCH)
            for found in pool.imap(_play, [(board, f"{seed}/{n}", *wanted[n % len(wanted)]) for n in numbers]):
                if added := sum(packs[kind].add(entry) for kind, entry in found.items()):
                    last_find = played
                    report(added)
                    if all(len(pack.seen) >= pack.count for pack in packs.values()):
                        break
            played += _GAMES_A_BATCH
            played_file.write_text(f"{played}\n")
    return {kind: len(pack.seen) for kind, pack in packs.items()}


def fault_in(job: tuple[Board, str, Entry]) -> str | None:
    """What is wrong with a pack's entry, if anything, by solving it afresh."""
    board, kind, entry = job
    try:
        fresh = Entry.proved(kind, Position.parse(entry.position, board_of(board.digits, board.signs)))
    except InputError as error:
        return f"{kind} {entry.position}: {error}"
    return None if fresh == entry else f"{kind} {entry.position}: should be {fresh.line().strip()}"


def prove(board: Board, entries: list[tuple[str, Entry]], jobs: int | None) -> Iterator[str | None]:
    """For each (kind, entry), its fault or None. A repeat or a half-turn twin of an earlier entry is a fault."""
    seen = set()
    with _workers(jobs) as pool:
        faults = pool.imap(fault_in, [(board, kind, entry) for kind, entry in entries])
        for (kind, entry), fault in zip(entries, faults, strict=True):
            if fault is None:
                key = kind, twin_key(Position.parse(entry.position, board))
                fault = f"{kind} {entry.position}: repeats another puzzle" if key in seen else None
                seen.add(key)
            yield fault
