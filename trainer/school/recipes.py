"""What a set should hold: a teacher's choices, and the ready-made ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from trainer.arithmetic.patterns import example_of, followed_as
from trainer.arithmetic.topics import is_trivial, topic_of
from trainer.engine.table import ALL_SIGNS, Operation, TableEntry, all_entries, read_signs
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.making.on_facts import check_takes_topics
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import MAX_ITEMS
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

_FEWEST_ENTRIES = 4
_FEWEST_FACTS = 4
_WARM_UP_SIZE = 5
_USUAL_SIZE = 8
USUAL_SIZE_ON_FACTS = 15
_LONGEST_USUAL_SIZE = 36
USUAL_MIX = ("recall", "stars", "justify")
_MIDDLE_LEVEL = 3
_KINDS_THAT_NEED_EVERY_SIGN = frozenset({"mate-2", "mate-3"})


@dataclass(frozen=True)
class Recipe:
    """What a set should hold. The sums to drill are `entries`, or else whichever match the `operations` and `pairs`."""

    kinds: Sequence[str]
    level: int
    count: int = _USUAL_SIZE
    entries: tuple[TableEntry, ...] = ()
    theme: str | None = None
    powers: bool = True
    operations: Sequence[str] = ()
    pairs: Sequence[tuple[int, int]] = ()
    # Only these count, for both sides.
    signs: str = ALL_SIGNS
    # With any of these, every puzzle is on one of these facts, and the entries are left out of account.
    fact_keys: Sequence[str] = ()

    @property
    def focus(self) -> Focus:
        """What the puzzles are generated for. Facts that need a sign or a power that is not allowed are left out."""
        if self.fact_keys:
            return Focus(fact_keys=tuple(self.fact_keys), powers=self.powers)
        entries = self.entries or entries_matching(self.operations, self.pairs)
        allowed = [entry for entry in entries if entry.simplest_with(self.signs)]
        if not self.powers:
            allowed = [entry for entry in allowed if not entry.needs_power]
        return Focus(entries=tuple(allowed), theme=self.theme, powers=self.powers)

    def within(self, signs: str | None) -> "Recipe":
        """Keep the recipe to the signs that a class knows, unless it is about others or its puzzles need them all."""
        if not signs or self.signs != ALL_SIGNS:
            return self
        if _KINDS_THAT_NEED_EVERY_SIGN.intersection(self.kinds):
            return self
        limited = replace(self, signs=signs)
        if self.focus.entries and not limited.focus.entries:
            return self
        return limited

    def check(self) -> None:
        """Refuse what is wrong on its face, before any search."""
        kinds = [kind_named(name) for name in self.kinds]
        if not kinds:
            raise InputError(_("Choose at least one kind of puzzle."))
        if not 1 <= self.count <= MAX_ITEMS:
            raise InputError(_("A set may have from 1 to {limit} puzzles.", limit=MAX_ITEMS))
        if self.level not in LEVELS:
            raise InputError(_("The level must be from 1 to 5."))
        if self.theme in THEMES and not any(kind.tactic for kind in kinds):
            raise InputError(_("A theme belongs to tactics. Choose a landing, a defence or a mate as well."))
        if self.fact_keys:
            for kind in kinds:
                check_takes_topics(kind)
        elif "recall" in self.kinds and (self.pairs or self.operations):
            raise InputError(_("Star Hops goes by topics, and not by digit pairs. Tick a topic."))
        # This refuses pairs that none of the operations suits.
        entries_matching(self.operations, self.pairs)

    def loosened(self) -> Iterator[tuple[Phrase, "Recipe"]]:
        """Yield the recipe without each of its conditions in turn, with the words that suggest it."""
        if self.pairs:
            yield _("add digit pairs, or leave that field empty"), replace(self, pairs=())
        if self.operations:
            yield _("tick more operations, or none"), replace(self, operations=())
        if self.signs != ALL_SIGNS:
            yield _("allow every sign"), replace(self, signs=ALL_SIGNS)
        if self.theme:
            yield _("choose any theme"), replace(self, theme=None)
        if not self.powers:
            yield _("allow powers, under “Signs that count”"), replace(self, powers=True)
        if self.level != _MIDDLE_LEVEL:
            yield _("choose level 3"), replace(self, level=_MIDDLE_LEVEL)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Recipe":
        """Rebuild a recipe from what `asdict` gave, after a trip through JSON."""
        # A job that was queued by an earlier version calls them facts.
        entries = tuple(TableEntry(*entry) for entry in stored.pop("facts", ()) or stored.get("entries", ()))
        pairs = [(low, high) for low, high in stored["pairs"]]
        return replace(cls(**stored), entries=entries, pairs=pairs, fact_keys=tuple(stored.get("fact_keys", ())))


def on_facts(keys: Sequence[str], signs: str | None = None, count: int = USUAL_SIZE_ON_FACTS) -> Recipe:
    """Return the recipe for a good mix of recall and board puzzles on some facts."""
    return Recipe(kinds=USUAL_MIX, level=1, count=count, fact_keys=tuple(keys), signs=signs or ALL_SIGNS, powers=False)


def size_to_cover(keys: Sequence[str]) -> int:
    """Return how long a set must be to ask each of some facts, within reason."""
    return max(USUAL_SIZE_ON_FACTS, min(_LONGEST_USUAL_SIZE, sum(not is_trivial(key) for key in keys)))


def to_practise(keys: Sequence[str]) -> Recipe:
    """Return the recipe for practice on some weak facts. Too few are joined by others of their topic."""
    wanted = dict.fromkeys(keys)
    for key in keys:
        if len(wanted) < _FEWEST_FACTS:
            beside = [other for other in topic_of(key).followed() if not is_trivial(other)]
            beside.sort(key=lambda other: abs(example_of(other).difficulty - example_of(key).difficulty))
            wanted |= dict.fromkeys(beside[: 1 + _FEWEST_FACTS - len(wanted)])
    # The weak ones come twice as often as their neighbours.
    with_repeats = [*keys, *wanted]
    return on_facts(with_repeats, count=min(USUAL_SIZE_ON_FACTS, max(_USUAL_SIZE, len(with_repeats))))


def warm_up(puzzles: Sequence[Puzzle], entries: Iterable[TableEntry]) -> Recipe:
    """Return the recipe for a few easier puzzles like these."""
    if all(puzzle.facts for puzzle in puzzles) and puzzles:
        facts = sorted({puzzle.facts[0] for puzzle in puzzles}, key=lambda fact: fact.difficulty)
        keys = dict.fromkeys(followed_as(fact) or fact.key for fact in facts[:_WARM_UP_SIZE])
        return on_facts(list(keys), count=_WARM_UP_SIZE)
    easiest = min((puzzle.level for puzzle in puzzles), default=1)
    signs_used = "".join(puzzle.position.board.signs for puzzle in puzzles)
    return Recipe(
        kinds=[puzzle.kind for puzzle in puzzles],
        level=max(1, easiest - 1),
        count=_WARM_UP_SIZE,
        entries=tuple(dict.fromkeys(entries)),
        powers=any(puzzle.needs_power for puzzle in puzzles),
        signs=read_signs(signs_used or ALL_SIGNS),
    )


def entries_matching(operations: Sequence[str] = (), pairs: Sequence[tuple[int, int]] = ()) -> tuple[TableEntry, ...]:
    """Return the entries whose simplest sum uses one of the operations, on one of the pairs.

    An empty list is no condition. With both empty no entries are returned, and a recipe without entries drills any.
    """
    if not operations and not pairs:
        return ()
    matching = tuple(entry for entry in all_entries() if _matches(entry, operations, pairs))
    if not matching:
        raise InputError(_("None of these digit pairs needs these operations. Choose more of either."))
    return matching


def _matches(entry: TableEntry, operations: Sequence[str], pairs: Sequence[tuple[int, int]]) -> bool:
    if not entry.simplest:
        return False
    if operations and entry.simplest.operation not in operations:
        return False
    return not pairs or (entry.low, entry.high) in pairs


def read_digit_pairs(typed: str) -> list[tuple[int, int]]:
    """Read a typed list of digit pairs. `2 3, 7 8`, `23 78` and `2+3; 7-8` are all the same two."""
    text = plain(typed)
    if not text.strip():
        return []
    digits = [int(digit) for digit in re.findall("[0-9]", text)]
    if not digits or len(digits) % 2:
        raise InputError(_("“{text}” is not a list of digit pairs. Write them like 2 3, 7 8.", text=excerpt(typed)))
    pairs = zip(digits[::2], digits[1::2], strict=True)
    return [(min(pair), max(pair)) for pair in pairs]


def around(entries: tuple[TableEntry, ...]) -> Recipe:
    """Return the recipe for a set on some entries.

    Too few to fill a set are joined by their pairs' other entries, so that the answers vary.
    """
    on_same_pairs = entries_matching(pairs=[(entry.low, entry.high) for entry in entries])
    others = [entry for entry in on_same_pairs if entry not in entries and not entry.needs_power]
    lacking = max(0, _FEWEST_ENTRIES - len(entries))
    wanted = (*entries, *others[:lacking])
    return Recipe(["justify"], level=2, count=min(_USUAL_SIZE, 2 * len(wanted)), entries=wanted)


def ready_made(lesson: str) -> Recipe:
    """Return the recipe for the set that follows a lesson."""
    subtractions = entries_matching([Operation.SUBTRACT])
    borrowing = tuple(entry for entry in subtractions if entry.simplest and entry.simplest.left > 9)
    recipes = {
        "squares": Recipe(["point"], level=2),
        "adding": Recipe(["justify"], level=1, entries=entries_matching([Operation.ADD])),
        "last-digits": Recipe(["justify"], level=1, entries=entries_matching([Operation.ADD, Operation.MULTIPLY])),
        "borrowing": Recipe(["justify"], level=1, entries=borrowing),
        "division": Recipe(["justify"], level=2, entries=entries_matching([Operation.DIVIDE])),
        "powers": Recipe(["justify"], level=2, entries=entries_matching([Operation.POWER])),
        "common-squares": Recipe(["common-squares", "why-not"], level=1, count=6),
        "blockers": Recipe(["why-not", "find-moves"], level=3, count=6),
        "one-line": Recipe(["common-squares", "find-moves"], level=2, count=6, theme="shared-line"),
        "home-row": Recipe(["why-not"], level=4, count=6, theme="home-row"),
        "check-and-mate": Recipe(["land", "defend", "mate-1"], level=1, count=6),
    }
    if lesson not in recipes:
        raise InputError(_("There is no such lesson."))
    return replace(recipes[lesson], powers=lesson == "powers")
