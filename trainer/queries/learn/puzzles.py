"""A learner's puzzle as it stands, wherever it is met."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.learning.places import Place
from trainer.learning.progress import NO_LIMITS, Action, Attempt, AttemptLimits, PuzzleProgress, apply_attempt
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.kind import NO_ANSWER
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.learn.offers import check_puzzle
from trainer.store.learn import attempts, works


@dataclass(frozen=True)
class PuzzleContext:
    """Where a puzzle is met, and on what terms. `load_puzzle` is called only until work on it is stored."""

    place: Place
    load_puzzle: Callable[[], Puzzle]
    limits: AttemptLimits = NO_LIMITS


@dataclass(frozen=True)
class CurrentWork:
    """`work_id` is None until the first attempt is stored. Till then, a guest's hints wait in their cookie."""

    work_id: int | None
    progress: PuzzleProgress
    # Names the place and its question, in stamps and in the cookie.
    key: str
    waiting_hints: tuple[tuple[PuzzleProgress, Attempt], ...] = ()


class Stamp(NamedTuple):
    """Ties a form to one step of one puzzle, and says when it was shown."""

    step: int
    shown_at_millis: int

    def signed(self, signer: Signer, key: str) -> str:
        """Write the stamp for a form."""
        step = str(self.step)
        shown_at = str(self.shown_at_millis)
        return f"{step}.{shown_at}.{signer.keyed_hash(key, step, shown_at)}"

    @classmethod
    def read(cls, signer: Signer, key: str, text: str) -> "Stamp | None":
        parts = text.split(".")
        if len(parts) != 3:
            return None
        step, shown_at, signature = parts
        if not hmac.compare_digest(signature.encode(), signer.keyed_hash(key, step, shown_at).encode()):
            return None
        return cls(int(step), int(shown_at))


def current_work(visitor: Visitor, context: PuzzleContext) -> CurrentWork:
    """Read how the visitor stands on the puzzle at a place."""
    place = context.place
    stored = works.find(visitor.db, visitor.learner_id, place)
    if stored:
        progress = stored.progress
    else:
        progress = PuzzleProgress(context.load_puzzle())
        check_puzzle(visitor, place, progress.puzzle)
    key = visitor.signer.keyed_hash(str(place.source), place.label, progress.puzzle.question())
    if stored:
        return CurrentWork(stored.id, progress, key)
    hints = []
    for _hint in range(visitor.cookie.get("hints", []).count(key)):
        progress, attempt = apply_attempt(progress, Action.HINT, NO_ANSWER, context.limits)
        hints.append((progress, attempt))
    return CurrentWork(None, progress, key, tuple(hints))


def puzzle_view(visitor: Visitor, context: PuzzleContext, retry_after: str | None = None) -> PuzzleView:
    """Return a puzzle with its latest attempt's feedback, unless the learner has asked to try again after that step."""
    work = current_work(visitor, context)
    progress = work.progress
    stamp = Stamp(progress.steps, round(visitor.now * 1000)).signed(visitor.signer, work.key)
    retrying = retry_after == str(progress.steps) and not progress.outcome
    if work.work_id and not retrying and (latest := attempts.at_step(visitor.db, work.work_id, progress.steps - 1)):
        view = PuzzleView.after(progress, context.limits, stamp, latest.answer, latest.feedback)
        return replace(view, work_id=work.work_id)
    return PuzzleView(progress, context.limits, stamp)
