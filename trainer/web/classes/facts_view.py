"""Who knows what, as the teacher's page shows it."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import LEVEL_NAMES, Level
from trainer.arithmetic.patterns import PATTERNS, followed_as
from trainer.arithmetic.topics import Topic, topic_named
from trainer.queries.classes.facts import class_counts, class_facts, heading_of, latest_topic
from trainer.school.class_count import ClassCount
from trainer.school.curricula import SchoolYear, curriculum_for, school_years
from trainer.school.people import Learner, SchoolClass
from trainer.text.translation import _
from trainer.web.drawing.cached import cached_part, cached_url_for
from trainer.web.helpers.reading import sent_text
from trainer.web.learn.facts_view import FactSquare, fact_squares

_SIGNS = {Level.UNSEEN: "·", Level.WEAK: "✗", Level.LEARNING: "~", Level.KNOWN: "✓", Level.FLUENT: "★"}
# With more facts than this, only those that have been met get a column.
_MOST_COLUMNS = 24
_SHARE_FOR_KNOWN = 0.8
_SHARE_FOR_WEAK = 0.2


class TopicChoice(NamedTuple):
    topic: Topic
    years: list[SchoolYear]


def topic_choice(visitor: Visitor, school_class: SchoolClass) -> TopicChoice:
    """Return the topic that the address names, or else the class's latest, and the others to choose from."""
    years = school_years(curriculum_for(school_class.curriculum), school_class.tables_to)
    if sent_text("topic"):
        return TopicChoice(topic_named(sent_text("topic")), years)
    return TopicChoice(latest_topic(visitor, school_class), years)


class FactColumn(NamedTuple):
    heading: str
    url: str
    known: int


@dataclass(frozen=True)
class FactsView:
    choice: TopicChoice
    columns: list[FactColumn]
    rows: list[tuple[Learner, Markup]]
    squares: list[FactSquare]
    legend: list[tuple[Level, str, str]]


def facts_view(visitor: Visitor, school_class: SchoolClass) -> FactsView:
    """Lay out pupils by facts for one topic, and the class's two squares."""
    choice = topic_choice(visitor, school_class)
    facts = class_facts(visitor, school_class, _in_a_books_order(choice.topic, school_class.tables_to))
    keys = facts.keys
    if len(keys) > _MOST_COLUMNS:
        keys = facts.met
    pupils = list(facts.knowledge)
    counts = class_counts(visitor, pupils)
    none = ClassCount(0, 0, 0)

    def url_of(key: str) -> str:
        return cached_url_for("facts.one", class_id=school_class.id, key=key)

    def pupils_cell(key: str, level: Level) -> Markup:
        return _cell(url_of(key), level, _SIGNS[level], f"{heading_of(key)}: {LEVEL_NAMES[level]}")

    def classes_cell(fact: Fact) -> Markup:
        key = followed_as(fact) or fact.key
        count = counts.get(key, none)
        label = _("{sum}: known by {done} of {total}", sum=fact.question, done=count.known, total=len(pupils))
        return _cell(url_of(key), _level_of_class(count, len(pupils)), str(count.known), str(label))

    drawn = {(key, level): Markup("<td>{}</td>").format(pupils_cell(key, level)) for key in keys for level in Level}
    return FactsView(
        choice=choice,
        columns=[FactColumn(heading_of(key), url_of(key), counts.get(key, none).known) for key in keys],
        rows=[
            (pupil, Markup().join(drawn[key, known.level(key)] for key in keys))
            for pupil, known in facts.knowledge.items()
        ],
        squares=fact_squares(classes_cell, school_class.tables_to),
        legend=[(level, _SIGNS[level], str(name)) for level, name in LEVEL_NAMES.items()],
    )


def _in_a_books_order(topic: Topic, tables_to: int) -> list[str]:
    if facts := topic.facts(tables_to):
        return [fact.key for fact in facts]
    # An open topic has too many facts to list, so its patterns stand for them.
    return [key for key in topic.followed() if key in PATTERNS]


def _cell(url: str, level: Level, sign: str, label: str) -> Markup:
    return cached_part("classes/fact_cell.html", url=url, level=level, sign=sign, label=label)


def _level_of_class(count: ClassCount, pupil_count: int) -> Level:
    if not count.met:
        return Level.UNSEEN
    if count.weak >= _SHARE_FOR_WEAK * pupil_count:
        return Level.WEAK
    if count.known >= _SHARE_FOR_KNOWN * pupil_count:
        return Level.KNOWN
    return Level.LEARNING
