"""Quick reckoning. The server keeps the clock; the page only shows it."""

import secrets

from flask import Blueprint, abort
from werkzeug import Response

from trainer.learning.progress import Action, Attempt
from trainer.learning.quick import GRACE_SECONDS, ROUND_SECONDS, grade_fact, question, score
from trainer.puzzles.kind import Result
from trainer.store import rounds
from trainer.web import tickets
from trainer.web.pages import GET_POST, answer, is_htmx, number, page, posted, see_other
from trainer.web.site import db
from trainer.web.visitor import NOBODY, visitor

pages = Blueprint("quick", __name__)


@pages.route("/quick", methods=GET_POST)
def start() -> Response:
    who = visitor()
    if posted():
        ticket = [secrets.token_hex(8), who.now, who.knows_powers(), tickets.seal(who.token), who.learner_id]
        return see_other(f"/quick/{tickets.sign('quick', ticket)}")
    return page("learn/quick_start.html", best=rounds.best(db(), who.learner_id))


@pages.route("/quick/<ticket>", methods=GET_POST)
def play(ticket: str) -> Response:
    who = visitor()
    nonce, begun_at, powers, browser, learner_id = tickets.read_or_404("quick", ticket)
    if browser != tickets.seal(who.token) or learner_id not in (NOBODY, who.learner_id):
        abort(404)
    # The questions follow from the seed, so it is not in the ticket.
    seed, left = tickets.seal("quick", nonce), begun_at + ROUND_SECONDS - who.now
    if posted():
        _take(seed, begun_at, powers, in_time=left > -GRACE_SECONDS)
        if not is_htmx():
            return see_other(f"/quick/{ticket}")
    so_far = rounds.find(db(), who.learner_id, seed)
    answers = rounds.answers(db(), so_far.id)
    graded = [one for one in answers if one.result != Result.FREE]
    values = {
        "graded": [(question(seed, place, powers), one) for place, one in enumerate(graded)],
        "slip": answers[-1] if answers and answers[-1].result == Result.FREE else None,
        "so_far": so_far,
        "score": score(so_far.hits, so_far.misses),
    }
    if left <= 0:
        return page("learn/quick_done.html", best=rounds.best(db(), who.learner_id, seed), **values)
    return page("learn/quick.html", fact=question(seed, so_far.asked, powers), left=left, **values)


def _take(seed: str, begun_at: float, powers: bool, in_time: bool) -> None:
    who, given, step = visitor(), answer(), number("step")
    with db().writing():
        learner_id = who.kept()
        so_far = rounds.find(db(), learner_id, seed)
        if step != so_far.steps:
            return
        asked_at = max([begun_at, *(one.at for one in rounds.answers(db(), so_far.id) if one.result != Result.FREE)])
        attempt = Attempt(Action.ANSWER, given, grade_fact(question(seed, so_far.asked, powers), given))
        millis = max(1, round((who.now - asked_at) * 1000))
        rounds.record(db(), learner_id, seed, begun_at, attempt, who.when, millis, in_time)
