"""The path, read from `puzzles/path.toml`: its worlds, and the puzzle that each step's recipe makes."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count
from random import Random

from trainer.engine.board import Board
from trainer.engine.position import Position, Side
from trainer.learning.ideas import facts_of_idea
from trainer.paths import PUZZLES
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import ALL_KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import time_limit, tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.translation import _

# The kind of a step that is a whole game against the world's character.
GAME = "game"
_TRIES = 300
_SECONDS_ON_OWN_BOARD = 5


@dataclass(frozen=True)
class PathStep:
    """A recipe. `number` counts along the whole path, from 1."""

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
        return f"{self.world}/{self.seed}"

    @property
    def test_key(self) -> str:
        return f"{self.key}/test"

    def game_start(self, board: Board) -> Position:
        """The character, who is red, has fewer rings until the last game."""
        blue, red = self.size, self.size if self.size == 10 else self.size - 2
        middle_first = sorted(range(10), key=lambda column: abs(column - 4.5))
        own = [board.names[column] for column in middle_first[:blue]]
        others = [board.names[90 + column] for column in middle_first[:red]]
        return Position.of(own, others, Side.BLUE, board.limited_to(self.signs))


@dataclass(frozen=True)
class World:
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
        return [step for step in self.steps if step.test]


@cache
def worlds() -> dict[str, World]:
    found, numbers = {}, count(1)
    for world in tomllib.loads((PUZZLES / "path.toml").read_text(encoding="utf-8"))["world"]:
        recipes = ({"world": world["slug"], "signs": world["signs"]} | step for step in world["steps"])
        steps = tuple(PathStep(next(numbers), **recipe) for recipe in recipes)
        found[world["slug"]] = World(**world | {"steps": steps})
    return found


@cache
def path_steps() -> tuple[PathStep, ...]:
    return tuple(step for world in worlds().values() for step in world.steps)


@lru_cache(maxsize=512)
def step_puzzle(step: PathStep, packs: PuzzlePacks, seed: str) -> Puzzle:
    """On the learner's own board, or where it cannot be made there, on the built-in one."""
    if packs.board != Board.standard():
        try:
            with time_limit(_SECONDS_ON_OWN_BOARD):
                return _made(step, packs, seed)
        except NoPuzzle:
            packs = replace(packs, board=Board.standard())
    return _made(step, packs, seed)


def _made(step: PathStep, packs: PuzzlePacks, seed: str) -> Puzzle:
    facts = facts_of_idea(step.idea, step.signs) if step.idea else ()
    return puzzle_within(step.kind, Random(seed), packs.limited_to(step.signs), step.size, Focus(facts, step.theme))


def puzzle_within(kind_name: str, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
    """A puzzle for blue, all of whose sums are among the focus's facts if it has any."""
    kind = ALL_KINDS[kind_name]
    # Sums with 0 show too little.
    wanted = {fact for fact in focus.facts if fact.low} or set(focus.facts)
    for _try in tries(_TRIES):
        puzzle = kind.generate(rng, packs, level, focus)
        if puzzle.position.turn is Side.BLUE and (not wanted or wanted.issuperset(kind.facts(puzzle))):
            return puzzle
    raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))


def character_at(step_key: str | None) -> str | None:
    return next((worlds()[step.world].character for step in path_steps() if step.key == step_key), None)
