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


@dataclass(frozen=True)
class Recipe:
    """The sums to drill are `facts`, or else whichever match the `operations` and `pairs`."""

    kinds: Sequence[str]
    level: int
    count: int = 8
    facts: tuple[TableEntry, ...] = ()
    theme: str | None = None
    powers: bool = True
    operations: Sequence[str] = ()
    pairs: Sequence[tuple[int, int]] = ()
    # Only these count, for both sides.
    signs: str = ALL_SIGNS

    @property
    def focus(self) -> Focus:
        facts = self.facts or facts_matching(self.operations, self.pairs)
        known = (fact for fact in facts if fact.simplest_with(self.signs) and (self.powers or not fact.needs_power))
        return Focus(tuple(known), self.theme, self.powers)

    def within(self, signs: str | None) -> "Recipe":
        """Kept to the signs that a class knows, unless it is about others or its puzzles need them all."""
        if not signs or self.signs != ALL_SIGNS or {"mate-2", "mate-3"} & set(self.kinds):
            return self
        limited = replace(self, signs=signs)
        return limited if limited.focus.facts or not self.focus.facts else self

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
        facts_matching(self.operations, self.pairs)

    def loosened(self) -> Iterator[tuple[Phrase, "Recipe"]]:
        """The recipe without each of its conditions in turn, with the words that suggest it."""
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
        if self.level != 3:
            yield _("choose level 3"), replace(self, level=3)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Recipe":
        """From `asdict` after a trip through JSON."""
        facts = tuple(TableEntry(*fact) for fact in stored["facts"])
        return replace(cls(**stored), facts=facts, pairs=[(low, high) for low, high in stored["pairs"]])


def warm_up(puzzles: Sequence[Puzzle], facts: Iterable[TableEntry]) -> Recipe:
    """A few easier puzzles like these."""
    easiest = min((puzzle.level for puzzle in puzzles), default=1)
    powers = any(puzzle.needs_power for puzzle in puzzles)
    signs = read_signs("".join(puzzle.position.board.signs for puzzle in puzzles) or ALL_SIGNS)
    return Recipe(
        [puzzle.kind for puzzle in puzzles],
        max(1, easiest - 1),
        _WARM_UP_SIZE,
        tuple(dict.fromkeys(facts)),
        powers=powers,
        signs=signs,
    )


def facts_matching(operations: Sequence[str] = (), pairs: Sequence[tuple[int, int]] = ()) -> tuple[TableEntry, ...]:
    """The facts whose simplest sum uses one of the operations, on one of the pairs. With neither, no condition."""
    if not operations and not pairs:
        return ()
    found = tuple(
        fact
        for fact in all_facts()
        if fact.simplest
        and (not operations or fact.simplest.operation in operations)
        and (not pairs or (fact.low, fact.high) in pairs)
    )
    if not found:
        raise InputError(_("None of these digit pairs needs these operations. Choose more of either."))
    return found


def read_digit_pairs(typed: str) -> list[tuple[int, int]]:
    """`2 3, 7 8`, `23 78` and `2+3; 7-8` are all the same two pairs."""
    text = plain(typed)
    digits = [int(digit) for digit in re.findall("[0-9]", text)]
    if len(digits) % 2 or (text.strip() and not digits):
        raise InputError(_("“{text}” is not a list of digit pairs. Write them like 2 3, 7 8.", text=excerpt(typed)))
    return [(min(pair), max(pair)) for pair in zip(digits[::2], digits[1::2], strict=True)]


def around(facts: tuple[TableEntry, ...]) -> Recipe:
    """A set on some facts. Too few to fill one are joined by their pairs' other facts, so that answers vary."""
    others = [f for f in facts_matching(pairs=[fact[:2] for fact in facts]) if f not in facts and not f.needs_power]
    wanted = (*facts, *others)[: max(len(facts), _FEWEST_FACTS)]
    return Recipe(["justify"], 2, min(8, 2 * len(wanted)), wanted)


def ready_made(lesson: str) -> Recipe:
    """The set that follows a lesson."""
    borrowing = tuple(f for f in facts_matching([Operation.SUBTRACT]) if f.simplest and f.simplest.left > 9)
    recipes = {
        "squares": Recipe(["point"], 2),
        "adding": Recipe(["justify"], 1, facts=facts_matching([Operation.ADD])),
        "last-digits": Recipe(["justify"], 1, facts=facts_matching([Operation.ADD, Operation.MULTIPLY])),
        "borrowing": Recipe(["justify"], 1, facts=borrowing),
        "division": Recipe(["justify"], 2, facts=facts_matching([Operation.DIVIDE])),
        "powers": Recipe(["justify"], 2, facts=facts_matching([Operation.POWER])),
        "common-squares": Recipe(["common-squares", "why-not"], 1, 6),
        "blockers": Recipe(["why-not", "find-moves"], 3, 6),
        "one-line": Recipe(["common-squares", "find-moves"], 2, 6, theme="shared-line"),
        "home-row": Recipe(["why-not"], 4, 6, theme="home-row"),
        "check-and-mate": Recipe(["land", "defend", "mate-1"], 1, 6),
    }
    if lesson not in recipes:
        raise InputError(_("There is no such lesson."))
    return replace(recipes[lesson], powers=lesson == "powers")
