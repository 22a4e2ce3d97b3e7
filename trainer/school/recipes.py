"""What a set should hold: a teacher's choices, and the ready-made ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from trainer.engine.table import ALL_SIGNS, Operation, TableEntry, all_facts, read_signs
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import MAX_ITEMS
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

_FEWEST_FACTS = 4
_WARM_UP_SIZE = 5
_USUAL_SIZE = 8
_MIDDLE_LEVEL = 3
_KINDS_THAT_NEED_EVERY_SIGN = frozenset({"mate-2", "mate-3"})


@dataclass(frozen=True)
class Recipe:
    """What a set should hold. The sums to drill are `facts`, or else whichever match the `operations` and `pairs`."""

    kinds: Sequence[str]
    level: int
    count: int = _USUAL_SIZE
    facts: tuple[TableEntry, ...] = ()
    theme: str | None = None
    powers: bool = True
    operations: Sequence[str] = ()
    pairs: Sequence[tuple[int, int]] = ()
    # Only these count, for both sides.
    signs: str = ALL_SIGNS

    @property
    def focus(self) -> Focus:
        """What the puzzles are generated for. Facts that need a sign or a power that is not allowed are left out."""
        facts = self.facts or facts_matching(self.operations, self.pairs)
        allowed = [fact for fact in facts if fact.simplest_with(self.signs)]
        if not self.powers:
            allowed = [fact for fact in allowed if not fact.needs_power]
        return Focus(facts=tuple(allowed), theme=self.theme, powers=self.powers)

    def within(self, signs: str | None) -> "Recipe":
        """Keep the recipe to the signs that a class knows, unless it is about others or its puzzles need them all."""
        if not signs or self.signs != ALL_SIGNS:
            return self
        if _KINDS_THAT_NEED_EVERY_SIGN.intersection(self.kinds):
            return self
        limited = replace(self, signs=signs)
        if self.focus.facts and not limited.focus.facts:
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
        # This refuses pairs that none of the operations suits.
        facts_matching(self.operations, self.pairs)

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
            yield _("tick “The class knows powers”"), replace(self, powers=True)
        if self.level != _MIDDLE_LEVEL:
            yield _("choose level 3"), replace(self, level=_MIDDLE_LEVEL)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Recipe":
        """Rebuild a recipe from what `asdict` gave, after a trip through JSON."""
        facts = tuple(TableEntry(*fact) for fact in stored["facts"])
        pairs = [(low, high) for low, high in stored["pairs"]]
        return replace(cls(**stored), facts=facts, pairs=pairs)


def warm_up(puzzles: Sequence[Puzzle], facts: Iterable[TableEntry]) -> Recipe:
    """Return the recipe for a few easier puzzles like these."""
    easiest = min((puzzle.level for puzzle in puzzles), default=1)
    signs_used = "".join(puzzle.position.board.signs for puzzle in puzzles)
    return Recipe(
        kinds=[puzzle.kind for puzzle in puzzles],
        level=max(1, easiest - 1),
        count=_WARM_UP_SIZE,
        facts=tuple(dict.fromkeys(facts)),
        powers=any(puzzle.needs_power for puzzle in puzzles),
        signs=read_signs(signs_used or ALL_SIGNS),
    )


def facts_matching(operations: Sequence[str] = (), pairs: Sequence[tuple[int, int]] = ()) -> tuple[TableEntry, ...]:
    """Return the facts whose simplest sum uses one of the operations, on one of the pairs.

    An empty list is no condition. With both empty no facts are returned, and a recipe without facts drills any.
    """
    if not operations and not pairs:
        return ()
    matching = tuple(fact for fact in all_facts() if _matches(fact, operations, pairs))
    if not matching:
        raise InputError(_("None of these digit pairs needs these operations. Choose more of either."))
    return matching


def _matches(fact: TableEntry, operations: Sequence[str], pairs: Sequence[tuple[int, int]]) -> bool:
    if not fact.simplest:
        return False
    if operations and fact.simplest.operation not in operations:
        return False
    return not pairs or (fact.low, fact.high) in pairs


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


def around(facts: tuple[TableEntry, ...]) -> Recipe:
    """Return the recipe for a set on some facts.

    Too few to fill a set are joined by their pairs' other facts, so that the answers vary.
    """
    on_same_pairs = facts_matching(pairs=[(fact.low, fact.high) for fact in facts])
    others = [fact for fact in on_same_pairs if fact not in facts and not fact.needs_power]
    lacking = max(0, _FEWEST_FACTS - len(facts))
    wanted = (*facts, *others[:lacking])
    return Recipe(["justify"], level=2, count=min(_USUAL_SIZE, 2 * len(wanted)), facts=wanted)


def ready_made(lesson: str) -> Recipe:
    """Return the recipe for the set that follows a lesson."""
    subtractions = facts_matching([Operation.SUBTRACT])
    borrowing = tuple(fact for fact in subtractions if fact.simplest and fact.simplest.left > 9)
    recipes = {
        "squares": Recipe(["point"], level=2),
        "adding": Recipe(["justify"], level=1, facts=facts_matching([Operation.ADD])),
        "last-digits": Recipe(["justify"], level=1, facts=facts_matching([Operation.ADD, Operation.MULTIPLY])),
        "borrowing": Recipe(["justify"], level=1, facts=borrowing),
        "division": Recipe(["justify"], level=2, facts=facts_matching([Operation.DIVIDE])),
        "powers": Recipe(["justify"], level=2, facts=facts_matching([Operation.POWER])),
        "common-squares": Recipe(["common-squares", "why-not"], level=1, count=6),
        "blockers": Recipe(["why-not", "find-moves"], level=3, count=6),
        "one-line": Recipe(["common-squares", "find-moves"], level=2, count=6, theme="shared-line"),
        "home-row": Recipe(["why-not"], level=4, count=6, theme="home-row"),
        "check-and-mate": Recipe(["land", "defend", "mate-1"], level=1, count=6),
    }
    if lesson not in recipes:
        raise InputError(_("There is no such lesson."))
    return replace(recipes[lesson], powers=lesson == "powers")
