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
    # Arrows, each as where it starts, where it ends, and its style.
    paths: tuple[tuple[str, str, PathStyle], ...] = ()
    # How many of a class picked each square.
    counts: dict[str, int] = field(default_factory=dict)
    # The whole numbers that rings show in place of their digits.
    numbers: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, position: Position, **parts: Any) -> "Drawing":
        """A drawing of a position, with any other fields given by keyword."""
        return cls(str(position), **parts)

    @classmethod
    def empty(cls, board: Board) -> "Drawing":
        """A drawing of a board with no rings on it."""
        return cls.of(Position.of([], [], Side.BLUE, board))

    def plus(self, other: "Drawing | None") -> "Drawing":
        """This position with both drawings on it, if there is another. Where both mark a square, `other` wins."""
        if other is None:
            return self
        return replace(
            self,
            rings=tuple(dict.fromkeys((*self.rings, *other.rings))),
            lines=tuple(dict.fromkeys((*self.lines, *other.lines))),
            marks=self.marks | other.marks,
            numbers=self.numbers | other.numbers,
            paths=(*self.paths, *other.paths),
        )


@dataclass(frozen=True)
class Feedback:
    """A message to the learner, with the drawing and the further lines that go with it."""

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
        """The feedback, ready for JSON. Empty parts are left out."""
        stored: dict[str, Any] = {"tone": self.tone, "message": self.message.dump()}
        if self.drawing:
            stored["drawing"] = {name: part for name, part in vars(self.drawing).items() if part}
        if self.read_as:
            stored["read_as"] = self.read_as.dump()
        if self.lines:
            stored["lines"] = [[mark, line.dump()] for mark, line in self.lines]
        if self.row:
            stored["row"] = self.row
        if self.aside:
            stored["aside"] = True
        return stored

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Feedback":
        """Read feedback back from what `dump` gave."""
        drawing = None
        if "drawing" in stored:
            drawing = Drawing(**stored["drawing"])
        read_as = None
        if "read_as" in stored:
            read_as = Phrase.load(stored["read_as"])
        lines = tuple((mark, Phrase.load(line)) for mark, line in stored.get("lines", ()))
        return cls(
            tone=stored["tone"],
            message=Phrase.load(stored["message"]),
            drawing=drawing,
            read_as=read_as,
            lines=lines,
            row=stored.get("row"),
            aside=stored.get("aside", False),
        )
