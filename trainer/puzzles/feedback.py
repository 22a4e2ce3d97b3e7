"""What the tutor says and draws. It is stored with each attempt, just as it was shown."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from trainer.engine.board import Board
from trainer.engine.position import Position, Side
from trainer.text.translation import Phrase

Tone = Literal["right", "wrong", "note", "hint"]
Mark = Literal["found", "missed", "wrong", "blocker", "dot", "goal", "target", "star", "finish"]
PathStyle = Literal["free", "blocked", "threat", "move", "better"]


@dataclass(frozen=True)
class Drawing:
    """A position with whatever is drawn over it."""

    position: str
    # Rings that are picked out, and rings whose rows, columns and diagonals are drawn.
    rings: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    marks: dict[str, Mark] = field(default_factory=dict)
    paths: tuple[tuple[str, str, PathStyle], ...] = ()
    # How many of a class picked each square.
    counts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, position: Position, **parts: Any) -> "Drawing":
        return cls(str(position), **parts)

    @classmethod
    def empty(cls, board: Board) -> "Drawing":
        return cls.of(Position.of([], [], Side.BLUE, board))

    def plus(self, other: "Drawing") -> "Drawing":
        """This position with both drawings on it. Where both mark a square, `other` wins."""
        return replace(
            self,
            rings=tuple(dict.fromkeys((*self.rings, *other.rings))),
            lines=tuple(dict.fromkeys((*self.lines, *other.lines))),
            marks=self.marks | other.marks,
            paths=(*self.paths, *other.paths),
        )


@dataclass(frozen=True)
class Feedback:
    tone: Tone
    message: Phrase
    drawing: Drawing | None = None
    # The sum as it was read.
    read_as: Phrase | None = None
    # Further sentences, each with the mark that it explains, or "".
    lines: tuple[tuple[str, Phrase], ...] = ()
    # A pair of digits whose row of the table is shown.
    row: tuple[int, int] | None = None
    # The drawing shows what would have followed, not the position to move in.
    aside: bool = False

    def dump(self) -> dict[str, Any]:
        parts = {
            "tone": self.tone,
            "message": self.message.dump(),
            "drawing": self.drawing and {name: part for name, part in vars(self.drawing).items() if part},
            "read_as": self.read_as and self.read_as.dump(),
            "lines": [[mark, line.dump()] for mark, line in self.lines],
            "row": self.row,
            "aside": self.aside,
        }
        return {name: part for name, part in parts.items() if part}

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Feedback":
        return cls(
            stored["tone"],
            Phrase.load(stored["message"]),
            Drawing(**stored["drawing"]) if "drawing" in stored else None,
            Phrase.load(stored["read_as"]) if "read_as" in stored else None,
            tuple((mark, Phrase.load(line)) for mark, line in stored.get("lines", ())),
            stored.get("row"),
            stored.get("aside", False),
        )
