"""Packs of proved tactics: `FOLDER/<board fingerprint>/<kind>.jsonl`, a puzzle a line."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

from trainer.engine.board import Board
from trainer.engine.position import Position, half_turn
from trainer.paths import PUZZLES
from trainer.puzzles.making.goals import solve
from trainer.puzzles.themes import themes_of
from trainer.text.errors import InputError
from trainer.text.translation import _

SHIPPED = PUZZLES / "packs"
# The most rings on the board at levels 1 to 4.
_LEVEL_RINGS = (6, 9, 12, 16)


def level_of(position: Position) -> int:
    rings = len(position.rings())
    return 1 + sum(rings > most for most in _LEVEL_RINGS)


@dataclass(frozen=True, slots=True)
class Entry:
    position: str
    solutions: tuple[str, ...]
    level: int
    themes: tuple[str, ...]
    needs_power: bool

    @classmethod
    def proved(cls, kind: str, position: Position) -> "Entry":
        proof = solve(kind, position)
        themes = themes_of(position, proof.solutions)
        return cls(str(position), tuple(map(str, proof.solutions)), level_of(position), themes, proof.needs_power)

    def line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


def twin_key(position: Position) -> str:
    """The same for a position and its half-turn twin."""
    return min(str(position), str(half_turn(position))) if position.board.symmetric else str(position)


def pack_path(folder: Path, board: Board, kind: str) -> Path:
    return folder / board.fingerprint / f"{kind}.jsonl"


def read_pack(path: Path) -> list[Entry]:
    """A pack's whole lines. Mining that was interrupted may have left half of one more."""
    entries = []
    for number, line in enumerate(path.read_bytes().split(b"\n")[:-1] if path.exists() else [], 1):
        try:
            row = json.loads(line)
            entries.append(Entry(**row | {"solutions": tuple(row["solutions"]), "themes": tuple(row["themes"])}))
        except (ValueError, TypeError, KeyError):
            raise InputError(_("Line {number} of {file} is damaged.", number=number, file=str(path))) from None
    return entries


@dataclass(frozen=True)
class PuzzlePacks:
    """A board, and where to look for its packs besides the shipped ones."""

    board: Board
    folder: Path | None = None

    def limited_to(self, signs: str) -> "PuzzlePacks":
        return replace(self, board=self.board.limited_to(signs))

    def pack(self, kind: str) -> dict[str, Entry]:
        """The entries of one kind, by position. Empty if none were mined for this board."""
        if shipped := _loaded(pack_path(SHIPPED, self.board, kind), 0):
            return shipped
        path = self.folder and pack_path(self.folder, self.board, kind)
        # The size is in the cache key, so a pack mined beside a running server is picked up.
        return _loaded(path, path.stat().st_size) if path and path.exists() else {}


@lru_cache(maxsize=40)
def _loaded(path: Path, _size: int) -> dict[str, Entry]:
    return {entry.position: entry for entry in read_pack(path)}
