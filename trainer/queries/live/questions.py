"""A pupil's side of a live question or vote."""

from dataclasses import replace
from typing import NamedTuple

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.engine.position import Move
from trainer.engine.table import Sum
from trainer.learning.history import StoredAttempt
from trainer.learning.places import LivePlace
from trainer.learning.progress import AttemptLimits, Outcome, PuzzleProgress
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import grade_move
from trainer.puzzles.kind import Result
from trainer.puzzles.kinds.recall import Recall
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.learn.puzzles import PuzzleContext, puzzle_view
from trainer.school.activity import Activity, ActivityKind, Question
from trainer.school.wall import wall_form
from trainer.store.connection import Db
from trainer.store.learn import attempts
from trainer.store.live import activities
from trainer.text.translation import Phrase, _

# Nothing gives the answer away before the reveal.
_ROUND_LIMITS = AttemptLimits(hints=1, shows_answer=False)
NO_HELP = AttemptLimits(hints=0, shows_answer=False)
MOST_FURTHER_SUMS = 20


def asked_question(visitor: Visitor, activity: Activity, number: int) -> Question:
    """Return a question of an activity, if it has been asked."""
    if not 1 <= number <= activity.number:
        raise NotFound
    return activities.questions(visitor.db, activity.id)[number - 1]


def question_context(activity: Activity, question: Question) -> PuzzleContext:
    """Return the place and the limits of a live question."""
    limits = NO_HELP
    if activity.kind is ActivityKind.ROUND:
        limits = _ROUND_LIMITS
    return PuzzleContext(LivePlace(activity.id, question.number), lambda: question.puzzle, limits)


class PupilsQuestion(NamedTuple):
    """The question that a class is at, as one pupil sees it."""

    view: PuzzleView
    is_closed: bool
    # Whether her latest answer came after the reveal.
    came_late: bool
    further: "FurtherSums | None"


def pupils_question(
    visitor: Visitor, activity: Activity, notice: Phrase | None, retry_after: str | None
) -> PupilsQuestion:
    """Read the present question. Once a pupil has solved it, she is asked for further sums."""
    question = asked_question(visitor, activity, activity.number)
    view = puzzle_view(visitor, question_context(activity, question), retry_after)
    view = replace(view, notice=notice)
    is_closed = question.closed_after is not None
    came_late = _came_late(visitor.db, view, question)
    further = None
    if not is_closed and view.work_id and view.progress.outcome and activity.kind is ActivityKind.ROUND:
        further = further_sums(visitor.db, view.work_id, view.progress)
        view = _before_reveal(view)
    if further:
        view = _further_view(further, view)
    if is_closed and not view.progress.outcome and not came_late:
        # "Try again" no longer holds.
        view = replace(view, feedback=None)
    return PupilsQuestion(view=view, is_closed=is_closed, came_late=came_late, further=further)


def _before_reveal(view: PuzzleView) -> PuzzleView:
    """Hold back the explanation that follows a wrong answer to a puzzle with one try."""
    if view.progress.outcome is not Outcome.MISSED:
        return view
    return replace(view, feedback=Feedback("note", _("Your answer is in. Wait for the big screen.")))


def _came_late(db: Db, view: PuzzleView, question: Question) -> bool:
    if view.work_id is None or question.closed_after is None:
        return False
    return attempts.of_work(db, view.work_id)[-1].id > question.closed_after


class FurtherSums(NamedTuple):
    """For a pupil who is done: the sum of their own answer, to be made in other ways."""

    puzzle: Puzzle
    so_far: list[StoredAttempt]
    found: set[Sum]


def further_sums(db: Db, work_id: int, progress: PuzzleProgress) -> FurtherSums | None:
    """Read a pupil's further sums. There are none until she has solved a puzzle with a sum of her own."""
    puzzle = progress.puzzle
    so_far = attempts.of_work(db, work_id)
    right = [one for one in so_far if one.result is Result.CORRECT and one.answer.sum]
    if puzzle.kind == Recall.name:
        return None
    if progress.outcome is not Outcome.SOLVED or not right or len(so_far) - progress.steps >= MOST_FURTHER_SUMS:
        return None
    pair = puzzle.pair
    square = right[0].square or puzzle.target
    if not (pair and square):
        move = Move.parse(right[0].answer.pick)
        stated = grade_move(puzzle.position, move, right[0].answer.sum)
        if stated is None:
            return None
        pair, square = (move.ring, stated.partner), move.target
    # The puzzle's own later hops are about other squares.
    for_this_square = [right[0], *(one for one in so_far[progress.steps :] if one.result is Result.CORRECT)]
    sums = {form for one in for_this_square if (form := wall_form(one.whole_sum))}
    return FurtherSums(Puzzle("justify", puzzle.position, (), pair, square), so_far, sums)


def _further_view(further: FurtherSums, solved: PuzzleView) -> PuzzleView:
    last = further.so_far[-1]
    feedback = replace(last.feedback, drawing=None, lines=())
    if len(further.so_far) == solved.progress.steps:
        advice = _("Now find another sum. Try another sign!")
        if len(further.puzzle.position.board.signs) == 1:
            advice = _("Now find another sum. Put tens in front of a digit!")
        first_sum = next((found.shown() for found in further.found), None)
        feedback = replace(feedback, message=advice, read_as=first_sum)
    view = PuzzleView.after(PuzzleProgress(further.puzzle), NO_HELP, str(len(further.so_far)), last.answer, feedback)
    return replace(view, notice=solved.notice)
