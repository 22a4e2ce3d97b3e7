"""The course, read from `puzzles/lessons.toml`, and which lesson helps with which slip."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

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


class SlipHelp(NamedTuple):
    """What a slip is called, and the slug of the lesson that helps with it. With none, practice on the facts does."""

    name: Phrase
    lesson: str | None = None


# A slip that says only which sign was in a wrong sum is not here. Pages name the sum itself.
SLIPS: dict[Slip, SlipHelp] = {
    Slip.NEIGHBOUR_FACT: SlipHelp(_("Gave a neighbour in the times table")),
    Slip.ZERO_OR_ONE: SlipHelp(_("Mixed up the rules for 0 and 1")),
    Slip.OFF_BY_ONE: SlipHelp(_("Counted one too many or too few")),
    Slip.OTHER_OPERATION: SlipHelp(_("Used another sign")),
    Slip.DIGITS_REVERSED: SlipHelp(_("Wrote the digits the wrong way round")),
    Slip.LOST_CARRY: SlipHelp(_("Lost a carried or borrowed ten")),
    Slip.SMALLER_FROM_LARGER: SlipHelp(_("Took the smaller digit from the larger")),
    Slip.TIMES_FOR_POWER: SlipHelp(_("Multiplied instead of raised"), "powers"),
    Slip.POWER_CYCLE: SlipHelp(_("Lost count in a power"), "powers"),
    Slip.WRONG_WAY_ROUND: SlipHelp(_("Subtracted the wrong way round"), "borrowing"),
    Slip.COLON_FOR_POWER: SlipHelp(_("Typed a colon for a power"), "powers"),
    Slip.DIVISION: SlipHelp(_("A division that does not come out"), "division"),
    Slip.LAST_DIGIT_ONLY: SlipHelp(_("Wrote only the end of the result"), "last-digits"),
    Slip.OTHER_DIGITS: SlipHelp(_("Used digits that are not the rings'"), "last-digits"),
    Slip.OVERLOOKED_BLOCKER: SlipHelp(_("Overlooked a blocker"), "blockers"),
    Slip.NOT_COMMON: SlipHelp(_("Chose a square that is not common"), "common-squares"),
    Slip.NO_SUM: SlipHelp(_("Chose a square that no sum reaches"), "last-digits"),
    Slip.MISSED_CROSSING: SlipHelp(_("Missed a square where lines cross"), "common-squares"),
    Slip.MISSED_SHARED_LINE: SlipHelp(_("Missed a square on the pair's own line"), "one-line"),
    Slip.HOME_ROW: SlipHelp(_("Forgot the home row rule"), "home-row"),
    Slip.LEFT_IN_CHECK: SlipHelp(_("Left a check unanswered"), "check-and-mate"),
}


def knows_powers(lessons_met: Mapping[str, int]) -> bool:
    """Whether a learner has finished the lesson on powers, or has said that she knows them."""
    return bool(lessons_met.get(POWERS_LESSON)) or SAYS_KNOWS_POWERS in lessons_met


def recurring(slips: Counter[str]) -> list[tuple[str, int]]:
    """The slips that have become habits, each with its count, commonest first."""
    return [(slip, count) for slip, count in slips.most_common() if count >= RECURRING and slip in SLIPS]


@dataclass(frozen=True)
class Step:
    """One step of a lesson: a few sentences, and a puzzle that is either fixed or generated."""

    say: str
    kind: str
    ask: str | None = None
    # In place of the last hint, where `ask` is about something else than the puzzle's own question.
    hint: str | None = None
    position: str | None = None
    pair: str | None = None
    target: str | None = None
    # The key of the entry of the table that a generated puzzle is about.
    fact: str | None = None
    level: int = 1

    def puzzle(self, seed: str) -> Puzzle:
        """Make the step's puzzle. It is always on the standard board, which the step's words describe."""
        kind = KINDS[self.kind]
        packs = PuzzlePacks(Board.standard())
        if self.position is None:
            return kind.generate(Random(seed), packs, self.level, self._focus())
        position = Position.parse(self.position)
        pair = None
        if self.pair:
            pair = read_pair(position, self.pair)
        question = Puzzle(self.kind, position, solutions=(), pair=pair, target=self.target, level=self.level)
        return kind.solve(question, packs)

    def _focus(self) -> Focus:
        if self.fact:
            return Focus(entries=(TableEntry.from_key(self.fact),), powers=False)
        return Focus(powers=False)


@dataclass(frozen=True)
class Lesson:
    """One idea, taught in a few steps."""

    slug: str
    title: str
    idea: str
    steps: tuple[Step, ...]


@cache
def course() -> dict[str, Lesson]:
    """Every lesson by its slug, in the order in which they are taught."""
    text = (PUZZLES / "lessons.toml").read_text(encoding="utf-8")
    lessons = {}
    for table in tomllib.loads(text)["lesson"]:
        steps = tuple(Step(**step) for step in table["step"])
        lessons[table["slug"]] = Lesson(slug=table["slug"], title=table["title"], idea=table["idea"], steps=steps)
    return lessons
