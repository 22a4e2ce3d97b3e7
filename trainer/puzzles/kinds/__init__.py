"""Every kind of puzzle, by name."""

from trainer.puzzles.kind import Kind
from trainer.puzzles.kinds.bare_sum import BareSum
from trainer.puzzles.kinds.common_squares import CommonSquares
from trainer.puzzles.kinds.defend import Defend
from trainer.puzzles.kinds.find_moves import FindMoves
from trainer.puzzles.kinds.justify import Justify
from trainer.puzzles.kinds.land import Land
from trainer.puzzles.kinds.mate import Mate
from trainer.puzzles.kinds.point import Point
from trainer.puzzles.kinds.race import Race
from trainer.puzzles.kinds.recall import Recall
from trainer.puzzles.kinds.stars import Stars
from trainer.puzzles.kinds.vote import Vote
from trainer.puzzles.kinds.why_not import WhyNot
from trainer.puzzles.puzzle import Puzzle
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

# In the order in which a learner meets them.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        Recall(),
        Stars(),
        Point(),
        Justify(),
        CommonSquares(),
        WhyNot(),
        FindMoves(),
        Land(),
        Defend(),
        Mate(1),
        Mate(2),
        Mate(3),
    )
}

# `KINDS`, and the kinds that only the path, practice and the class's game deal.
ALL_KINDS = KINDS | {kind.name: kind for kind in (Race(), BareSum(), Vote())}


def kind_named(name: str) -> Kind:
    """The kind with a name that a person gave. Raises `InputError` unless it is one of `KINDS`."""
    if name not in KINDS:
        raise InputError(
            _("“{text}” is not a kind of puzzle. Choose from {kinds}.", text=excerpt(name), kinds=", ".join(KINDS))
        )
    return KINDS[name]


def kind_of(puzzle: Puzzle) -> Kind:
    """The kind that asks and grades a puzzle."""
    return ALL_KINDS[puzzle.kind]
