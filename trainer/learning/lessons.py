"""The course, read from `puzzles/lessons.toml`, and which lesson helps with which slip."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from trainer.engine.board import Board
from trainer.engine.pairs import read_pair
from trainer.engine.position import Position
from trainer.engine.table import TableEntry
from trainer.paths import PUZZLES
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _

POWERS_LESSON = "powers"
# Kept among a learner's lessons when they say that they know powers. Skipping the lesson says no such thing.
SAYS_KNOWS_POWERS = "says-knows-powers"
# Seen this often, a slip is a habit worth naming.
RECURRING = 2
SLIPS: dict[Slip, tuple[Phrase, str]] = {
    Slip.TIMES_FOR_POWER: (_("Multiplied instead of raised"), "powers"),
    Slip.POWER_CYCLE: (_("Lost count in a power"), "powers"),
    Slip.WRONG_WAY_ROUND: (_("Subtracted the wrong way round"), "borrowing"),
    Slip.SUBTRACTION: (_("Slipped in a subtraction"), "borrowing"),
    Slip.COLON_FOR_POWER: (_("Typed a colon for a power"), "powers"),
    Slip.DIVISION: (_("A division that does not come out"), "division"),
    Slip.ADD_OR_MULTIPLY: (_("Slipped in adding or multiplying"), "last-digits"),
    Slip.LAST_DIGIT_ONLY: (_("Wrote only the end of the result"), "last-digits"),
    Slip.OTHER_DIGITS: (_("Used digits that are not the rings'"), "last-digits"),
    Slip.OVERLOOKED_BLOCKER: (_("Overlooked a blocker"), "blockers"),
    Slip.NOT_COMMON: (_("Chose a square that is not common"), "common-squares"),
    Slip.NO_SUM: (_("Chose a square that no sum reaches"), "last-digits"),
    Slip.MISSED_CROSSING: (_("Missed a square where lines cross"), "common-squares"),
    Slip.MISSED_SHARED_LINE: (_("Missed a square on the pair's own line"), "one-line"),
    Slip.HOME_ROW: (_("Forgot the home row rule"), "home-row"),
    Slip.LEFT_IN_CHECK: (_("Left a check unanswered"), "check-and-mate"),
}


def knows_powers(lessons_met: Mapping[str, int]) -> bool:
    return bool(lessons_met.get(POWERS_LESSON)) or SAYS_KNOWS_POWERS in lessons_met


def recurring(slips: Counter[str]) -> list[tuple[str, int]]:
    """The slips that have become habits, commonest first."""
    return [(slip, count) for slip, count in slips.most_common() if count >= RECURRING and slip in SLIPS]


@dataclass(frozen=True)
class Step:
    """A few sentences, and a puzzle: a fixed position, or one generated for a fact or a level."""

    say: str
    kind: str
    ask: str | None = None
    # In place of the last hint, where `ask` is about something else than the puzzle's own question.
    hint: str | None = None
    position: str | None = None
    pair: str | None = None
    target: str | None = None
    fact: str | None = None
    level: int = 1

    def puzzle(self, seed: str) -> Puzzle:
        """Always on the standard board, which the words describe."""
        kind, packs = KINDS[self.kind], PuzzlePacks(Board.standard())
        if self.position is None:
            focus = Focus((TableEntry.from_key(self.fact),) if self.fact else (), powers=False)
            return kind.generate(Random(seed), packs, self.level, focus)
        position = Position.parse(self.position)
        pair = read_pair(position, self.pair) if self.pair else None
        return kind.solve(Puzzle(self.kind, position, (), pair, self.target, self.level), packs)


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    idea: str
    steps: tuple[Step, ...]


@cache
def course() -> dict[str, Lesson]:
    lessons = tomllib.loads((PUZZLES / "lessons.toml").read_text(encoding="utf-8"))["lesson"]
    return {
        one["slug"]: Lesson(one["slug"], one["title"], one["idea"], tuple(Step(**step) for step in one["step"]))
        for one in lessons
    }
