"""`stars`: hop until every star is collected."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.geometry import BETWEEN
from trainer.engine.hops import MOST_HOPS, after_hop, check_stars, hops, line_to_stars
from trainer.engine.pairs import on_a_line
from trainer.engine.position import Move, Position, Side
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kind import NOTHING_FITS, NoPuzzle, Stage
from trainer.puzzles.kinds.hopping import Hopping, Standing
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import SHARED_LINE, entry_in_focus, middle_squares, place_pair
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_


class _Size(NamedTuple):
    stars: int
    # The fewest hops that collect them all.
    par: int
    # Red rings, which only stand in the way.
    blockers: int


_SIZES = {
    1: _Size(stars=1, par=1, blockers=0),
    2: _Size(stars=2, par=2, blockers=1),
    3: _Size(stars=2, par=3, blockers=2),
    4: _Size(stars=3, par=4, blockers=3),
    5: _Size(stars=4, par=5, blockers=4),
}
_TRIES = 4000
_HOME_ROWS = (Side.BLUE.home_row, Side.RED.home_row)
# A star is near a ring when fewer squares than this lie between them.
_NEAR = 3
_TRIES_FOR_NEAR = 100
# The theme of stars that would take fewer hops without the other side's rings.
BLOCKERS = "blockers"
# The theme with none of the other side's rings.
OPEN_BOARD = "open-board"
# With more, a hint or a check of what is still in reach could keep a child waiting.
_MOST_RINGS = 3
_MOST_STARS = 5


class Stars(Hopping):
    name = "stars"
    title = _("Collect the stars")
    question = _("Collect the stars")
    takes_topics = True
    out_of_reach = _("The stars are out of reach from here. Undo, and try another way.")

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        size = _SIZES[level]
        if focus.theme == OPEN_BOARD:
            size = size._replace(blockers=0)
        board = self.board_for(packs, focus)
        for tried in tries(_TRIES):
            entry = entry_in_focus(rng, board, focus)
            position = _random_start(rng, board, entry, size.blockers)
            if any(ring[0] == Side.BLUE.home_row for ring in position.rings(Side.BLUE)):
                continue
            walk = _random_walk(rng, position, size.par, entry)
            if walk is None:
                continue
            must_be_near = level == 1 and tried < _TRIES_FOR_NEAR
            if must_be_near and not _is_near(position, walk[0].target):
                continue
            stars = _stars_along(rng, walk, size.stars)
            if _has_shortcut(position, stars, size.par) or not _shows_theme(focus.theme, position, stars, size.par):
                continue
            puzzle = self.solve(Puzzle(self.name, position, solutions=(), level=level, stars=tuple(stars)), packs)
            if entry is None or entry in self.entries(puzzle):
                return puzzle
        raise NoPuzzle(NOTHING_FITS)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        _check_size(question)
        check_stars(question.position, question.stars)
        line = line_to_stars(question.position, question.stars)
        if line is None:
            raise InputError(_("These stars cannot be collected in {limit} hops.", limit=MOST_HOPS))
        puzzle = replace(question, solutions=tuple(map(str, line)), pair=None, target=None)
        return replace(puzzle, needs_power=any(entry.needs_power for entry in self.entries(puzzle)))

    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        return line_to_stars(standing.position, _stars_left(puzzle, standing))

    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        marks = dict.fromkeys(_stars_left(puzzle, standing), "star")
        numbers = puzzle.numbers_on(standing.position.rings(standing.position.turn))
        return Drawing.of(standing.position, marks=marks, numbers=numbers)

    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase:
        par = len(puzzle.solutions)
        if len(standing.moves) > par:
            return n_("All the stars! It can be done in {n} hop.", "All the stars! It can be done in {n} hops.", par)
        if par == 1:
            return _("You got it!")
        return _("All the stars, the shortest way!")

    def bonus(self, puzzle: Puzzle, stage: Stage) -> int:
        took_shortest_way = len(stage["hops"]) <= len(puzzle.solutions)
        return int(took_shortest_way)


def _check_size(question: Puzzle) -> None:
    rings = question.position.rings(question.position.turn)
    if 2 <= len(rings) <= _MOST_RINGS and 1 <= len(question.stars) <= _MOST_STARS:
        return
    raise InputError(
        _("Place 2 or {rings} rings to move, and from 1 to {stars} stars.", rings=_MOST_RINGS, stars=_MOST_STARS)
    )


def _stars_left(puzzle: Puzzle, standing: Standing) -> list[str]:
    visited = {move.target for move in standing.moves}
    return [star for star in puzzle.stars if star not in visited]


def _random_start(rng: Random, board: Board, entry: TableEntry | None, blockers: int) -> Position:
    pair = place_pair(rng, board, Side.BLUE, entry)
    free_squares = [square for square in middle_squares(board) if square not in pair]
    return Position.of(list(pair), rng.sample(free_squares, blockers), Side.BLUE, board)


def _random_walk(rng: Random, position: Position, length: int, first_entry: TableEntry | None) -> list[Move] | None:
    """Random hops, off the home rows, to squares that no ring has stood on. None if they come to a dead end."""
    walk: list[Move] = []
    visited = set(position.rings())
    while len(walk) < length:
        moves = [move for move in hops(position) if move.target not in visited and move.target[0] not in _HOME_ROWS]
        if first_entry and not walk:
            moves = [move for move in moves if Standing(position).entry_for(move) == first_entry]
        if not moves:
            return None
        move = rng.choice(moves)
        walk.append(move)
        visited.add(move.target)
        position = after_hop(position, move)
    return walk


def _stars_along(rng: Random, walk: list[Move], count: int) -> list[str]:
    """Choose squares of a walk for the stars. Its last square is always one."""
    *earlier, last = walk
    starred = [*rng.sample(earlier, count - 1), last]
    return sorted(move.target for move in starred)


def _is_near(position: Position, square: str) -> bool:
    """Whether a beginner can see both rings and the square at one glance."""
    cell = position.board.cell
    return all(BETWEEN[cell[ring]][cell[square]].bit_count() < _NEAR for ring in position.rings())


def _has_shortcut(position: Position, stars: list[str], par: int) -> bool:
    """Whether the stars can be collected in fewer than `par` hops."""
    return line_to_stars(position, stars, par - 1) is not None


def _shows_theme(theme: str | None, position: Position, stars: list[str], par: int) -> bool:
    own_rings = position.rings(position.turn)
    if theme == BLOCKERS:
        without_blockers = Position.of(own_rings, [], position.turn, position.board)
        return _has_shortcut(without_blockers, stars, par)
    if theme == SHARED_LINE:
        return on_a_line(position, *own_rings)
    return True
