"""Stored attempts as a learner or her teacher reads them: in a list, or all those at one puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from trainer.engine.board import Board
from trainer.learning.history import StoredAttempt
from trainer.learning.progress import Action, PuzzleProgress
from trainer.learning.verdicts import answer_in_words, verdict_name
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer, Prompt
from trainer.puzzles.kinds import ALL_KINDS, kind_of
from trainer.text.translation import Phrase, _, n_
from trainer.web.drawing.cached import cached_url_for


@dataclass(frozen=True)
class ListedAttempt:
    """A line in a list of attempts."""

    at: float
    tone: str
    # None if it was not an answer, but asked for help.
    answer: str | None
    verdict: Phrase | str
    # The kind of puzzle, or the quick round or game, that it was made in.
    place: Phrase
    work_url: str | None


@dataclass(frozen=True)
class WorkStep:
    """One of the attempts at a puzzle, with the feedback that it got."""

    at: float
    square: str | None
    answer: str | None
    verdict: Phrase | str
    after_hints: Phrase | None
    feedback: Feedback


@dataclass(frozen=True)
class WorkView:
    """A puzzle as it was first asked, and every attempt at it."""

    prompt: Prompt
    board: Board
    steps: list[WorkStep]


def listed_attempts(attempts: Iterable[StoredAttempt], endpoint: str, **url_values: Any) -> list[ListedAttempt]:
    """Describe each attempt. One at a puzzle links to its work, at `endpoint` with `url_values`."""
    listed = []
    for attempt in attempts:
        work_url = None
        if attempt.work_id:
            work_url = cached_url_for(endpoint, work_id=attempt.work_id, **url_values)
        line = ListedAttempt(
            at=attempt.at,
            tone=attempt.feedback.tone,
            answer=_answer(attempt),
            verdict=verdict_name(attempt.verdict),
            place=_place(attempt),
            work_url=work_url,
        )
        listed.append(line)
    return listed


def work_in_full_view(progress: PuzzleProgress, attempts: Iterable[StoredAttempt]) -> WorkView:
    """Describe a puzzle and the attempts at it."""
    puzzle = progress.puzzle
    steps = [_work_step(attempt) for attempt in attempts]
    return WorkView(prompt=kind_of(puzzle).ask(puzzle, {}), board=puzzle.position.board, steps=steps)


def _work_step(attempt: StoredAttempt) -> WorkStep:
    after_hints = None
    if attempt.hints and attempt.action != Action.HINT:
        after_hints = n_("after {n} hint", "after {n} hints", attempt.hints)
    return WorkStep(
        at=attempt.at,
        square=attempt.square,
        answer=_answer(attempt),
        verdict=verdict_name(attempt.verdict),
        after_hints=after_hints,
        feedback=attempt.feedback,
    )


def _answer(attempt: StoredAttempt) -> str | None:
    if attempt.action not in (Action.ANSWER, Action.STEP):
        return None
    return answer_in_words(Answer(attempt.answer.pick, attempt.whole_sum))


def _place(attempt: StoredAttempt) -> Phrase:
    if attempt.kind:
        return ALL_KINDS[attempt.kind].title
    if attempt.round_id:
        return _("Lightning minute")
    return _("Game")
