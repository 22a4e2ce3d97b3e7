"""The face, and perhaps confetti, at the top of a page that ends something."""

from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.marks import Marks


class Cheer(NamedTuple):
    character: str | None
    is_glad: bool = True
    with_confetti: bool = False

    @property
    def mood(self) -> str:
        if self.is_glad:
            return "right"
        return ""


def cheer_for(visitor: Visitor, marks: Marks) -> Cheer:
    """Return the learner's own character, glad if she solved anything in a run."""
    is_glad = marks.solved > 0
    return Cheer(visitor.character, is_glad, with_confetti=is_glad and not marks.first_open)
