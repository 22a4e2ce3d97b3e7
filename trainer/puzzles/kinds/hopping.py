"""What stars and races share: hop after hop with a sum for each, undo, and hints along a shortest line."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from trainer.engine.board import Board, read_squares
from trainer.engine.hops import after_hop, hop_partners, hops
from trainer.engine.pairs import Pair, fact_of, sum_for
from trainer.engine.position import Move, Position
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.grading.hop_step import grade_hop
from trainer.puzzles.grading.move_step import read_move
from trainer.puzzles.grading.sum_step import hardness, rule_on, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage, unreadable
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
        return Standing(after_hop(self.position, move), (*self.moves, move))

    def pair_for(self, move: Move) -> Pair:
        return move.ring, hop_partners(self.position, move)[0]


class Hopping(Kind):
    """Its stage lists the `hops`, each with the position that followed, and the facts that have been `stated`."""

    lesson = "common-squares"
    moves_rings = True
    hints_before_the_sum = 1
    how = _("A ring hops to a square that it and its partner both see. Their digits must make the square's digit.")
    question: Phrase
    out_of_reach: Phrase

    @abstractmethod
    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        """Empty once the goal is met. None if it is out of reach."""

    @abstractmethod
    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        """The position, with what is still to be reached."""

    @abstractmethod
    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase: ...

    def after_hop(self, puzzle: Puzzle, standing: Standing) -> tuple[Standing, Feedback]:
        """What follows a hop that does not end the puzzle."""
        on_star = standing.moves[-1].target in set(puzzle.stars) - {move.target for move in standing.moves[:-1]}
        return standing, Feedback("right", _("A star! Now the next one.") if on_star else _("Hop on!"))

    def board_for(self, packs: PuzzlePacks, focus: Focus) -> Board:
        """Where powers are not known they do not count, so that the shortest line never depends on one."""
        board = packs.board
        return board if focus.powers or board.signs == "^" else board.limited_to(board.signs.replace("^", ""))

    def standing(self, puzzle: Puzzle, stage: Stage) -> Standing:
        if not stage.get("hops"):
            return Standing(puzzle.position)
        position = Position.parse(stage["hops"][-1][1], puzzle.position.board)
        return Standing(position, tuple(Move.parse(move) for move, _position in stage["hops"]))

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        standing = self.standing(puzzle, stage)
        choices = ((UNDO, _("Undo")),) if standing.moves else ()
        advice = _("Tap a ring, then a square. Type a sum.")
        return Prompt(self.question, advice, self.goal_drawing(puzzle, standing), "move", choices)

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        standing = self.standing(puzzle, stage)
        if answer.pick == UNDO and standing.moves:
            return Grade(
                "undone", Result.FREE, Feedback("note", _("One hop back.")), stage | {"hops": stage["hops"][:-1]}
            )
        try:
            move = self._read_hop(puzzle, standing, answer.pick)
        except InputError:
            return unreadable(_PICK_FIRST)
        # A slip in the sum comes first and tells nothing of the hop.
        ruling = rule_on((move.ring, move.ring), move.target, answer.sum)
        if ruling.sum is None:
            return Grade(ruling.verdict, Result.FREE, Feedback("note", ruling.message, read_as=ruling.read_as))
        grade = grade_hop(standing.position, move, answer.sum)
        if grade.result is Result.CORRECT:
            return self._hopped(puzzle, stage, standing.after(move), grade)
        return replace(grade, feedback=self._over_goal(puzzle, standing, grade.feedback))

    def _read_hop(self, puzzle: Puzzle, standing: Standing, pick: str) -> Move:
        """A beginner may name only the square, or with one star left, nothing."""
        squares = read_squares(pick) or list(self.goal_drawing(puzzle, standing).marks)
        if len(squares) == 1 or not pick.strip():
            reaching = [move for move in hops(standing.position) if [move.target] == squares]
            pick = str(reaching[0]) if reaching else ""
        return read_move(standing.position, pick)

    def _hopped(self, puzzle: Puzzle, stage: Stage, standing: Standing, grade: Grade) -> Grade:
        move, line = standing.moves[-1], self.shortest_line(puzzle, standing)
        if line:
            standing, feedback = self.after_hop(puzzle, standing)
        else:
            feedback = Feedback("right", self.out_of_reach if line is None else self.cheer(puzzle, standing))
        moved = Drawing.of(standing.position, paths=((*move, "move"),)).plus(feedback.drawing or Drawing(""))
        feedback = self._over_goal(puzzle, standing, replace(feedback, drawing=moved, read_as=grade.feedback.read_as))
        # A sum that is stated again after an undo shows nothing new.
        stated, fact = stage.get("stated", []), grade.evidence and grade.evidence.fact.key
        stage = {
            "hops": [*stage.get("hops", []), [str(move), str(standing.position)]],
            "stated": sorted({*stated, fact}),
        }
        evidence = None if fact in stated else grade.evidence
        return replace(grade, feedback=feedback, stage=stage, finished=line == [], evidence=evidence)

    def _over_goal(self, puzzle: Puzzle, standing: Standing, feedback: Feedback) -> Feedback:
        """The stars stay in view, whatever else is drawn."""
        goal = self.goal_drawing(puzzle, standing)
        drawing = goal.plus(feedback.drawing or goal)
        stars = {square: mark for square, mark in goal.marks.items() if mark == "star"}
        return replace(feedback, drawing=replace(drawing, marks=drawing.marks | stars))

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        standing = self.standing(puzzle, stage)
        line = self.shortest_line(puzzle, standing)
        if not line:
            return [Feedback("hint", self.out_of_reach, self.goal_drawing(puzzle, standing))]
        position, move = standing.position, line[0]
        pair = standing.pair_for(move)
        way = Drawing.of(position, rings=pair, marks={move.target: "target"})
        way = replace(way, paths=((pair[1], move.target, "free"), (*move, "better")))
        steps = [Feedback("hint", _("Hop here. Both rings look straight at this square."), way)]
        steps += [replace(hint, drawing=way) for hint in sum_hints(position, pair, move.target)[1:]]
        return [self._over_goal(puzzle, standing, step) for step in steps]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        standing = self.standing(puzzle, stage)
        line = self.shortest_line(puzzle, standing)
        if not line:
            standing, line = Standing(puzzle.position), [Move.parse(text) for text in puzzle.solutions]
        start, steps = standing, []
        for number, move in enumerate(line, 1):
            pair = standing.pair_for(move)
            stated = sum_for(pair, move.target, standing.position.board.signs).shown()
            step = Feedback(
                "note", _("Hop {n}: {sum}.", n=number, sum=stated), paths(standing.position, pair, move.target)
            )
            steps.append(self._over_goal(puzzle, standing, step))
            standing = standing.after(move)
        whole = replace(self.goal_drawing(puzzle, start), paths=tuple((*move, "better") for move in line))
        return [*steps[:-1], replace(steps[-1], drawing=whole)]

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        standing, found = Standing(puzzle.position), []
        for move in map(Move.parse, puzzle.solutions):
            found.append(fact_of(standing.pair_for(move), move.target))
            standing = standing.after(move)
        return found

    def difficulty(self, puzzle: Puzzle) -> float:
        sums = [hardness(fact, puzzle.position.board.signs) for fact in self.facts(puzzle)]
        # A hop that collects nothing has to be foreseen.
        unmarked = len(sums) - len(puzzle.stars)
        return -3.1 + 0.5 * len(sums) + 0.5 * unmarked + 0.6 * max(sums) + 0.04 * len(puzzle.position.rings())
