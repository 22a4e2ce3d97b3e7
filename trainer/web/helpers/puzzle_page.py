"""The page of one puzzle, wherever it is met."""

from dataclasses import replace

from flask import abort, request

from trainer.actions.learn.puzzles import submit_attempt
from trainer.actions.once import StaleForm
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.kind import Answer
from trainer.queries.learn.puzzles import PuzzleContext, puzzle_view
from trainer.text.errors import InputError
from trainer.web.helpers.reading import is_htmx, is_post, sent_action, sent_answer, sent_number, sent_text
from trainer.web.helpers.replies import see_other
from trainer.web.site import current_visitor


def take_attempt(context: PuzzleContext, url: str) -> PuzzleView:
    """Return the puzzle as it stands, after the attempt in this request if there is one."""
    visitor = current_visitor()
    if not is_post():
        return puzzle_view(visitor, context, request.args.get("again"))
    try:
        given = sent_answer()
        submit_attempt(visitor, context, sent_text("stamp"), sent_action(), given, sent_number("held") or 0)
    except StaleForm as stale:
        return replace(puzzle_view(visitor, context), notice=stale.phrase)
    except InputError as refusal:
        typed = Answer(sent_text("pick"), sent_text("sum"))
        return replace(puzzle_view(visitor, context), notice=refusal.phrase, typed=typed)
    if visitor.learner is None:
        # Only a hint leaves a guest unstored, and then nothing else holds what they had typed.
        return replace(puzzle_view(visitor, context), typed=given)
    if not is_htmx():
        abort(see_other(url))
    return puzzle_view(visitor, context)
