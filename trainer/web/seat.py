"""Taking one attempt at a puzzle exactly once, wherever the puzzle is met."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, replace

from flask import abort, request, session

from trainer.learning.progress import NO_LIMITS, Action, Attempt, AttemptLimits, PuzzleProgress, apply_attempt
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer
from trainer.puzzles.puzzle import Puzzle
from trainer.store import attempts
from trainer.store.attempts import Source, StoredWork
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.web import tickets
from trainer.web.pages import answer, field, is_htmx, posted, see_other
from trainer.web.site import db
from trainer.web.sitting import BLANK, Sitting, left_to_mend
from trainer.web.visitor import visitor

# A guest's hints wait in the cookie for their first answer; a cookie has little room.
_MOST_WAITING = 10


@dataclass(frozen=True)
class Seat:
    """A place where a learner meets one puzzle. `puzzle` is asked for only until their work on it is stored."""

    source: Source
    slot: str
    url: str
    puzzle: Callable[[], Puzzle]
    terms: AttemptLimits = NO_LIMITS
    # Runs in the transaction that stores the last attempt.
    on_finish: Callable[[], None] | None = None


def chosen_action() -> Action:
    return Action(field("action")) if field("action") in tuple(Action) else Action.ANSWER


def out_of_date(typed: Answer) -> Phrase:
    notice = _("That page was out of date, so nothing was counted. This is where you are now.")
    return _("{notice} You had typed: {text}", notice=notice, text=excerpt(str(typed), 200)) if str(typed) else notice


def sit(seat: Seat) -> Sitting:
    """The work as it stands, after the attempt in this request if there is one. That attempt is committed by then."""
    if not posted():
        return _as_it_stands(seat)
    try:
        sitting = _attempt(seat, chosen_action(), answer())
    except InputError as refusal:
        return replace(_as_it_stands(seat), notice=refusal.phrase, typed=Answer(field("pick"), field("sum")))
    if not is_htmx() and visitor().learner and not sitting.notice:
        abort(see_other(seat.url))
    return sitting


def _stored(seat: Seat) -> StoredWork | None:
    return attempts.find_work(db(), visitor().learner_id, seat.source, seat.slot)


def _key(seat: Seat, puzzle: Puzzle) -> str:
    return tickets.seal(str(seat.source), seat.slot, puzzle.question())


def _stamp(key: str, step: str | int, shown_at: str | int) -> str:
    """Ties a form to one step of one puzzle, and says when it was shown, in milliseconds."""
    return f"{step}.{shown_at}.{tickets.seal(key, str(step), str(shown_at))}"


def _unstored(seat: Seat) -> tuple[PuzzleProgress, list[tuple[PuzzleProgress, Attempt]]]:
    """Work that has no row yet, with the hints that a guest has taken on it."""
    work, taken = PuzzleProgress(seat.puzzle()), []
    for _hint in range(session.get("hints", []).count(_key(seat, work.puzzle)) if "hints" in session else 0):
        work, attempt = apply_attempt(work, Action.HINT, BLANK, seat.terms)
        taken.append((work, attempt))
    return work, taken


def _sitting(seat: Seat, work: PuzzleProgress, feedback: Feedback | None = None, typed: Answer = BLANK) -> Sitting:
    stamp = _stamp(_key(seat, work.puzzle), work.steps, round(visitor().now * 1000))
    return Sitting(work, seat.terms, seat.url, stamp, feedback, typed)


def _as_it_stands(seat: Seat) -> Sitting:
    stored = _stored(seat)
    if stored is None:
        return _sitting(seat, _unstored(seat)[0])
    work = stored.work
    latest = attempts.of_work(db(), stored.id, work.steps - 1)[:1]
    if not latest or (request.args.get("again") == str(work.steps) and not work.outcome):
        return _sitting(seat, work)
    return _sitting(seat, work, latest[0].feedback, left_to_mend(latest[0].answer, latest[0].feedback))


def _attempt(seat: Seat, action: Action, given: Answer) -> Sitting:
    who, stored = visitor(), _stored(seat)
    before, unstored = (stored.work, []) if stored else _unstored(seat)
    key, stamped = _key(seat, before.puzzle), [*field("stamp").split(".", 2), "", ""][:2]
    if not hmac.compare_digest(field("stamp").encode(), _stamp(key, *stamped).encode()):
        return replace(_as_it_stands(seat), notice=out_of_date(given))
    step, shown_at = map(int, stamped)
    if step != before.steps or before.outcome:
        return _already_taken(seat, step, action, given)
    # Grading can take a search, so it is done before the write lock is taken.
    work, attempt = apply_attempt(before, action, given, seat.terms)
    if action is Action.HINT and not who.learner:
        session["hints"] = [*session.get("hints", []), key][-_MOST_WAITING:]
        return _sitting(seat, work, attempt.grade.feedback, given)
    with db().writing():
        learner_id, latest = who.kept(), _stored(seat)
        if (latest and latest.work.steps) != (stored and stored.work.steps):
            return _already_taken(seat, step, action, given)
        for hinted, hint in unstored:
            attempts.record(db(), learner_id, seat.source, seat.slot, hinted, hint, who.when, None)
        millis = max(1, round(who.now * 1000) - shown_at)
        attempts.record(db(), learner_id, seat.source, seat.slot, work, attempt, who.when, millis)
        if work.outcome and seat.on_finish:
            seat.on_finish()
    return _sitting(seat, work, attempt.grade.feedback, left_to_mend(given, attempt.grade.feedback))


def _already_taken(seat: Seat, step: int, action: Action, given: Answer) -> Sitting:
    """A double click or a resend gets the first reply again; anything else is told that it came too late."""
    stored = _stored(seat)
    taken = attempts.of_work(db(), stored.id, step)[:1] if stored else []
    same = [(one.action, one.answer) for one in taken] == [(action, given)] or (not stored and action is Action.HINT)
    return replace(_as_it_stands(seat), notice=None if same else out_of_date(given))
