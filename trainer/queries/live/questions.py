"""A pupil's side of a live question or vote."""

from dataclasses import replace
from typing import NamedTuple

from trainer.access.ownership import NotFound
from trainer.engine.position import Move
from trainer.engine.table import Sum
from trainer.learning.history import StoredAttempt
from trainer.learning.places import LivePlace
from trainer.learning.progress import AttemptLimits, Outcome, PuzzleProgress
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import grade_move
from trainer.puzzles.kind import Result
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.school.activity import Activity, ActivityKind, Question
from trainer.school.wall import wall_form
from trainer.store.connection import Db
from trainer.store.learn import attempts
from trainer.store.live import activities
from trainer.text.translation import _

# Nothing gives the answer away before the reveal.
_ROUND_LIMITS = AttemptLimits(hints=1, shows_answer=False)
NO_HELP = AttemptLimits(hints=0, shows_answer=False)
MOST_FURTHER_SUMS = 20


def asked_question(db: Db, activity: Activity, number: int) -> Question:
    if not 1 <= number <= activity.number:
        raise NotFound
    return activities.questions(db, activity.id)[number - 1]


def question_context(activity: Activity, question: Question) -> PuzzleContext:
    limits = _ROUND_LIMITS if activity.kind is ActivityKind.ROUND else NO_HELP
    return PuzzleContext(LivePlace(activity.id, question.number), lambda: question.puzzle, limits)


def before_reveal(view: PuzzleView) -> PuzzleView:
    """A puzzle that allows one try explains itself after a wrong one. That has to wait."""
    if view.progress.outcome is not Outcome.MISSED:
        return view
    return replace(view, feedback=Feedback("note", _("Your answer is in. Wait for the big screen.")))


def came_late(db: Db, view: PuzzleView, question: Question) -> bool:
    if view.work_id is None or question.closed_after is None:
        return False
    return attempts.of_work(db, view.work_id)[-1].id > question.closed_after


class FurtherSums(NamedTuple):
    """For a pupil who is done: the sum of their own answer, to be made in other ways."""

    puzzle: Puzzle
    so_far: list[StoredAttempt]
    found: set[Sum]


def further_sums(db: Db, work_id: int, progress: PuzzleProgress) -> FurtherSums | None:
    """None where the puzzle is not solved, or had no sum in it."""
    puzzle, so_far = progress.puzzle, attempts.of_work(db, work_id)
    right = [one for one in so_far if one.result is Result.CORRECT and one.answer.sum]
    if progress.outcome is not Outcome.SOLVED or not right or len(so_far) - progress.steps >= MOST_FURTHER_SUMS:
        return None
    pair, square = puzzle.pair, right[0].square
    if not (pair and square):
        move = Move.parse(right[0].answer.pick)
        stated = grade_move(puzzle.position, move, right[0].answer.sum)
        if stated is None:
            return None
        pair, square = (move.ring, stated.partner), move.target
    sums = {form for one in right if (form := wall_form(one.answer.sum))}
    return FurtherSums(Puzzle("justify", puzzle.position, (), pair, square), so_far, sums)


def further_view(further: FurtherSums, solved: PuzzleView) -> PuzzleView:
    last = further.so_far[-1]
    feedback = replace(last.feedback, drawing=None, lines=())
    if len(further.so_far) == solved.progress.steps:
        feedback = replace(feedback, message=_("Now find another sum. Try another sign!"))
    view = PuzzleView.after(PuzzleProgress(further.puzzle), NO_HELP, str(len(further.so_far)), last.answer, feedback)
    return replace(view, notice=solved.notice)
