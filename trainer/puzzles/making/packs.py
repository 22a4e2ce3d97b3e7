"""Packs of proved tactics: `FOLDER/<board fingerprint>/<kind>.jsonl`, a puzzle a line."""

import json
from bisect import bisect_left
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
    """The level of a tactic, which goes by how many rings are on the board."""
    rings = len(position.rings())
    return 1 + bisect_left(_LEVEL_RINGS, rings)


@dataclass(frozen=True, slots=True)
class PackEntry:
    """One proved tactic, as a line of a pack holds it."""

    position: str
    solutions: tuple[str, ...]
    level: int
    themes: tuple[str, ...]
    needs_power: bool

    @classmethod
    def proved(cls, kind: str, position: Position) -> "PackEntry":
        """Solve a position as a tactic of one kind. Raises `InputError` if it is not a sound one."""
        proof = solve(kind, position)
        return cls(
            position=str(position),
            solutions=tuple(str(move) for move in proof.solutions),
            level=level_of(position),
            themes=themes_of(position, proof.solutions),
            needs_power=proof.needs_power,
        )

    @classmethod
    def from_line(cls, line: bytes) -> "PackEntry":
        """Read an entry back from what `line` gave."""
        fields = json.loads(line)
        fields["solutions"] = tuple(fields["solutions"])
        fields["themes"] = tuple(fields["themes"])
        return cls(**fields)

    def line(self) -> str:
        """The entry as a line of JSON, with its line break."""
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


def twin_key(position: Position) -> str:
    """A text that is the same for a position and its half-turn twin."""
    if position.board.symmetric:
        return min(str(position), str(half_turn(position)))
    return str(position)


def pack_path(folder: Path, board: Board, kind: str) -> Path:
    """Where a folder of packs keeps the one for a board and a kind."""
    return folder / board.fingerprint / f"{kind}.jsonl"


def read_pack(path: Path) -> list[PackEntry]:
    """Read a pack's entries. A pack that does not exist has none."""
    if not path.exists():
        return []
    # Mining that was interrupted may have left half a line at the end.
    *whole_lines, _rest = path.read_bytes().split(b"\n")
    entries = []
    for number, line in enumerate(whole_lines, 1):
        try:
            entries.append(PackEntry.from_line(line))
        except (ValueError, TypeError, KeyError):
            raise InputError(_("Line {number} of {file} is damaged.", number=number, file=str(path))) from None
    return entries


@dataclass(frozen=True)
class PuzzlePacks:
    """A board, and where to look for its packs besides the shipped ones."""

    board: Board
    folder: Path | None = None

    def limited_to(self, signs: str) -> "PuzzlePacks":
        """The same packs, for the board on which only these signs count."""
        return replace(self, board=self.board.limited_to(signs))

    def pack(self, kind: str) -> dict[str, PackEntry]:
        """The entries of one kind, by position. Empty if none were mined for this board."""
        shipped = _loaded(pack_path(SHIPPED, self.board, kind), 0)
        if shipped or self.folder is None:
            return shipped
        path = pack_path(self.folder, self.board, kind)
        if not path.exists():
            return {}
        # The size is in the cache key, so a pack mined beside a running server is picked up.
        return _loaded(path, path.stat().st_size)


@lru_cache(maxsize=40)
def _loaded(path: Path, _size: int) -> dict[str, PackEntry]:
    return {entry.position: entry for entry in read_pack(path)}
