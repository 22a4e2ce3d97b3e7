"""Work on whole packs, spread over the cores: mining them, and proving them again."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

from trainer.engine.board import Board, board_of
from trainer.engine.position import Position
from trainer.puzzles.making.packs import PackEntry, pack_path, read_pack, twin_key
from trainer.puzzles.making.spotting import find_in_game
from trainer.puzzles.puzzle import LEVELS
from trainer.text.errors import InputError

_GAMES_A_BATCH = 100
# So many games with nothing new means that this board has no more to give.
_BARREN_GAMES = 20_000


class _Game(NamedTuple):
    """One game for a worker to play, and the kinds of puzzle to look for in it."""

    board: Board
    seed: str
    level: int
    kinds: list[str]


# It plays each of some games, as `map` does or a pool's `imap`.
_Map = Callable[[Callable[[_Game], dict[str, PackEntry]], list[_Game]], Iterator[dict[str, PackEntry]]]


class _GrowingPack:
    """A pack on disk that takes new puzzles until each level has its share."""

    def __init__(self, path: Path, board: Board, wanted_size: int) -> None:
        self.path = path
        self.board = board
        self.wanted_size = wanted_size
        entries = read_pack(path)
        if path.exists():
            # An interrupted run may have left half a line at the end.
            os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
        self.twin_keys = {twin_key(Position.parse(entry.position, board)) for entry in entries}
        self.size_by_level = Counter(entry.level for entry in entries)

    @property
    def size(self) -> int:
        return len(self.twin_keys)

    @property
    def is_full(self) -> bool:
        return self.size >= self.wanted_size

    def wants(self, level: int) -> bool:
        has_its_share = self.size_by_level[level] * len(LEVELS) >= self.wanted_size
        return not self.is_full and not has_its_share

    def add(self, entry: PackEntry) -> bool:
        """Append a puzzle if it is new and its level has room. Returns whether it did."""
        key = twin_key(Position.parse(entry.position, self.board))
        if key in self.twin_keys or not self.wants(entry.level):
            return False
        with self.path.open("a", encoding="utf-8", newline="\n") as pack:
            pack.write(entry.line())
        self.twin_keys.add(key)
        self.size_by_level[entry.level] += 1
        return True


def mine(
    board: Board, folder: Path, counts: Mapping[str, int], seed: int, jobs: int | None, report: Callable[[int], None]
) -> dict[str, int]:
    """Grow packs to `counts`, going on from where an earlier run stopped. Returns their sizes.

    `report` is called with the number of puzzles that there are already, and then with each number added.
    """
    with _worker_pool(jobs) as pool:
        sizes = grow_packs(board, folder, counts, seed, pool.imap)
        reported = next(sizes)
        report(reported)
        for size in sizes:
            if size > reported:
                report(size - reported)
            reported = size
    return {kind: len(read_pack(pack_path(folder, board, kind))) for kind in counts}


def grow_packs(board: Board, folder: Path, counts: Mapping[str, int], seed: int, play_each: _Map) -> Iterator[int]:
    """Grow packs to `counts`. At the start and after each game, yields how many of the wanted puzzles there are."""
    boards_folder = folder / board.fingerprint
    boards_folder.mkdir(parents=True, exist_ok=True)
    (boards_folder / "board.txt").write_text(f"{board}\n", encoding="utf-8")
    packs = {kind: _GrowingPack(pack_path(folder, board, kind), board, count) for kind, count in counts.items()}
    played_file = boards_folder / "games-played.txt"
    played = _read_count(played_file)
    played_at_last_find = played
    yield _progress(packs)
    while played - played_at_last_find < _BARREN_GAMES:
        games = _next_batch(board, packs, seed, played)
        if not games:
            break
        for entries in play_each(_play, games):
            if sum(packs[kind].add(entry) for kind, entry in entries.items()):
                played_at_last_find = played
            yield _progress(packs)
            if all(pack.is_full for pack in packs.values()):
                break
        played += _GAMES_A_BATCH
        played_file.write_text(f"{played}\n")


def _progress(packs: Mapping[str, _GrowingPack]) -> int:
    return sum(min(pack.size, pack.wanted_size) for pack in packs.values())


def _read_count(path: Path) -> int:
    if not path.exists():
        return 0
    return int(path.read_text().strip() or 0)


def _next_batch(board: Board, packs: Mapping[str, _GrowingPack], seed: int, played: int) -> list[_Game]:
    """The next games to play, which take the levels that lack puzzles in turn. Empty if no level does."""
    kinds_by_level = {}
    for level in LEVELS:
        kinds_by_level[level] = [kind for kind, pack in packs.items() if pack.wants(level)]
    levels = [level for level in LEVELS if kinds_by_level[level]]
    if not levels:
        return []
    games = []
    for number in range(played, played + _GAMES_A_BATCH):
        level = levels[number % len(levels)]
        games.append(_Game(board=board, seed=f"{seed}/{number}", level=level, kinds=kinds_by_level[level]))
    return games


def _play(game: _Game) -> dict[str, PackEntry]:
    return find_in_game(Random(game.seed), _workers_copy(game.board), game.level, game.kinds)


def prove(board: Board, entries: list[tuple[str, PackEntry]], jobs: int | None) -> Iterator[str | None]:
    """Solve packs' entries afresh, each given with its kind, and yield each one's fault or None.

    A repeat or a half-turn twin of an earlier entry is a fault.
    """
    seen = set()
    with _worker_pool(jobs) as pool:
        faults = pool.imap(fault_in, [(board, kind, entry) for kind, entry in entries])
        for (kind, entry), fault in zip(entries, faults, strict=True):
            if fault is None:
                key = (kind, twin_key(Position.parse(entry.position, board)))
                if key in seen:
                    fault = f"{kind} {entry.position}: repeats another puzzle"
                seen.add(key)
            yield fault


def fault_in(job: tuple[Board, str, PackEntry]) -> str | None:
    """Solve one entry of a pack afresh, and say what is wrong with it, if anything."""
    board, kind, entry = job
    try:
        position = Position.parse(entry.position, _workers_copy(board))
        proved = PackEntry.proved(kind, position)
    except InputError as error:
        return f"{kind} {entry.position}: {error}"
    if proved != entry:
        return f"{kind} {entry.position}: should be {proved.line().strip()}"
    return None


def _workers_copy(board: Board) -> Board:
    """This process's own copy of a board that was sent to it, so that what it has worked out is used again."""
    return board_of(board.digits, board.signs)


def _worker_pool(jobs: int | None) -> Pool:
    context = multiprocessing.get_context("spawn")
    # Ctrl-C is the parent's to handle.
    return context.Pool(jobs or os.cpu_count(), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
