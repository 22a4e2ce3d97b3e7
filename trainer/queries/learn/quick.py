"""A lightning minute. The server keeps the clock; the page only shows it."""

import secrets
from dataclasses import dataclass
from itertools import takewhile

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import NOBODY, Visitor
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import topic_named
from trainer.engine.table import ALL_SIGNS, TableEntry
from trainer.learning.history import StoredAttempt
from trainer.learning.lessons import knows_powers
from trainer.learning.quick import ROUND_SECONDS, question, question_on_topic
from trainer.puzzles.kind import Result
from trainer.queries.learn.lessons import lessons_met
from trainer.queries.learn.offers import NotTaughtYet, signs_on_offer
from trainer.queries.learn.path import known_to
from trainer.store.learn import attempts, rounds
from trainer.store.learn.rounds import Round


@dataclass(frozen=True)
class QuickRound:
    """A round as it stands. With no topic, its questions are entries of the table."""

    seed: str
    begun_at: float
    powers: bool
    topic: str
    signs: str
    below_ten: bool
    tables_to: int
    seconds_left: float
    so_far: Round
    answers: list[StoredAttempt]

    def question(self, number: int) -> TableEntry | Fact:
        """Return one of its questions, counted from 0."""
        if self.topic:
            return question_on_topic(self.seed, number, topic_named(self.topic).followed(self.tables_to))
        return question(self.seed, number, self.powers, self.signs, self.below_ten)

    @property
    def asked(self) -> TableEntry | Fact:
        """The question that is being asked."""
        return self.question(self.so_far.asked)

    @property
    def counted(self) -> list[StoredAttempt]:
        """The answers that moved the round on."""
        return [answer for answer in self.answers if answer.result is not Result.FREE]

    @property
    def missed(self) -> list[tuple[TableEntry | Fact, StoredAttempt]]:
        """The questions that were answered wrongly."""
        numbered = enumerate(self.counted)
        return [(self.question(number), answer) for number, answer in numbered if answer.result is Result.WRONG]

    @property
    def typing_slip(self) -> StoredAttempt | None:
        if self.answers and self.answers[-1].result is Result.FREE:
            return self.answers[-1]
        return None

    @property
    def forgiven_slips(self) -> list[str | None]:
        """The slips made at the present question."""
        at_this_question = takewhile(lambda answer: answer.result is Result.FREE, reversed(self.answers))
        return [answer.slip for answer in at_this_question]

    @property
    def score(self) -> int:
        return self.so_far.points


def new_round_ticket(visitor: Visitor, topic: str) -> str:
    """Begin a round. It is stored only with its first answer. The same form, sent twice, names the same round."""
    nonce = visitor.form_key or secrets.token_hex(8)
    powers = knows_powers(lessons_met(visitor))
    if topic and topic_named(topic).sign not in signs_on_offer(visitor):
        raise NotTaughtYet
    browser = visitor.signer.keyed_hash(visitor.token)
    known = known_to(visitor)
    terms = {"topic": topic, "signs": known.signs, "below_ten": not known.last_digits}
    return visitor.signer.sign("quick", [nonce, visitor.now, powers, browser, visitor.learner_id, terms])


def quick_round(visitor: Visitor, ticket: str) -> QuickRound:
    """Read the round that a ticket names. An earlier release's ticket has no terms."""
    nonce, begun_at, powers, browser, learner_id, *more = or_404(visitor.signer.read("quick", ticket))
    terms = next(iter(more), {"topic": "", "signs": ALL_SIGNS, "below_ten": False})
    if browser != visitor.signer.keyed_hash(visitor.token) or learner_id not in (NOBODY, visitor.learner_id):
        raise NotFound
    # The questions follow from the seed, so it is not in the ticket.
    seed = visitor.signer.keyed_hash("quick", nonce)
    so_far = rounds.find(visitor.db, visitor.learner_id, seed)
    seconds_left = min(ROUND_SECONDS, begun_at + ROUND_SECONDS - visitor.now)
    return QuickRound(
        seed=seed,
        begun_at=begun_at,
        powers=powers,
        **terms,
        tables_to=visitor.fact_settings.tables_to,
        seconds_left=seconds_left,
        so_far=so_far,
        answers=attempts.of_round(visitor.db, so_far.id),
    )


def best_score(visitor: Visitor, topic: str, except_seed: str = "") -> int | None:
    """Return the most points that the visitor has had in a minute on a topic, or on none."""
    return rounds.best(visitor.db, visitor.learner_id, topic, except_seed)
