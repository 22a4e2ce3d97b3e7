"""The one interface behind which every kind of puzzle stands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any

from trainer.arithmetic.facts import Fact
from trainer.engine.table import Operation, TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# How far a learner has got inside one puzzle. It starts empty, and is stored as JSON.
Stage = dict[str, Any]

NOTHING_FITS = _("No puzzle fits these choices. Try another level, or fewer conditions.")


class NoPuzzle(InputError):
    """No puzzle fits what was asked for."""


class NotMined(NoPuzzle):
    """This board has no pack of a kind that is too slow to find on the spot."""


@dataclass(frozen=True)
class Answer:
    """What a learner sent: squares, a move or a choice in `pick`, and a sum."""

    pick: str = ""
    sum: str = ""

    def __str__(self) -> str:
        if self.pick and self.sum:
            return f"{self.pick} ({self.sum})"
        return self.pick or self.sum


NO_ANSWER = Answer()


@dataclass(frozen=True)
class Prompt:
    """The question at one stage. `form` names its template in `templates/forms/`."""

    question: Phrase
    advice: Phrase
    drawing: Drawing
    form: str
    # Buttons, each as the pick that it sends and its words.
    choices: tuple[tuple[str, Phrase], ...] = ()
    # The two ring digits and the target digit of a sum that is asked for.
    digits: tuple[int, int, int] | None = None
    # The sum that is given, where only its result is asked.
    fact: Fact | None = None


class Result(StrEnum):
    """Whether an answer was right, cost a try, or neither."""

    CORRECT = "right"
    # A slip of the fingers, or a slower win.
    FREE = "free"
    WRONG = "wrong"


@dataclass(frozen=True)
class EntryEvidence:
    """What an answer shows about one entry of the table."""

    entry: TableEntry
    known: bool
    operation: Operation | None = None


@dataclass(frozen=True)
class FactEvidence:
    """What an answer shows about the sum that was typed. `result` is None if she asked to be shown."""

    fact: Fact
    is_right: bool
    result: int | None = None
    # Whether nothing on the screen told the result.
    is_recall: bool = False
    # Whether its numbers were those that the puzzle asked for.
    fits: bool = True


@dataclass(frozen=True)
class Grade:
    """What an answer came to, what to say about it, and where it leaves the puzzle."""

    verdict: str
    result: Result
    feedback: Feedback
    # Where the learner now is, if they have moved on.
    stage: Stage | None = None
    finished: bool = False
    evidence: EntryEvidence | None = None
    stated: FactEvidence | None = None
    slip: Slip | None = None
    # The mistake was in the sum, and the move or square is still in question.
    arithmetic: bool = False

    def with_feedback(self, **changes: Any) -> "Grade":
        """The same grade, with some fields of its feedback changed."""
        return replace(self, feedback=replace(self.feedback, **changes))


def solved(message: Phrase, drawing: Drawing) -> Grade:
    """The grade of a right answer that finishes the puzzle."""
    return Grade("correct", Result.CORRECT, Feedback("right", message, drawing), finished=True)


def forgiven(grade: Grade) -> Grade:
    """The same verdict, at no cost, so that the question is asked again."""
    feedback = replace(grade.feedback, tone="note")
    return replace(grade, result=Result.FREE, feedback=feedback, evidence=None, stated=None, arithmetic=False)


def unreadable(message: Phrase) -> Grade:
    """The grade of an answer that could not be read, which costs nothing."""
    return Grade("unreadable", Result.FREE, Feedback("note", message))


def best_fact(puzzle: Puzzle, entry: TableEntry) -> Fact:
    """Return the sum to teach for an entry of the table: the topic's own, or else the simplest."""
    simplest = entry.sum_with(puzzle.position.board.signs)
    return puzzle.fact_for(entry) or Fact(simplest.left, simplest.operation, simplest.right)


class Kind(ABC):
    """A kind of puzzle: how one is made, asked, graded and explained. It keeps no state."""

    name: str
    title: Phrase
    # The answer to "How does this work?"
    how: Phrase
    # The lesson that explains what it asks.
    lesson: str
    # In a tactic, a wrong sum is not held against the learner's play.
    tactic = False
    is_rated = True
    # Whether the learner chooses a move.
    moves_rings = False
    # Whether a puzzle can be made about a chosen entry of the table.
    drills_entries = False
    # Whether a puzzle can be made on a fact of a topic.
    takes_topics = False
    # How many of a stage's hints come before the first that helps with its sum.
    hints_before_the_sum = 0

    @abstractmethod
    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        """Make a sound puzzle, the same for the same random source. Raises `NoPuzzle` if none fits."""

    @abstractmethod
    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        """The question with its solutions filled in. Raises `InputError` if it would be unsound."""

    @abstractmethod
    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        """The question to show. It must hold nothing of the answer."""

    @abstractmethod
    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        """Judge an answer to this stage's question."""

    @abstractmethod
    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        """The hints for this stage, gentlest first."""

    @abstractmethod
    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        """The rest of the solution, a step at a time."""

    @abstractmethod
    def difficulty(self, puzzle: Puzzle) -> float:
        """A first guess from the puzzle's features, in log-odds: a learner of this skill succeeds half the time."""

    def bonus(self, puzzle: Puzzle, stage: Stage) -> int:
        """The stars that a solution earns, besides the one that every solution does."""
        return 0

    def square_of_sum(self, puzzle: Puzzle, stage: Stage) -> str | None:
        """The square that this stage asks a sum for. None where the learner chooses it, or there is no sum."""
        return None

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        """The entries of the table that solving it takes."""
        return []

    def fact_asked(self, puzzle: Puzzle, stage: Stage) -> Fact | None:
        """The sum that this stage is best answered with. None where it has no one sum."""
        digits = self.ask(puzzle, stage).digits
        if digits is None:
            return None
        return best_fact(puzzle, TableEntry.of(*digits))

    def shown(self, puzzle: Puzzle, stage: Stage) -> Feedback:
        """The worked answer as one piece of feedback."""
        steps = self.worked(puzzle, stage)
        lines = tuple(("", step.message) for step in steps)
        return Feedback("note", _("Here is how it goes."), drawing=steps[-1].drawing, lines=lines)
