"""Building a set of puzzles from a recipe, and a pupil's own variant of one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from random import Random

from trainer.arithmetic.patterns import followed_as
from trainer.arithmetic.topics import covering, is_trivial, sum_to_ask
from trainer.engine.table import TableEntry
from trainer.puzzles.kind import Kind, NoPuzzle, NotMined
from trainer.puzzles.kinds import kind_named, kind_of
from trainer.puzzles.kinds.recall import Recall
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.on_facts import puzzle_or_recall
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import time_limit
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.school.assignment import Item
from trainer.school.recipes import Recipe
from trainer.text.translation import Phrase, _

_RECALLED_BETWEEN_BOARDS = 3
_FACTS_AS_HARD = 4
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
    if focus.fact_keys:
        yield from _on_facts(recipe, kinds, rng, packs, taken)
        return
    seen = {str(puzzle.position) for puzzle in taken}
    # Every chosen entry gets its turn before any comes twice.
    waiting = focus.entries
    for made, kind in enumerate(islice(cycle(kinds), recipe.count)):
        puzzle = _unseen(kind, rng, packs, recipe.level, replace(focus, entries=waiting), seen, _SECONDS_A_PUZZLE)
        if puzzle is None and waiting != focus.entries:
            puzzle = _unseen(kind, rng, packs, recipe.level, focus, seen, _SECONDS_A_PUZZLE)
        if puzzle is None:
            advice = _what_to_loosen(recipe, kind, rng, packs, seen)
            raise NoPuzzle(_("{cause} To get more, {advice}.", cause=_shortage(kind, made), advice=advice))
        waiting = tuple(entry for entry in waiting if entry not in kind.entries(puzzle))
        if not waiting:
            waiting = focus.entries
        seen.add(str(puzzle.position))
        yield puzzle


def _on_facts(
    recipe: Recipe, kinds: list[Kind], rng: Random, packs: PuzzlePacks, taken: Sequence[Puzzle]
) -> Iterator[Puzzle]:
    """Go through the facts, beginning with those that the set does not have. In a mix, most puzzles are recall."""
    in_turn = []
    recall = [kind for kind in kinds if kind.name == Recall.name]
    for kind in kinds:
        if kind not in recall:
            in_turn += [*recall * _RECALLED_BETWEEN_BOARDS, kind]
    new_keys = [key for key in _least_had(recipe.fact_keys, taken) if taken and not is_trivial(key)]
    facts = chain(islice(covering(new_keys, rng), len(new_keys)), covering(recipe.fact_keys, rng))
    for kind, fact in islice(zip(cycle(in_turn or recall), facts, strict=False), recipe.count):
        with time_limit(_SECONDS_A_PUZZLE):
            puzzle = puzzle_or_recall(fact, kind, rng, packs, recipe.level, recipe.fact_keys)
        yield puzzle


def _least_had(keys: Sequence[str], had: Sequence[Puzzle]) -> list[str]:
    """Those facts that some puzzles are on least often. Trivial ones come only if there are no others."""
    times_had = Counter(followed_as(puzzle.facts[0]) for puzzle in had if puzzle.facts)
    keys = [key for key in keys if not is_trivial(key)] or keys
    fewest = min(times_had[key] for key in keys)
    return [key for key in keys if times_had[key] == fewest]


def _on_another_fact(item: Item, keys: Sequence[str], rng: Random, packs: PuzzlePacks, had: Sequence[Puzzle]) -> Puzzle:
    """Make a puzzle like an item's, on a fact that has come least, and of those on one about as hard."""
    model = item.puzzle
    facts = [sum_to_ask(key, rng) for key in _least_had(keys, had)]
    facts.sort(key=lambda fact: abs(fact.difficulty - model.facts[0].difficulty))
    packs = packs.limited_to(model.position.board.signs)
    with time_limit(_SECONDS_A_VARIANT):
        return puzzle_or_recall(rng.choice(facts[:_FACTS_AS_HARD]), kind_of(model), rng, packs, model.level, keys)


def easiest_first(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Sort puzzles by the difficulty that their kinds guess for them. A set on facts keeps its mix."""
    if all(puzzle.facts for puzzle in puzzles):
        return list(puzzles)
    return sorted(puzzles, key=lambda puzzle: kind_of(puzzle).difficulty(puzzle))


def replacement(item: Item, rng: Random, packs: PuzzlePacks, others: Sequence[Puzzle]) -> Puzzle:
    """Make another puzzle to an item's recipe, unlike the `others` in its set."""
    if item.focus and item.focus.fact_keys:
        return _on_another_fact(item, item.focus.fact_keys, rng, packs, others)
    seen = {puzzle.position_text for puzzle in others}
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

    It repeats none that the pupil has `had` in this set, nor any of `others`, and drills the entries that they have
    had least. A teacher's own position has no variants, and is returned as it is.
    """
    if item.focus is None:
        return item.puzzle
    if item.focus.fact_keys:
        return _on_another_fact(item, item.focus.fact_keys, rng, packs, had)
    return _VariantSearch(item.puzzle, item.focus, had, others).best(rng, packs)


class _VariantSearch:
    """The search for one pupil's variant of a model puzzle."""

    def __init__(self, model: Puzzle, focus: Focus, had: Sequence[Puzzle], others: Sequence[Puzzle]) -> None:
        self._model = model
        self._kind = kind_of(model)
        self._difficulty = self._kind.difficulty(model)
        self._seen = {puzzle.position_text for puzzle in (model, *had, *others)}
        self._entries = [entry for entry in focus.entries if focus.powers or not entry.needs_power]
        self._focus = replace(focus, powers=focus.powers and model.needs_power, avoid=frozenset(self._seen))
        self._times_drilled = Counter[TableEntry]()
        for puzzle in had:
            self._times_drilled.update(kind_of(puzzle).entries(puzzle))

    def best(self, rng: Random, packs: PuzzlePacks) -> Puzzle:
        """Return the fittest candidate, or the model itself if there is no new one."""
        packs = replace(packs, board=self._model.position.board)
        candidates: list[Puzzle] = []
        with time_limit(_SECONDS_A_VARIANT):
            for entries in self._entries_least_drilled_first():
                candidates = self._candidates(rng, packs, replace(self._focus, entries=entries))
                if candidates:
                    break
        new = [puzzle for puzzle in candidates if puzzle.position_text not in self._seen]
        return min(new, key=self._unfitness, default=self._model)

    def _entries_least_drilled_first(self) -> list[tuple[TableEntry, ...]]:
        """Group the entries by how often the pupil has had them. With no entries, there is one empty group."""
        if not self._entries:
            return [()]
        by_times: dict[int, list[TableEntry]] = {}
        for entry in self._entries:
            by_times.setdefault(self._times_drilled[entry], []).append(entry)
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
        """Chosen entries are meant to come again. Without any, a one-sum puzzle should ask for a new sum."""
        if self._entries or self._kind.name != "justify":
            return False
        return self._times_drilled[self._kind.entries(puzzle)[0]] > 0
