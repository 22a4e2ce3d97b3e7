"""A round of quick reckoning. The server keeps the clock; the page only shows it."""

import secrets
from dataclasses import dataclass
from itertools import takewhile

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import NOBODY, Visitor
from trainer.engine.table import TableEntry
from trainer.learning.history import StoredAttempt
from trainer.learning.lessons import knows_powers
from trainer.learning.quick import ROUND_SECONDS, question
from trainer.puzzles.kind import Result
from trainer.queries.learn.lessons import lessons_met
from trainer.store.learn import attempts, rounds
from trainer.store.learn.rounds import Round


@dataclass(frozen=True)
class QuickRound:
    seed: str
    begun_at: float
    powers: bool
    seconds_left: float
    so_far: Round
    answers: list[StoredAttempt]

    @property
    def entry(self) -> TableEntry:
        """The question that is being asked."""
        return question(self.seed, self.so_far.asked, self.powers)

    @property
    def graded(self) -> list[tuple[TableEntry, StoredAttempt]]:
        counted = [answer for answer in self.answers if answer.result is not Result.FREE]
        return [(question(self.seed, number, self.powers), answer) for number, answer in enumerate(counted)]

    @property
    def missed(self) -> list[tuple[TableEntry, StoredAttempt]]:
        """The questions that were answered wrongly."""
        return [(entry, answer) for entry, answer in self.graded if answer.result is Result.WRONG]

    @property
    def typing_slip(self) -> StoredAttempt | None:
        if self.answers and self.answers[-1].result is Result.FREE:
            return self.answers[-1]
        return None

    @property
    def forgiven_slips(self) -> list[str | None]:
        """Those made at the present question."""
        return [answer.slip for answer in takewhile(lambda one: one.result is Result.FREE, reversed(self.answers))]

    @property
    def score(self) -> int:
        return self.so_far.points


def new_round_ticket(visitor: Visitor) -> str:
    """A round is stored only with its first answer. The same form, sent twice, names the same round."""
    nonce = visitor.form_key or secrets.token_hex(8)
    powers = knows_powers(lessons_met(visitor))
    browser = visitor.signer.keyed_hash(visitor.token)
    return visitor.signer.sign("quick", [nonce, visitor.now, powers, browser, visitor.learner_id])


def quick_round(visitor: Visitor, ticket: str) -> QuickRound:
    nonce, begun_at, powers, browser, learner_id = or_404(visitor.signer.read("quick", ticket))
    if browser != visitor.signer.keyed_hash(visitor.token) or learner_id not in (NOBODY, visitor.learner_id):
        raise NotFound
    # The questions follow from the seed, so it is not in the ticket.
    seed = visitor.signer.keyed_hash("quick", nonce)
    so_far = rounds.find(visitor.db, visitor.learner_id, seed)
    seconds_left = min(ROUND_SECONDS, begun_at + ROUND_SECONDS - visitor.now)
    return QuickRound(seed, begun_at, powers, seconds_left, so_far, attempts.of_round(visitor.db, so_far.id))


def best_score(visitor: Visitor, except_seed: str = "") -> int | None:
    return rounds.best(visitor.db, visitor.learner_id, except_seed)
