"""Building a set of puzzles from a recipe, and a pupil's own variant of one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from trainer.engine.table import TableEntry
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
    """Yield a set's puzzles one by one, none in a position of `taken`. A refusal says which choice to loosen."""
    recipe.check()
    packs = packs.limited_to(recipe.signs)
    kinds = [kind_named(name) for name in dict.fromkeys(recipe.kinds)]
    focus = recipe.focus
    seen = {str(puzzle.position) for puzzle in taken}
    # Every chosen fact gets its turn before any comes twice.
    waiting = focus.facts
    for made, kind in enumerate(islice(cycle(kinds), recipe.count)):
        puzzle = _unseen(kind, rng, packs, recipe.level, replace(focus, facts=waiting), seen, _SECONDS_A_PUZZLE)
        if puzzle is None and waiting != focus.facts:
            puzzle = _unseen(kind, rng, packs, recipe.level, focus, seen, _SECONDS_A_PUZZLE)
        if puzzle is None:
            advice = _what_to_loosen(recipe, kind, rng, packs, seen)
            raise NoPuzzle(_("{cause} To get more, {advice}.", cause=_shortage(kind, made), advice=advice))
        waiting = tuple(fact for fact in waiting if fact not in kind.facts(puzzle))
        if not waiting:
            waiting = focus.facts
        seen.add(str(puzzle.position))
        yield puzzle


def easiest_first(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Sort puzzles by the difficulty that their kinds guess for them."""
    return sorted(puzzles, key=lambda puzzle: kind_of(puzzle).difficulty(puzzle))


def replacement(item: Item, rng: Random, packs: PuzzlePacks, seen: set[str]) -> Puzzle:
    """Make another puzzle to an item's recipe, in none of the positions that have been `seen`."""
    focus = item.focus or Focus(powers=item.puzzle.needs_power)
    packs = packs.limited_to(item.puzzle.position.board.signs)
    puzzle = _unseen(kind_of(item.puzzle), rng, packs, item.puzzle.level, focus, seen, _SECONDS_A_PUZZLE)
    if puzzle is None:
        raise NoPuzzle(_("There is no other puzzle like this one. Remove it, and add one with fewer conditions."))
    return puzzle


def _unseen(
    kind: Kind, rng: Random, packs: PuzzlePacks, level: int, focus: Focus, seen: set[str], seconds: float
) -> Puzzle | None:
    """Make a puzzle in a new position, or return None if none is found in time."""
    try:
        with time_limit(seconds):
            return fresh(kind, rng, packs, level, replace(focus, avoid=frozenset(seen)), seen)
    except NotMined:
        raise
    except NoPuzzle:
        return None


def _shortage(kind: Kind, made: int) -> Phrase:
    if not made:
        return _("No “{kind}” puzzle fits these choices.", kind=kind.title)
    return _("Too few different “{kind}” puzzles fit these choices. Ask for {n} or fewer.", kind=kind.title, n=made)


def _what_to_loosen(recipe: Recipe, kind: Kind, rng: Random, packs: PuzzlePacks, seen: set[str]) -> Phrase:
    for advice, looser in recipe.loosened():
        if _unseen(kind, rng, packs.limited_to(looser.signs), looser.level, looser.focus, seen, _SECONDS_A_GUESS):
            return advice
    return _("choose another kind, or drop several conditions")


def variant(
    item: Item, rng: Random, packs: PuzzlePacks, had: Sequence[Puzzle] = (), others: Sequence[Puzzle] = ()
) -> Puzzle:
    """Make another puzzle like an item's, as near to it in difficulty as a few tries find.

    It repeats none that the pupil has `had` in this set, nor any of `others`, and drills the facts that they have
    had least. A teacher's own position has no variants, and is returned as it is.
    """
    if item.focus is None:
        return item.puzzle
    return _VariantSearch(item.puzzle, item.focus, had, others).best(rng, packs)


class _VariantSearch:
    """The search for one pupil's variant of a model puzzle."""

    def __init__(self, model: Puzzle, focus: Focus, had: Sequence[Puzzle], others: Sequence[Puzzle]) -> None:
        self._model = model
        self._kind = kind_of(model)
        self._difficulty = self._kind.difficulty(model)
        self._seen = {puzzle.position_text for puzzle in (model, *had, *others)}
        self._facts = [fact for fact in focus.facts if focus.powers or not fact.needs_power]
        self._focus = replace(focus, powers=focus.powers and model.needs_power, avoid=frozenset(self._seen))
        self._times_drilled = Counter[TableEntry]()
        for puzzle in had:
            self._times_drilled.update(kind_of(puzzle).facts(puzzle))

    def best(self, rng: Random, packs: PuzzlePacks) -> Puzzle:
        """Return the fittest candidate, or the model itself if there is no new one."""
        packs = replace(packs, board=self._model.position.board)
        candidates: list[Puzzle] = []
        with time_limit(_SECONDS_A_VARIANT):
            for facts in self._facts_least_drilled_first():
                candidates = self._candidates(rng, packs, replace(self._focus, facts=facts))
                if candidates:
                    break
        new = [puzzle for puzzle in candidates if puzzle.position_text not in self._seen]
        return min(new, key=self._unfitness, default=self._model)

    def _facts_least_drilled_first(self) -> list[tuple[TableEntry, ...]]:
        """Group the facts by how often the pupil has had them. With no facts, there is one empty group."""
        if not self._facts:
            return [()]
        by_times: dict[int, list[TableEntry]] = {}
        for fact in self._facts:
            by_times.setdefault(self._times_drilled[fact], []).append(fact)
        return [tuple(by_times[times]) for times in sorted(by_times)]

    def _candidates(self, rng: Random, packs: PuzzlePacks, focus: Focus) -> list[Puzzle]:
        candidates = []
        for _try in range(_VARIANT_TRIES):
            try:
                puzzle = fresh(self._kind, rng, packs, self._model.level, focus, self._seen)
            except NoPuzzle:
                break
            candidates.append(puzzle)
            if self._unfitness(puzzle) <= _CLOSE_ENOUGH:
                break
        return candidates

    def _unfitness(self, puzzle: Puzzle) -> float:
        unfitness = abs(self._kind.difficulty(puzzle) - self._difficulty)
        if self._repeats_a_sum(puzzle):
            unfitness += _REPEAT_PENALTY
        return unfitness

    def _repeats_a_sum(self, puzzle: Puzzle) -> bool:
        """Chosen facts are meant to come again. Without any, a one-sum puzzle should ask for a new sum."""
        if self._facts or self._kind.name != "justify":
            return False
        return self._times_drilled[self._kind.facts(puzzle)[0]] > 0
