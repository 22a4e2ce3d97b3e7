"""Who knows what in a class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import Level
from trainer.arithmetic.patterns import PATTERNS, name_of
from trainer.arithmetic.topics import Topic, followed_in, topic_of, topics
from trainer.queries.classes.classes import present_pupils
from trainer.queries.learn.facts import Knowledge
from trainer.school.class_count import ClassCount
from trainer.school.export import Cell, Table
from trainer.school.people import Learner, SchoolClass
from trainer.store.learn import memories
from trainer.text.translation import _

_LATEST_MISTAKES = 4


@dataclass(frozen=True)
class ClassFacts:
    """What each of a class's pupils knows of some facts."""

    keys: list[str]
    knowledge: dict[Learner, Knowledge]

    @property
    def met(self) -> list[str]:
        """Those of the facts that anybody has met."""
        return [key for key in self.keys if any(key in one.memories for one in self.knowledge.values())]


def class_facts(visitor: Visitor, school_class: SchoolClass, keys: Sequence[str] | None = None) -> ClassFacts:
    """Read what a class knows of some facts, or of all."""
    pupils = present_pupils(visitor.db, school_class.id)
    remembered = memories.of_each(visitor.db, [pupil.id for pupil in pupils], keys)
    knowledge = {pupil: Knowledge(remembered[pupil.id], pupil.fact_settings) for pupil in pupils}
    return ClassFacts(list(keys or followed_in(topics().values())), knowledge)


def class_counts(visitor: Visitor, pupils: list[Learner]) -> dict[str, ClassCount]:
    """Count how some pupils stand on each fact that any of them has met."""
    return memories.counted(visitor.db, [pupil.id for pupil in pupils])


def latest_topic(visitor: Visitor, school_class: SchoolClass) -> Topic:
    """Return the topic that a class was last at work on. A product is taken for its harder table."""
    key = memories.latest_key(visitor.db, [pupil.id for pupil in present_pupils(visitor.db, school_class.id)])
    if key is None:
        return topics()["times-2"]
    tables = [topic for topic in topics().values() if topic.table and key in topic.followed()]
    return (tables or [topic_of(key)])[-1]


def heading_of(key: str) -> str:
    """Head a fact's column: `7×8`, or its pattern's name."""
    if key in PATTERNS:
        return str(name_of(key))
    return Fact.parse(key).heading


def facts_table(facts: ClassFacts) -> Table:
    """Make a table with a row for each pupil, and a column for each fact met."""
    keys = facts.met
    table: Table = [[str(_("Pupil")), *map(heading_of, keys)]]
    for pupil, knowledge in facts.knowledge.items():
        table.append([pupil.listed_name, *(_level_cell(knowledge.level(key)) for key in keys)])
    return table


def _level_cell(level: Level) -> Cell:
    if level is Level.UNSEEN:
        return None
    return level.value


class PupilOnFact(NamedTuple):
    """How one pupil stands on one fact, and her latest wrong answers to it."""

    pupil: Learner
    level: Level
    needs_practice: bool
    mistakes: list[str]


def pupils_on_fact(visitor: Visitor, school_class: SchoolClass, key: str) -> list[PupilOnFact]:
    """List how each pupil stands on a fact. Those who need it most come first."""
    knowledge = class_facts(visitor, school_class, [key]).knowledge
    typed: dict[int, list[str]] = {pupil.id: [] for pupil in knowledge}
    for learner_id, asked, result in memories.wrong_answers(visitor.db, list(typed), key):
        typed[learner_id].append(f"{Fact.parse(asked).question} = {result}")
    rows = [
        PupilOnFact(pupil, known.level(key), key in known.to_practise, typed[pupil.id][-_LATEST_MISTAKES:])
        for pupil, known in knowledge.items()
    ]
    return sorted(
        rows, key=lambda row: (not row.needs_practice, row.level is Level.UNSEEN, list(Level).index(row.level))
    )
