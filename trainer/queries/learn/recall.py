"""A learner's runs of recall, and the sum that waits in each."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import followed_as
from trainer.arithmetic.placement import MOST_SUMS, Placement
from trainer.arithmetic.schedule import RECENT, Asked, Schedule
from trainer.arithmetic.topics import followed_in, joined_keys, sum_to_ask, topics_in
from trainer.learning.marks import Marks, PuzzleMark
from trainer.learning.path_progress import PLACED
from trainer.learning.places import RecallPlace
from trainer.learning.progress import NO_LIMITS, AttemptLimits
from trainer.learning.recall import MIXED, PLACEMENT, ROUND_SIZE, keys_on_offer
from trainer.puzzles.kinds.recall import recall_puzzle
from trainer.queries.learn.offers import signs_on_offer
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import lessons, memories, works
from trainer.store.learn.works import Recalled

_PLACEMENT_LIMITS = AttemptLimits(tries=1, hints=0)


def placement_of(visitor: Visitor) -> Placement:
    """Read how the visitor's placement stands."""
    asked = works.latest_recalled(visitor.db, visitor.learner_id, PLACEMENT, MOST_SUMS)
    answers = [(str(sum_.puzzle.facts[0]), sum_.mark is PuzzleMark.FIRST_TRY) for sum_ in asked if sum_.mark.finished]
    return Placement(answers, signs_on_offer(visitor))


def run_named(visitor: Visitor, topic_key: str) -> str:
    """Return the run for a topic. With none it is the placement, until that is over, and then whatever is due."""
    if topic_key:
        return joined_keys(topics_in(topic_key))
    if PLACED not in lessons.times_done(visitor.db, visitor.learner_id) and placement_of(visitor).next_sum:
        return PLACEMENT
    return MIXED


@dataclass(frozen=True)
class RecallRun:
    """One run as it stands. `latest` has its last sums, newest first."""

    visitor: Visitor
    name: str
    latest: list[Recalled]

    @classmethod
    def read(cls, visitor: Visitor, name: str, up_to: int = 2**62) -> "RecallRun":
        """Read a run as it is now, or as it was after the sum with a number."""
        return cls(visitor, name, works.latest_recalled(visitor.db, visitor.learner_id, name, RECENT, up_to))

    @property
    def last_finished(self) -> Recalled | None:
        """The sum that has just been finished, unless another has been begun."""
        if self.latest and not self.latest[0].takes_answers:
            return self.latest[0]
        return None

    @property
    def number(self) -> int:
        """The number of the sum that is open, or that comes next."""
        if not self.latest:
            return 1
        return self.latest[0].number + (self.last_finished is not None)

    @property
    def round_size(self) -> int:
        """How many sums a round has. A placement has at most so many."""
        if self.name == PLACEMENT:
            return MOST_SUMS
        return ROUND_SIZE

    @property
    def is_between_rounds(self) -> bool:
        """Whether the last sum ended a round."""
        if self.last_finished is None:
            return False
        if self.name == PLACEMENT:
            return placement_of(self.visitor).next_sum is None
        return self.last_finished.number % ROUND_SIZE == 0

    def round_of(self, number: int) -> list[Recalled]:
        """List the sums so far of the round that a number is in, oldest first."""
        first = number - (number - 1) % self.round_size
        return [sum_ for sum_ in reversed(self.latest) if first <= sum_.number < first + self.round_size]

    @property
    def marks(self) -> Marks:
        """The marks of the round that is under way."""
        begun = [sum_.mark for sum_ in self.round_of(self.number)]
        return Marks(begun + [PuzzleMark.NOT_BEGUN] * (self.round_size - len(begun)))

    @cached_property
    def fact(self) -> Fact:
        """The sum that is open, or that comes next."""
        if self.latest and self.last_finished is None:
            return self.latest[0].puzzle.facts[0]
        if self.name == PLACEMENT:
            return or_404(placement_of(self.visitor).next_sum)
        # The same on a reload, and on another device.
        rng = Random(f"{self.visitor.learner_id}/{self.name}/{self.number}")
        return sum_to_ask(self._schedule().next_key(rng), rng)

    def _schedule(self) -> Schedule:
        visitor = self.visitor
        tables_to = visitor.fact_settings.tables_to
        if self.name == MIXED:
            remembered = memories.of_learner(visitor.db, visitor.learner_id)
            skipped = placement_of(visitor).skipped
            keys = keys_on_offer(remembered, skipped, signs_on_offer(visitor), tables_to)
        else:
            keys = list(followed_in(topics_in(self.name), tables_to))
            remembered = memories.of_each(visitor.db, [visitor.learner_id], keys)[visitor.learner_id]
        recent = [_as_asked(sum_) for sum_ in self.latest]
        return Schedule(keys, remembered, recent, visitor.today.toordinal())


def _as_asked(recalled: Recalled) -> Asked:
    return Asked(followed_as(recalled.puzzle.facts[0]) or "", went_well=recalled.mark is PuzzleMark.FIRST_TRY)


def recall_context(visitor: Visitor, run: str, number: int, fact: Fact) -> PuzzleContext:
    """Return one sum of a run, set on the visitor's own board."""
    limits = NO_LIMITS
    if run == PLACEMENT:
        limits = _PLACEMENT_LIMITS
    return PuzzleContext(
        RecallPlace(run, number), lambda: recall_puzzle(fact, visitor.packs.board, Random(number)), limits
    )


def ticket_for(run: RecallRun) -> str:
    """Sign the sum that a run is at, so that an answer finds it again. The ticket holds no result."""
    return run.visitor.signer.sign("recall", [run.name, run.number, str(run.fact)])


def sum_on_ticket(visitor: Visitor, ticket: str) -> tuple[str, int, Fact]:
    """Read a ticket's run, number and sum."""
    run, number, text = or_404(visitor.signer.read("recall", ticket))
    return run, number, Fact.parse(text)
