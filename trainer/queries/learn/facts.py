"""What one learner knows of the facts."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import UNMET, Level, Memory
from trainer.arithmetic.patterns import followed_as
from trainer.arithmetic.strategies import Knows
from trainer.arithmetic.topics import Topic, is_trivial, topic_of
from trainer.learning.history import Score
from trainer.queries.learn.offers import signs_on_offer
from trainer.school.people import FactSettings
from trainer.store.learn import memories


@dataclass(frozen=True)
class Knowledge:
    """A learner's record of every fact, and her class's terms. Every page that names a fact's level gets it here."""

    memories: dict[str, Memory]
    settings: FactSettings

    def level(self, key: str | None) -> Level:
        """Say how well she knows a fact or a pattern."""
        return self.memories.get(key or "", UNMET).level(self.settings.fluent_seconds)

    def score(self, topic: Topic) -> Score:
        """Count the facts of a topic that she knows."""
        keys = topic.followed(self.settings.tables_to)
        return Score(sum(self.level(key).is_known for key in keys), len(keys))

    @property
    def known_count(self) -> int:
        """How many facts and patterns she knows."""
        return sum(memory.is_known for memory in self.memories.values())

    @property
    def to_practise(self) -> list[str]:
        """The facts that she has missed and not yet proved again: those missed most often first."""
        unsettled = [key for key, memory in self.memories.items() if memory.owes_a_day]
        return sorted(unsettled, key=lambda key: (is_trivial(key), -self.memories[key].misses, key))


def own_knowledge(visitor: Visitor) -> Knowledge:
    """Read what the visitor knows."""
    return Knowledge(memories.of_learner(visitor.db, visitor.learner_id), visitor.fact_settings)


def knowledge_of(visitor: Visitor) -> Knows:
    """Return the test of whether the visitor knows a fact. It reads nothing until it is asked."""

    def knows(fact: Fact) -> bool:
        return memories.find(visitor.db, visitor.learner_id, followed_as(fact) or "").is_known

    return knows


def facts_due(visitor: Visitor) -> int:
    """Count the facts that are waiting to be asked today."""
    return len(_within_signs(visitor, memories.due_keys(visitor.db, visitor.learner_id, visitor.today)))


def facts_being_learnt(visitor: Visitor) -> tuple[str, ...]:
    """List the facts that the visitor has lately missed, which other puzzles lean towards."""
    return _within_signs(visitor, memories.being_learnt(visitor.db, visitor.learner_id))


def _within_signs(visitor: Visitor, keys: list[str]) -> tuple[str, ...]:
    signs = signs_on_offer(visitor)
    tables_to = visitor.fact_settings.tables_to
    return tuple(key for key in keys if topic_of(key).sign in signs and key in topic_of(key).followed(tables_to))
