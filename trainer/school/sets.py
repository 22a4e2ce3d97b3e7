"""Building a set of puzzles from a recipe, and a pupil's own variant of one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from trainer.puzzles.kind import Kind, NoPuzzle, NotMined
from trainer.puzzles.kinds import kind_named, kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import time_limit
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.school.assignment import Item
from trainer.school.recipes import Recipe
from trainer.text.translation import Phrase, _

_VARIANT_TRIES = 12
# In log-odds: about three points of success rate.
_CLOSE_ENOUGH = 0.15
_REPEAT_PENALTY = 2
# These bite only on a board with no packs, where a tactic has to be found in self-play.
_SECONDS_A_PUZZLE = 2.0
_SECONDS_A_GUESS = 0.4
_SECONDS_A_VARIANT = 0.3


def build(recipe: Recipe, rng: Random, packs: PuzzlePacks, taken: Sequence[Puzzle] = ()) -> Iterator[Puzzle]:
    """The set's puzzles one by one, none in a position of `taken`. A refusal says which choice to loosen."""
    recipe.check()
    packs = packs.limited_to(recipe.signs)
    kinds = [kind_named(name) for name in dict.fromkeys(recipe.kinds)]
    focus, seen = recipe.focus, {str(puzzle.position) for puzzle in taken}
    # Every chosen fact gets its turn before any comes twice.
    waiting = focus.facts
    for made, kind in enumerate(islice(cycle(kinds), recipe.count)):
        puzzle = _unseen(kind, rng, packs, recipe.level, replace(focus, facts=waiting), seen, _SECONDS_A_PUZZLE)
        if puzzle is None and waiting != focus.facts:
            puzzle = _unseen(kind, rng, packs, recipe.level, focus, seen, _SECONDS_A_PUZZLE)
        if puzzle is None:
            raise NoPuzzle(_what_to_loosen(recipe, kind, made, rng, packs, seen))
        waiting = tuple(fact for fact in waiting if fact not in kind.facts(puzzle)) or focus.facts
        seen.add(str(puzzle.position))
        yield puzzle


def easiest_first(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: kind_of(puzzle).difficulty(puzzle))


def _unseen(
    kind: Kind, rng: Random, packs: PuzzlePacks, level: int, focus: Focus, seen: set[str], seconds: float
) -> Puzzle | None:
    try:
        with time_limit(seconds):
            return fresh(kind, rng, packs, level, replace(focus, avoid=frozenset(seen)), seen)
    except NotMined:
        raise
    except NoPuzzle:
        return None


def _what_to_loosen(recipe: Recipe, kind: Kind, made: int, rng: Random, packs: PuzzlePacks, seen: set[str]) -> Phrase:
    cause = _("No “{kind}” puzzle fits these choices.", kind=kind.title)
    if made:
        cause = _(
            "Too few different “{kind}” puzzles fit these choices. Ask for {n} or fewer.", kind=kind.title, n=made
        )
    for advice, looser in recipe.loosened():
        if _unseen(kind, rng, packs.limited_to(looser.signs), looser.level, looser.focus, seen, _SECONDS_A_GUESS):
            return _("{cause} To get more, {advice}.", cause=cause, advice=advice)
    return _("{cause} To get more, {advice}.", cause=cause, advice=_("choose another kind, or drop several conditions"))


def replacement(item: Item, rng: Random, packs: PuzzlePacks, seen: set[str]) -> Puzzle:
    """Another puzzle made to an item's recipe."""
    focus = item.focus or Focus(powers=item.puzzle.needs_power)
    packs = packs.limited_to(item.puzzle.position.board.signs)
    puzzle = _unseen(kind_of(item.puzzle), rng, packs, item.puzzle.level, focus, seen, _SECONDS_A_PUZZLE)
    if puzzle is None:
        raise NoPuzzle(_("There is no other puzzle like this one. Remove it, and add one with fewer conditions."))
    return puzzle


def variant(
    item: Item, rng: Random, packs: PuzzlePacks, had: Sequence[Puzzle] = (), others: Sequence[Puzzle] = ()
) -> Puzzle:
    """Another puzzle like an item's, as near to it in difficulty as a few tries find. A teacher's own has none.

    It repeats none that the pupil has `had` in this set, nor any of `others`. It drills the facts they have had least.
    """
    model, kind = item.puzzle, kind_of(item.puzzle)
    if item.focus is None:
        return model
    packs = replace(packs, board=model.position.board)
    seen = {puzzle.position_text for puzzle in (model, *had, *others)}
    drilled = Counter(fact for puzzle in had for fact in kind_of(puzzle).facts(puzzle))
    facts = [fact for fact in item.focus.facts if item.focus.powers or not fact.needs_power]
    focus = replace(item.focus, powers=item.focus.powers and model.needs_power, avoid=frozenset(seen))
    wanted = kind.difficulty(model)

    def unfitness(puzzle: Puzzle) -> float:
        repeats_a_sum = not facts and kind.name == "justify" and drilled[kind.facts(puzzle)[0]]
        return abs(kind.difficulty(puzzle) - wanted) + _REPEAT_PENALTY * bool(repeats_a_sum)

    found: list[Puzzle] = []
    with time_limit(_SECONDS_A_VARIANT):
        for times in sorted({drilled[fact] for fact in facts}) or [0]:
            least_drilled = replace(focus, facts=tuple(fact for fact in facts if drilled[fact] == times))
            with suppress(NoPuzzle):
                while len(found) < _VARIANT_TRIES and not (found and unfitness(found[-1]) <= _CLOSE_ENOUGH):
                    found.append(fresh(kind, rng, packs, model.level, least_drilled, seen))
            if found:
                break
    return min((puzzle for puzzle in found if puzzle.position_text not in seen), key=unfitness, default=model)
