"""The path, read from `puzzles/path.toml`: its worlds, and the puzzle that each step's recipe makes."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count, islice
from random import Random
from typing import Any

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.arithmetic.topics import covering, followed_in, is_trivial, topics
from trainer.engine.board import Board
from trainer.engine.position import Position, Side
from trainer.learning.ideas import entries_of_idea
from trainer.paths import PUZZLES
from trainer.puzzles.kind import NOTHING_FITS, NoPuzzle
from trainer.puzzles.kinds import ALL_KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import time_limit, tries
from trainer.puzzles.puzzle import Focus, Puzzle

# The kind of a step that is a whole game against the world's character.
GAME = "game"
# And of one that is a round on some topics' facts.
ROUND = "round"
_SUMS_IN_A_TEST = 8
_SUMS_AFTER_PUZZLES = 4
_FULL_SIDE = 10
_TRIES = 300
_SECONDS_ON_OWN_BOARD = 5


@dataclass(frozen=True)
class PathStep:
    """One step of the path, as a recipe for its puzzle. `number` is its address, and `place` counts along the path."""

    number: int
    place: int
    world: str
    seed: int
    signs: str
    kind: str = ROUND
    topics: tuple[str, ...] = ()
    # Which of so many parts of the topics' facts it has, easiest first.
    part: tuple[int, int] = (1, 1)
    size: int = 1
    idea: str | None = None
    theme: str | None = None
    say: str | None = None
    # Shown in place of the last hint.
    hint: str | None = None
    # Finishing that lesson counts for this step, and the other way round.
    lesson: str | None = None
    # Whether the world's test has a puzzle like this one.
    test: bool = False

    @property
    def key(self) -> str:
        """The name under which work on this step is stored."""
        return f"{self.world}/{self.seed}"

    def is_within(self, signs: str) -> bool:
        """Whether it needs no other signs than these."""
        if self.topics:
            return all(topics()[key].sign in signs for key in self.topics)
        return set(self.signs) <= set(signs)

    def fact_keys(self, tables_to: int = LARGEST_TABLE) -> list[str]:
        """List the facts of a round. Trivial ones are left to Star Hops."""
        keys = [key for key in followed_in((topics()[key] for key in self.topics), tables_to) if not is_trivial(key)]
        number, parts = self.part
        return keys[(number - 1) * len(keys) // parts : number * len(keys) // parts]

    def game_start(self, board: Board) -> Position:
        """The opening position of a step that is a game. The character, who is red, has fewer rings until the last."""
        red_rings = self.size
        if self.size != _FULL_SIDE:
            red_rings -= 2
        middle_first = sorted(range(10), key=lambda column: abs(column - 4.5))
        blue = [board.names[column] for column in middle_first[: self.size]]
        red = [board.names[90 + column] for column in middle_first[:red_rings]]
        return Position.of(blue, red, Side.BLUE, board.limited_to(self.signs))


@dataclass(frozen=True)
class World:
    """A stretch of the path, with its own character and signs."""

    slug: str
    title: str
    about: str
    character: str
    signs: str
    steps: tuple[PathStep, ...]
    # Whether squares are called by their names here.
    names: bool = False
    # The topics that its test asks, if not those of its steps.
    sums: tuple[str, ...] = ()
    # A learner who is placed past this topic is placed past this world.
    skipped_with: str | None = None

    @property
    def test_steps(self) -> list[PathStep]:
        """The steps that the world's test has a puzzle like."""
        return [step for step in self.steps if step.test]

    @property
    def test_keys(self) -> list[str]:
        """The names under which the puzzles of its test are stored: those on the board, and then sums to recall."""
        sum_count = _SUMS_IN_A_TEST
        if self.test_steps:
            sum_count = _SUMS_AFTER_PUZZLES
        return [f"{self.slug}/exam/{number}" for number in range(1, len(self.test_steps) + sum_count + 1)]

    def test_sum(self, test_round: int, number: int, tables_to: int) -> Fact:
        """Choose a sum for its test, from the harder half of each topic."""
        keys: list[str] = []
        for key in self.sums or dict.fromkeys(key for step in self.steps for key in step.topics):
            if topics()[key].fits_tables(tables_to):
                followed = topics()[key].followed(tables_to)
                keys += followed[len(followed) // 2 :]
        return next(islice(covering(dict.fromkeys(keys), Random(f"{self.slug}/{test_round}")), number, None))


@cache
def worlds() -> dict[str, World]:
    """Every world by its slug, in the order of the path."""
    text = (PUZZLES / "path.toml").read_text(encoding="utf-8")
    places = count(1)
    by_slug = {}
    for table in tomllib.loads(text)["world"]:
        defaults = {"world": table["slug"], "signs": table["signs"]}
        steps = [PathStep(place=next(places), **_frozen(defaults | recipe)) for recipe in table["steps"]]
        by_slug[table["slug"]] = World(**_frozen(table | {"steps": steps}))
    return by_slug


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    """Turn a table's lists into tuples, so that what is built from it can be a cache's key."""
    return table | {name: tuple(value) for name, value in table.items() if isinstance(value, list)}


@cache
def path_steps() -> tuple[PathStep, ...]:
    """Every step of every world, in order."""
    steps: list[PathStep] = []
    for world in worlds().values():
        steps += world.steps
    return tuple(steps)


@lru_cache(maxsize=512)
def step_puzzle(step: PathStep, packs: PuzzlePacks, seed: str) -> Puzzle:
    """Make a step's puzzle on the learner's own board, or on the standard one if that fails or takes too long."""
    if packs.board != Board.standard():
        try:
            with time_limit(_SECONDS_ON_OWN_BOARD):
                return _follow_recipe(step, packs, seed)
        except NoPuzzle:
            packs = replace(packs, board=Board.standard())
    return _follow_recipe(step, packs, seed)


def _follow_recipe(step: PathStep, packs: PuzzlePacks, seed: str) -> Puzzle:
    focus = Focus(theme=step.theme)
    if step.idea:
        focus = replace(focus, entries=entries_of_idea(step.idea, step.signs))
    return puzzle_within(step.kind, Random(seed), packs.limited_to(step.signs), step.size, focus)


def puzzle_within(kind_name: str, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
    """Make a puzzle with blue to move. If the focus names entries of the table, it needs no others."""
    kind = ALL_KINDS[kind_name]
    # Sums with 0 show too little, so they are allowed only where there are no others.
    allowed = {entry for entry in focus.entries if entry.low != 0}
    if not allowed:
        allowed = set(focus.entries)
    for _try in tries(_TRIES):
        puzzle = kind.generate(rng, packs, level, focus)
        if puzzle.position.turn is not Side.BLUE:
            continue
        if not allowed or allowed.issuperset(kind.entries(puzzle)):
            return puzzle
    raise NoPuzzle(NOTHING_FITS)


def step_for_lesson(slug: str) -> PathStep:
    """Return the first step that teaches what a lesson does."""
    return next(step for step in path_steps() if step.lesson == slug)


def character_at(step_key: str | None) -> str | None:
    """The character of the world that a step is in, or None if no step has that key."""
    for step in path_steps():
        if step.key == step_key:
            return worlds()[step.world].character
    return None
