"""The path, read from `puzzles/path.toml`: its worlds, and the puzzle that each step's recipe makes."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count
from random import Random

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
_FULL_SIDE = 10
_TRIES = 300
_SECONDS_ON_OWN_BOARD = 5


@dataclass(frozen=True)
class PathStep:
    """One step of the path, as a recipe for its puzzle. `number` counts along the whole path, from 1."""

    number: int
    world: str
    seed: int
    kind: str
    signs: str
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

    @property
    def test_key(self) -> str:
        """The name under which work on its like in the world's test is stored."""
        return f"{self.key}/test"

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

    @property
    def test_steps(self) -> list[PathStep]:
        """The steps that the world's test has a puzzle like."""
        return [step for step in self.steps if step.test]


@cache
def worlds() -> dict[str, World]:
    """Every world by its slug, in the order of the path."""
    text = (PUZZLES / "path.toml").read_text(encoding="utf-8")
    numbers = count(1)
    by_slug = {}
    for table in tomllib.loads(text)["world"]:
        defaults = {"world": table["slug"], "signs": table["signs"]}
        steps = tuple(PathStep(number=next(numbers), **(defaults | recipe)) for recipe in table["steps"])
        by_slug[table["slug"]] = World(**(table | {"steps": steps}))
    return by_slug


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


def character_at(step_key: str | None) -> str | None:
    """The character of the world that a step is in, or None if no step has that key."""
    for step in path_steps():
        if step.key == step_key:
            return worlds()[step.world].character
    return None
