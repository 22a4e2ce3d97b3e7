"""Building a set of puzzles from a teacher's choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from trainer.engine.table import Fact, Operation, all_facts
from trainer.puzzles.kind import Kind, NoPuzzle
from trainer.puzzles.kinds import KINDS, kind_named, kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import MAX_ITEMS, Item
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import plain

_VARIANT_TRIES = 12
_FEWEST_FACTS = 4
# In log-odds: about three points of success rate.
_CLOSE_ENOUGH = 0.15


@dataclass(frozen=True)
class Recipe:
    kinds: Sequence[str]
    level: int
    count: int = 8
    facts: tuple[Fact, ...] = ()
    theme: str | None = None
    powers: bool = True


def facts_matching(operations: Sequence[str] = (), pairs: Sequence[tuple[int, int]] = ()) -> tuple[Fact, ...]:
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


def around(facts: tuple[Fact, ...]) -> Recipe:
    """A set on some facts. Too few to fill one are joined by their pairs' other facts, so that answers vary."""
    others = [f for f in facts_matching(pairs=[fact[:2] for fact in facts]) if f not in facts and not f.needs_power]
    wanted = (*facts, *others)[: max(len(facts), _FEWEST_FACTS)]
    return Recipe(["justify"], 2, min(8, 2 * len(wanted)), wanted)


def ready_made(lesson: str) -> Recipe:
    """The set that follows a lesson."""
    borrowing = tuple(f for f in facts_matching([Operation.SUBTRACT]) if f.simplest and f.simplest.left > 9)
    recipes = {
        "squares": Recipe(["point"], 2),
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


def build(
    recipe: Recipe, rng: Random, packs: PuzzlePacks, taken: Sequence[Puzzle] = ()
) -> list[tuple[Puzzle, Focus | None]]:
    """The set's puzzles from easy to hard, none in a position of `taken`, each with the focus that made it."""
    kinds = [kind_named(name) for name in dict.fromkeys(recipe.kinds)]
    if not kinds:
        raise InputError(_("Choose at least one kind of puzzle."))
    if not 1 <= recipe.count <= MAX_ITEMS:
        raise InputError(_("A set may have from 1 to {limit} puzzles.", limit=MAX_ITEMS))
    if recipe.level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    if recipe.theme in THEMES and not any(kind.tactic for kind in kinds):
        raise InputError(_("A theme belongs to tactics. Choose a landing, a defence or a mate as well."))
    seen, made, facts = {str(puzzle.position) for puzzle in taken}, [], list(recipe.facts)
    for kind in islice(cycle(kinds), recipe.count):
        focus = Focus(recipe.facts, recipe.theme, recipe.powers)
        try:
            puzzle = _unseen(kind, rng, packs, recipe.level, replace(focus, facts=tuple(facts)), seen)
        except NoPuzzle:
            puzzle = _unseen(kind, rng, packs, recipe.level, focus, seen)
        # Every chosen fact gets its turn before any comes twice.
        facts = [fact for fact in facts if fact not in kind.facts(puzzle)] or list(recipe.facts)
        seen.add(str(puzzle.position))
        made.append((puzzle, focus))
    return [*sorted(made, key=lambda pair: kind_of(pair[0]).difficulty(pair[0]))]


def _unseen(kind: Kind, rng: Random, packs: PuzzlePacks, level: int, focus: Focus, seen: set[str]) -> Puzzle:
    """A pack can run short at one level. The nearest then stands in, so that a set holds no tactic twice."""
    for near in sorted(LEVELS, key=lambda other: abs(other - level)):
        puzzle = fresh(kind, rng, packs, near, focus, seen)
        if not kind.tactic or str(puzzle.position) not in seen:
            return puzzle
    raise NoPuzzle(_("Too few different puzzles fit these choices. Ask for fewer, or drop a condition."))


def variant(item: Item, rng: Random, packs: PuzzlePacks) -> Puzzle:
    """Another puzzle like an item's, as near to it in difficulty as a few tries find. A teacher's own has none."""
    model, kind = item.puzzle, KINDS[item.puzzle.kind]
    if item.focus is None:
        return model
    packs, found = replace(packs, board=model.position.board), []
    focus = replace(item.focus, powers=item.focus.powers and model.needs_power)

    def gap(puzzle: Puzzle) -> float:
        return abs(kind.difficulty(puzzle) - kind.difficulty(model))

    for _try in range(_VARIANT_TRIES):
        try:
            found.append(fresh(kind, rng, packs, model.level, focus, {str(model.position)}))
        except NoPuzzle:
            break
        if gap(found[-1]) <= _CLOSE_ENOUGH:
            break
    return min(found, key=gap, default=model)
