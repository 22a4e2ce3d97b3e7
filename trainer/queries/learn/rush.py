"""A tactics rush. The server keeps the clock; the page only shows it."""

from dataclasses import dataclass
from functools import lru_cache

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import NOBODY, Visitor
from trainer.learning.marks import PuzzleMark
from trainer.learning.places import RushPlace
from trainer.learning.quick import GRACE_SECONDS
from trainer.learning.rush import RUSH_LIMITS, RUSH_SECONDS, rush_puzzle
from trainer.queries.learn.offers import within_offer
from trainer.queries.learn.path import known_to
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.accounts import learners
from trainer.store.learn import works


@dataclass(frozen=True)
class Rush:
    # In milliseconds. It also names the rush.
    begun_at: int
    signs: str
    # The kinds of tactic that the learner had not met.
    unmet: tuple[str, ...]
    seconds_left: float
    marks: dict[int, PuzzleMark]
    score: int
    # Of the learner's other rushes.
    best: int

    @property
    def number(self) -> int:
        """Of the puzzle that is waiting."""
        return 1 + sum(mark.finished for mark in self.marks.values())

    @property
    def is_record(self) -> bool:
        """Whether it beats all the learner's other rushes."""
        return self.score > self.best


def new_rush_ticket(visitor: Visitor) -> str:
    """A rush is stored only with its first answer. With adding alone, there are too few tactics."""
    known = known_to(visitor)
    unmet = [kind for kind in ("land", "defend", "mate-1") if kind not in known.kinds]
    signs = known.signs
    if "land" in known.kinds:
        signs = within_offer(visitor, max(signs, "+-", key=len))
    return visitor.signer.sign("rush", [round(visitor.now * 1000), signs, visitor.learner_id, *unmet])


def _scores(visitor: Visitor) -> dict[int, int]:
    return works.rush_scores(visitor.db, visitor.learner_id, RUSH_SECONDS + GRACE_SECONDS)


def best_rush(visitor: Visitor) -> int:
    """Return the most puzzles that the visitor has solved in one rush."""
    return max(_scores(visitor).values(), default=0)


def rush_at(visitor: Visitor, ticket: str) -> Rush:
    begun_at, signs, learner_id, *unmet = or_404(visitor.signer.read("rush", ticket))
    player = learners.by_id(visitor.db, learner_id)
    if learner_id not in (NOBODY, visitor.learner_id) and not (player and player.account_id == visitor.learner_id):
        raise NotFound
    scores = _scores(visitor)
    score = scores.pop(begun_at, 0)
    return Rush(
        begun_at=begun_at,
        signs=signs,
        unmet=tuple(unmet),
        seconds_left=min(RUSH_SECONDS, begun_at / 1000 + RUSH_SECONDS - visitor.now),
        marks=works.rush_marks(visitor.db, visitor.learner_id, begun_at),
        score=score,
        best=max(scores.values(), default=0),
    )


def rush_context(visitor: Visitor, rush: Rush, number: int) -> PuzzleContext:
    if not 1 <= number <= rush.number:
        raise NotFound
    seed = visitor.signer.keyed_hash("rush", rush.begun_at)
    place = RushPlace(rush.begun_at, number)
    return PuzzleContext(place, lambda: _dealt(seed, number, visitor.packs, rush.signs, rush.unmet), RUSH_LIMITS)


_dealt = lru_cache(maxsize=512)(rush_puzzle)
