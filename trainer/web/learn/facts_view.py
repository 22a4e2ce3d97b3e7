"""What a learner knows, as her own pages show it: the two squares, the topics, and one fact with its picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact, plus, times
from trainer.arithmetic.memory import LEVEL_NAMES, Level
from trainer.arithmetic.patterns import followed_as
from trainer.arithmetic.topics import Topic, in_order_of_a_list, topic_of, topics, topics_within
from trainer.learning.history import Score
from trainer.queries.learn.facts import Knowledge, own_knowledge
from trainer.queries.learn.offers import signs_on_offer
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_part, cached_url_for
from trainer.web.screen.teaching import whole_teaching

_GROUP_HEADINGS = {
    "+": _("Adding and taking away"),
    "-": _("Adding and taking away"),
    "*": _("Times"),
    ":": _("Dividing"),
    "^": _("Powers"),
}
_LARGEST_DIGIT = 9


class FactChip(NamedTuple):
    """A fact that leads to its picture."""

    fact: Fact
    level: Level

    @property
    def url(self) -> str:
        return cached_url_for("recall.fact", sum=str(self.fact))

    @property
    def label(self) -> str:
        return f"{self.fact.equation.shown()}: {LEVEL_NAMES[self.level]}"

    @property
    def cell(self) -> Markup:
        return cached_part("learn/fact_cell.html", chip=self)


def fact_chip(fact: Fact, knowledge: Knowledge) -> FactChip:
    """Return a fact with how well a learner knows it."""
    return FactChip(fact, knowledge.level(followed_as(fact)))


class FactSquare(NamedTuple):
    """An adding or a times-table square. Its rows and its columns are both headed by `numbers`."""

    title: Phrase
    sign: Phrase | str
    numbers: range
    rows: list[list[Markup]]


def fact_squares(cell_for: Callable[[Fact], Markup], tables_to: int) -> list[FactSquare]:
    """Lay out the adding square and the times-table square."""
    digits = range(1, _LARGEST_DIGIT + 1)
    tables = range(1, tables_to + 1)
    sums = [[cell_for(plus(row, column)) for column in digits] for row in digits]
    products = [[cell_for(times(row, column)) for column in tables] for row in tables]
    times_sign = str(times(0, 0).question).split()[1]
    return [FactSquare(_("Adding"), "+", digits, sums), FactSquare(_("Times tables"), times_sign, tables, products)]


def own_squares(knowledge: Knowledge) -> list[FactSquare]:
    """Colour both squares by what one learner knows."""
    return fact_squares(lambda fact: fact_chip(fact, knowledge).cell, knowledge.settings.tables_to)


class TopicRow(NamedTuple):
    title: Phrase
    url: str
    score: Score


def topic_groups(visitor: Visitor) -> dict[str, list[TopicRow]]:
    """List the topics that the visitor may choose, under their headings."""
    knowledge = own_knowledge(visitor)
    groups: dict[str, list[TopicRow]] = {}
    for topic in _topics_on_offer(visitor):
        row = TopicRow(topic.title, cached_url_for("recall.resume", topic=topic.key), knowledge.score(topic))
        groups.setdefault(str(_GROUP_HEADINGS[topic.sign]), []).append(row)
    return groups


def topic_options(visitor: Visitor) -> list[tuple[str, Phrase]]:
    """List the topics that the visitor may choose, for a form."""
    return [(topic.key, topic.title) for topic in _topics_on_offer(visitor)]


def _topics_on_offer(visitor: Visitor) -> list[Topic]:
    allowed = topics_within(signs_on_offer(visitor), visitor.fact_settings.tables_to)
    return in_order_of_a_list(allowed)


@dataclass(frozen=True, kw_only=True)
class FactView:
    equation: Phrase
    level: Level
    level_name: Phrase
    teaching: Markup
    topic: Phrase
    practice_url: str


def fact_view(visitor: Visitor, fact: Fact) -> FactView:
    """Describe one fact of a topic."""
    key = followed_as(fact)
    if key is None:
        raise NotFound
    level = own_knowledge(visitor).level(key)
    # A product is in two tables. The one of its row is meant.
    topic = next((topic for topic in topics().values() if topic.table and fact in topic.facts()), topic_of(key))
    return FactView(
        equation=fact.equation.shown(),
        level=level,
        level_name=LEVEL_NAMES[level],
        teaching=whole_teaching(fact),
        topic=topic.title,
        practice_url=cached_url_for("recall.resume", topic=topic.key),
    )
