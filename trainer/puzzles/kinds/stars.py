"""`stars`: hop until every star is collected."""

from dataclasses import replace
from random import Random

from trainer.engine.geometry import BETWEEN
from trainer.engine.hops import MOST_HOPS, after_hop, check_stars, hop_partners, hops, line_to_stars
from trainer.engine.pairs import fact_of, on_a_line
from trainer.engine.position import Move, Position, Side
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kind import NoPuzzle, Stage
from trainer.puzzles.kinds.hopping import Hopping, Standing
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import SHARED_LINE, pick_fact, place_pair
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_

# For each level: stars, par, and rings that only block.
_SIZES = {1: (1, 1, 0), 2: (2, 2, 1), 3: (2, 3, 2), 4: (3, 4, 3), 5: (4, 5, 4)}
_TRIES = 4000
_NEAR = 3
_TRIES_FOR_NEAR = 100
# The theme of stars that would take fewer hops without the other side's rings.
BLOCKERS = "blockers"
OPEN_BOARD = "open-board"
# With more, a hint or a check of what is still in reach could keep a child waiting.
_MOST_RINGS = 3
_MOST_STARS = 5


class Stars(Hopping):
    name = "stars"
    title = _("Collect the stars")
    question = _("Collect the stars")
    out_of_reach = _("The stars are out of reach from here. Undo, and try another way.")

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        count, par, blockers = _SIZES[level]
        board, blockers = self.board_for(packs, focus), 0 if focus.theme == OPEN_BOARD else blockers
        for tried in tries(_TRIES):
            fact = pick_fact(rng, board, focus.facts) if focus.facts else None
            pair = place_pair(rng, board, Side.BLUE, fact)
            red = rng.sample([square for square in board.names[10:90] if square not in pair], blockers)
            position = Position.of(list(pair), red, Side.BLUE, board)
            walk = _random_walk(rng, position, par, fact) if "a" not in (pair[0][0], pair[1][0]) else None
            if walk is None or (level == 1 and tried < _TRIES_FOR_NEAR and not _is_near(position, walk[0].target)):
                continue
            stars = sorted(move.target for move in [*rng.sample(walk[:-1], count - 1), walk[-1]])
            if line_to_stars(position, stars, par - 1) is None and _shows(focus.theme, position, stars, par):
                puzzle = self.solve(Puzzle(self.name, position, (), level=level, stars=tuple(stars)), packs)
                if fact is None or fact in self.facts(puzzle):
                    return puzzle
        raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        position, stars = question.position, question.stars
        if not (2 <= len(position.rings(position.turn)) <= _MOST_RINGS and 1 <= len(stars) <= _MOST_STARS):
            raise InputError(
                _(
                    "Place 2 or {rings} rings to move, and from 1 to {stars} stars.",
                    rings=_MOST_RINGS,
                    stars=_MOST_STARS,
                )
            )
        check_stars(position, stars)
        line = line_to_stars(position, stars)
        if line is None:
            raise InputError(_("These stars cannot be collected in {limit} hops.", limit=MOST_HOPS))
        puzzle = replace(question, solutions=tuple(map(str, line)), pair=None, target=None)
        return replace(puzzle, needs_power=any(fact.needs_power for fact in self.facts(puzzle)))

    def _left(self, puzzle: Puzzle, standing: Standing) -> list[str]:
        return [star for star in puzzle.stars if star not in {move.target for move in standing.moves}]

    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        return line_to_stars(standing.position, self._left(puzzle, standing))

    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        return Drawing.of(standing.position, marks=dict.fromkeys(self._left(puzzle, standing), "star"))

    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase:
        par = len(puzzle.solutions)
        if len(standing.moves) <= par:
            return _("You got it!") if par == 1 else _("All the stars, the shortest way!")
        return n_("All the stars! It can be done in {n} hop.", "All the stars! It can be done in {n} hops.", par)

    def bonus(self, puzzle: Puzzle, stage: Stage) -> int:
        return int(len(stage["hops"]) <= len(puzzle.solutions))


def _is_near(position: Position, square: str) -> bool:
    """A beginner has to see both rings and the star at one glance."""
    cell = position.board.cell
    return all(BETWEEN[cell[ring]][cell[square]].bit_count() < _NEAR for ring in position.rings())


def _shows(theme: str | None, position: Position, stars: list[str], par: int) -> bool:
    own = position.rings(position.turn)
    if theme == BLOCKERS:
        return line_to_stars(Position.of(own, [], position.turn, position.board), stars, par - 1) is not None
    return theme != SHARED_LINE or on_a_line(position, *own)


def _random_walk(rng: Random, position: Position, length: int, first: TableEntry | None) -> list[Move] | None:
    """Hops to squares that no ring has stood on, off the home rows."""
    walk: list[Move] = []
    visited = set(position.rings())
    while len(walk) < length:
        moves = [move for move in hops(position) if move.target not in visited and move.target[0] not in "am"]
        if first and not walk:
            moves = [m for m in moves if fact_of((m.ring, hop_partners(position, m)[0]), m.target) == first]
        if not moves:
            return None
        walk.append(rng.choice(moves))
        visited.add(walk[-1].target)
        position = after_hop(position, walk[-1])
    return walk
