"""A teacher trying a puzzle as a pupil would. How far they have got travels in the address, and nothing is stored."""

from dataclasses import replace

from trainer.access.visitor import Visitor
from trainer.learning.coaching import Coaching, dump_coaching
from trainer.learning.progress import Action, AttemptLimits, Outcome, PuzzleProgress, apply_attempt
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.kind import Answer
from trainer.school.assignment import Item
from trainer.text.errors import InputError


def preview(
    visitor: Visitor, item: Item, limits: AttemptLimits, signed_state: str, sent: tuple[Action, Answer] | None
) -> tuple[PuzzleView, str]:
    """Return the puzzle after what was sent, and its new signed state."""
    purpose = f"preview/{item.id}"
    progress = PuzzleProgress(item.puzzle)
    if state := visitor.signer.read(purpose, signed_state):
        state["outcome"] = state["outcome"] and Outcome(state["outcome"])
        state["coaching"] = Coaching.load(state.get("coaching"))
        progress = replace(progress, **state)
    view = PuzzleView(progress, limits)
    if sent:
        try:
            progress, attempt = apply_attempt(progress, *sent, limits)
            view = PuzzleView.after(progress, limits, "", attempt.answer, attempt.grade.feedback)
        except InputError as refusal:
            view = replace(view, notice=refusal.phrase)
    state = {name: value for name, value in vars(progress).items() if name != "puzzle"}
    state["coaching"] = dump_coaching(progress.coaching)
    return view, visitor.signer.sign(purpose, state)
