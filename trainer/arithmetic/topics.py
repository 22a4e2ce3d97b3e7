"""Topics, as teachers name groups of facts. They are read from `puzzles/topics.toml`."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, product
from random import Random

from trainer.arithmetic.facts import Fact, divided, minus, plus, times
from trainer.arithmetic.patterns import LARGEST_TABLE, PATTERNS, example_of, sums_of
from trainer.engine.table import ALL_SIGNS
from trainer.paths import PUZZLES
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

# At most one sum in so many is trivial.
TRIVIAL_EVERY = 10


@dataclass(frozen=True, eq=False)
class Topic:
    """A group of facts. `years` has its usual school year in each curriculum that teaches it."""

    key: str
    words: str
    sign: str
    builds_on: list[str]
    years: dict[str, int]
    # The number of a times table, or of dividing by it.
    table: int | None = None

    @property
    def title(self) -> Phrase:
        """What teachers and children call it."""
        return _(self.words, n=self.table)

    @property
    def is_open(self) -> bool:
        """Whether it has too many facts to follow one by one."""
        return any(key.startswith(f"{self.key}/") for key in PATTERNS)

    def fits_tables(self, tables_to: int) -> bool:
        """Whether it suits a class whose tables stop at this number. A topic that is no table always does."""
        return self.table is None or self.table <= tables_to

    def followed(self, tables_to: int = LARGEST_TABLE) -> tuple[str, ...]:
        """List the keys of its facts, or of its patterns, easiest first. A class may stop its tables at 10."""
        return _followed(self, tables_to)

    def facts(self, tables_to: int = LARGEST_TABLE) -> list[Fact]:
        """List its facts as a book would. An open topic has none of its own."""
        if self.table:
            return _table(self.sign, self.table, tables_to)
        if self.key == "squares":
            return [times(number, number) for number in range(1, tables_to + 1)]
        return [fact for fact in _small_sums() if _small_topic_of(fact) == self.key]


@cache
def _followed(topic: Topic, tables_to: int) -> tuple[str, ...]:
    if topic.is_open:
        return tuple(key for key in PATTERNS if key.startswith(f"{topic.key}/"))
    return tuple(fact.key for fact in sorted(topic.facts(tables_to), key=lambda fact: fact.difficulty))


def _table(sign: str, table: int, tables_to: int) -> list[Fact]:
    numbers = range(1, tables_to + 1)
    if sign == "*":
        return [times(table, number) for number in numbers]
    return [divided(table * number, table) for number in numbers]


def _small_sums() -> Iterator[Fact]:
    for larger, smaller in product(range(20), range(11)):
        if smaller <= larger:
            yield plus(larger, smaller)
            yield minus(larger, smaller)


def _small_topic_of(fact: Fact) -> str | None:
    if fact.operation == "+":
        prefix = "add"
        whole = fact.result
        larger_part = fact.left
    else:
        prefix = "sub"
        whole = fact.left
        larger_part = max(fact.result, fact.right)
    if whole <= 10:
        return f"{prefix}-10"
    if whole >= 20 or fact.right in (0, 10):
        return None
    if larger_part >= 10:
        return "teens"
    return f"{prefix}-20"


@cache
def topics() -> dict[str, Topic]:
    """Return every topic by its key, in the order in which they are learnt."""
    tables = tomllib.loads((PUZZLES / "topics.toml").read_text(encoding="utf-8"))["topics"]
    return {table["key"]: Topic(words=table.pop("title"), **table) for table in tables}


def topic_named(key: str) -> Topic:
    """Return the topic with a key that a person gave."""
    if key not in topics():
        raise InputError(_("“{text}” is not a topic. One is times-7.", text=excerpt(key)))
    return topics()[key]


def topics_in(keys: str) -> list[Topic]:
    """Return the topics whose keys a person gave, with commas between. Each comes once, in the order of learning."""
    chosen = {topic_named(key) for key in keys.split(",")}
    return [topic for topic in topics().values() if topic in chosen]


def joined_keys(chosen: Iterable[Topic]) -> str:
    """Write some topics' keys as `topics_in` reads them."""
    return ",".join(topic.key for topic in chosen)


def title_of(chosen: list[Topic]) -> Phrase:
    """Name one topic, or several together."""
    tables = sorted(topic.table for topic in chosen if topic.table and topic.sign == "*")
    if len(chosen) == 1:
        return chosen[0].title
    if len(tables) == len(chosen):
        return _("Times tables: {numbers}", numbers=", ".join(map(str, tables)))
    return _("{title}, and {n} more", title=chosen[0].title, n=len(chosen) - 1)


def topics_within(signs: str, tables_to: int = LARGEST_TABLE) -> list[Topic]:
    """List the topics that need no other signs, and no table beyond the last."""
    return [topic for topic in topics().values() if topic.sign in signs and topic.fits_tables(tables_to)]


def in_order_of_a_list(listed: Iterable[Topic]) -> list[Topic]:
    """Sort topics as people look for them: adding and taking away, the tables by number, dividing, and powers."""
    return sorted(listed, key=lambda topic: (max(1, ALL_SIGNS.index(topic.sign)), topic.table or LARGEST_TABLE + 1))


def followed_in(chosen: Iterable[Topic], tables_to: int = LARGEST_TABLE) -> tuple[str, ...]:
    """List the keys of several topics' facts, topic by topic and each once."""
    return tuple(dict.fromkeys(key for topic in chosen for key in topic.followed(tables_to)))


@lru_cache(maxsize=1024)
def topic_of(key: str) -> Topic:
    """Return the first topic in which a fact or a pattern is learnt."""
    return next(topic for topic in topics().values() if key in topic.followed())


@lru_cache(maxsize=1024)
def is_trivial(key: str) -> bool:
    """Whether a key names a fact that a rule gives at once."""
    return example_of(key).is_trivial


def sum_to_ask(key: str, rng: Random) -> Fact:
    """Choose a sum for a fact or a pattern. A sum or a product comes either way round."""
    fact = rng.choice(sums_of(key))
    if key not in PATTERNS and rng.random() < 0.5:
        return fact.turned
    return fact


def covering(keys: Iterable[str], rng: Random) -> Iterator[Fact]:
    """Yield sums for ever. Every fact that is not trivial comes before any comes again, and few are trivial."""
    keys = list(keys)
    trivial = [key for key in keys if is_trivial(key)]
    others = [key for key in keys if key not in trivial] or trivial
    waiting: list[str] = []
    unasked: dict[str, list[Fact]] = {}
    for number in count(1):
        # The first pass is left whole, so that a set just long enough covers its topic.
        if trivial and number > len(others) and number % TRIVIAL_EVERY == 0:
            yield sum_to_ask(rng.choice(trivial), rng)
            continue
        if not waiting:
            waiting = rng.sample(others, len(others))
        key = waiting.pop()
        if key not in PATTERNS:
            yield sum_to_ask(key, rng)
            continue
        if not unasked.get(key):
            unasked[key] = rng.sample(sums_of(key), len(sums_of(key)))
        yield unasked[key].pop()
