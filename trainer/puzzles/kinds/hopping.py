"""What stars and races share: hop after hop with a sum for each, undo, and hints along a shortest line."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from trainer.arithmetic.facts import Fact
from trainer.engine.board import Board, read_squares
from trainer.engine.hops import after_hop, hop_partners, hops
from trainer.engine.pairs import Pair, entry_of, sum_for
from trainer.engine.position import Move, Position
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.grading.hop_step import grade_hop
from trainer.puzzles.grading.move_step import arrow_drawing, grade_unusable_sum, read_move
from trainer.puzzles.grading.sum_step import hardness, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage, best_fact, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

UNDO = "undo"
_PICK_FIRST = _("First tap a ring, then the square to hop to.")


class Standing(NamedTuple):
    """Where the rings are, and the learner's hops that led there."""

    position: Position
    moves: tuple[Move, ...] = ()

    def after(self, move: Move) -> "Standing":
        """The standing after one more hop."""
        return Standing(after_hop(self.position, move), (*self.moves, move))

    def pair_for(self, move: Move) -> Pair:
        """The ring that hops, and its easiest partner."""
        return move.ring, hop_partners(self.position, move)[0]

    def entry_for(self, move: Move) -> TableEntry:
        """The entry of the table that a hop needs with its easiest partner."""
        return entry_of(self.pair_for(move), move.target)

    def shown_sum_for(self, move: Move) -> Phrase:
        """The simplest sum for a hop, as a school book prints it."""
        return sum_for(self.pair_for(move), move.target, self.position.board.signs).shown()


class Hopping(Kind):
    """A kind of puzzle in which the learner hops towards a goal.

    Its stage lists the `hops`, each with the position that followed. Under `stated`, it has the keys of the entries
    of the table whose sums she has given.
    """

    lesson = "common-squares"
    moves_rings = True
    hints_before_the_sum = 1
    how = _("A ring hops to a square that it and its partner both see. Their digits must make the square's digit.")
    question: Phrase
    out_of_reach: Phrase

    @abstractmethod
    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        """The fewest hops that meet the goal: none if it is met already, and None if it is out of reach."""

    @abstractmethod
    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        """The position, with what is still to be reached."""

    @abstractmethod
    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase:
        """What to say when the goal is met."""

    def after_hop(self, puzzle: Puzzle, standing: Standing) -> tuple[Standing, Feedback]:
        """Answer a hop that does not end the puzzle. Returns where the rings then are, and what to say."""
        *earlier, latest = [move.target for move in standing.moves]
        if latest in puzzle.stars and latest not in earlier:
            return standing, Feedback("right", _("A star! Now the next one."))
        return standing, Feedback("right", _("Hop on!"))

    def board_for(self, packs: PuzzlePacks, focus: Focus) -> Board:
        """The board to make a puzzle on. Powers that are not known do not count, so no shortest line depends on one."""
        board = packs.board
        if focus.powers or board.signs == "^":
            return board
        return board.limited_to(board.signs.replace("^", ""))

    def standing(self, puzzle: Puzzle, stage: Stage) -> Standing:
        """Read from a stage where the rings are, and the hops so far."""
        hops_made = stage.get("hops")
        if not hops_made:
            return Standing(puzzle.position)
        _last_move, last_position = hops_made[-1]
        moves = tuple(Move.parse(move) for move, _position in hops_made)
        return Standing(Position.parse(last_position, puzzle.position.board), moves)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        standing = self.standing(puzzle, stage)
        prompt = Prompt(
            question=self.question,
            advice=_("Tap a ring, then a square. Type a sum."),
            drawing=self.goal_drawing(puzzle, standing),
            form="move",
        )
        if standing.moves:
            return replace(prompt, choices=((UNDO, _("Undo")),))
        return prompt

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        standing = self.standing(puzzle, stage)
        if answer.pick == UNDO and standing.moves:
            stage_before = stage | {"hops": stage["hops"][:-1]}
            return Grade("undone", Result.FREE, Feedback("note", _("One hop back.")), stage=stage_before)
        try:
            move = self._read_hop(puzzle, standing, answer.pick)
        except InputError:
            return unreadable(_PICK_FIRST)
        unusable = grade_unusable_sum(move, answer.sum)
        if unusable:
            return unusable
        grade = grade_hop(standing.position, move, answer.sum)
        if grade.result is Result.CORRECT:
            return self._grade_right_hop(puzzle, stage, standing.after(move), grade)
        return replace(grade, feedback=self._over_goal(puzzle, standing, grade.feedback))

    def _read_hop(self, puzzle: Puzzle, standing: Standing, pick: str) -> Move:
        """Read the hop that was picked. A beginner may name only its square, or with one star left, nothing."""
        squares = read_squares(pick)
        if not squares:
            squares = list(self.goal_drawing(puzzle, standing).marks)
        if len(squares) != 1:
            return read_move(standing.position, pick)
        for move in hops(standing.position):
            if move.target == squares[0]:
                return move
        raise InputError(_PICK_FIRST)

    def _grade_right_hop(self, puzzle: Puzzle, stage: Stage, standing: Standing, sum_grade: Grade) -> Grade:
        """Move the puzzle on after a hop whose sum was right. `standing` has that hop in it already."""
        move = standing.moves[-1]
        line = self.shortest_line(puzzle, standing)
        if line is None:
            feedback = Feedback("right", self.out_of_reach)
        elif line:
            standing, feedback = self.after_hop(puzzle, standing)
        else:
            feedback = Feedback("right", self.cheer(puzzle, standing))
        drawing = arrow_drawing(standing.position, move).plus(feedback.drawing)
        feedback = replace(feedback, drawing=drawing, read_as=sum_grade.feedback.read_as)

        entries_given = set(stage.get("stated", []))
        if sum_grade.evidence and sum_grade.evidence.entry.key not in entries_given:
            entries_given.add(sum_grade.evidence.entry.key)
        else:
            # A sum that is given again after an undo shows nothing new.
            sum_grade = replace(sum_grade, evidence=None, stated=None)
        hop = [str(move), str(standing.position)]
        return replace(
            sum_grade,
            feedback=self._over_goal(puzzle, standing, feedback),
            stage={"hops": [*stage.get("hops", []), hop], "stated": sorted(entries_given)},
            finished=line == [],
        )

    def _over_goal(self, puzzle: Puzzle, standing: Standing, feedback: Feedback) -> Feedback:
        """The feedback with its drawing laid over the goal's. The stars stay in view, whatever else is drawn."""
        goal = self.goal_drawing(puzzle, standing)
        drawing = goal.plus(feedback.drawing)
        stars = {square: mark for square, mark in goal.marks.items() if mark == "star"}
        return replace(feedback, drawing=replace(drawing, marks=drawing.marks | stars))

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        standing = self.standing(puzzle, stage)
        line = self.shortest_line(puzzle, standing)
        if not line:
            return [Feedback("hint", self.out_of_reach, self.goal_drawing(puzzle, standing))]
        if self._has_gone_astray(puzzle, stage, line):
            advice = _("That hop led the long way round. Tap Undo, the bent arrow.")
            return [Feedback("hint", advice, self.goal_drawing(puzzle, standing))]
        square = line[0].target
        pair = standing.pair_for(line[0])
        mover, partner = pair
        arrows = ((partner, square, "free"), (mover, square, "better"))
        drawing = Drawing.of(standing.position, rings=pair, marks={square: "target"}, paths=arrows)
        hints = [Feedback("hint", _("Hop here. Both rings look straight at this square."), drawing)]
        _which_numbers, *later_hints = sum_hints(
            standing.position, pair, square, puzzle.fact_for(entry_of(pair, square))
        )
        hints += [replace(hint, drawing=drawing) for hint in later_hints]
        return [self._over_goal(puzzle, standing, hint) for hint in hints]

    def _has_gone_astray(self, puzzle: Puzzle, stage: Stage, line: list[Move]) -> bool:
        """Whether the goal was nearer before the last hop."""
        if not stage.get("hops"):
            return False
        line_before = self.shortest_line(puzzle, self.standing(puzzle, {"hops": stage["hops"][:-1]}))
        return line_before is not None and len(line_before) < len(line)

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        start = self.standing(puzzle, stage)
        line = self.shortest_line(puzzle, start)
        if not line:
            start = Standing(puzzle.position)
            line = [Move.parse(text) for text in puzzle.solutions]
        steps = []
        standing = start
        for number, move in enumerate(line, 1):
            shown_sum = standing.shown_sum_for(move)
            if meant := puzzle.fact_for(standing.entry_for(move)):
                shown_sum = meant.equation.shown()
            message = _("Hop {n}: {sum}.", n=number, sum=shown_sum)
            drawing = paths(standing.position, standing.pair_for(move), move.target)
            steps.append(self._over_goal(puzzle, standing, Feedback("note", message, drawing)))
            standing = standing.after(move)
        # The last step shows the whole way.
        arrows = tuple((move.ring, move.target, "better") for move in line)
        whole_way = self.goal_drawing(puzzle, start).plus(Drawing.of(start.position, paths=arrows))
        steps[-1] = replace(steps[-1], drawing=whole_way)
        return steps

    def fact_asked(self, puzzle: Puzzle, stage: Stage) -> Fact | None:
        standing = self.standing(puzzle, stage)
        line = self.shortest_line(puzzle, standing)
        if not line:
            return None
        return best_fact(puzzle, standing.entry_for(line[0]))

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        standing = Standing(puzzle.position)
        entries = []
        for move in map(Move.parse, puzzle.solutions):
            entries.append(standing.entry_for(move))
            standing = standing.after(move)
        return entries

    def difficulty(self, puzzle: Puzzle) -> float:
        hop_count = len(puzzle.solutions)
        # A hop that collects nothing has to be foreseen.
        hops_to_no_star = hop_count - len(puzzle.stars)
        hardest = max(hardness(entry, puzzle.position.board.signs) for entry in self.entries(puzzle))
        return -3.1 + 0.5 * hop_count + 0.5 * hops_to_no_star + 0.6 * hardest + 0.04 * len(puzzle.position.rings())
