"""A pupil's side of their class's live activity."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.accounts.presence import ensure_present
from trainer.actions.live.activities import ensure_joined
from trainer.actions.live.rounds import add_further_sum
from trainer.games.game_view import targets_in
from trainer.queries.learn.puzzles import puzzle_view
from trainer.queries.live import questions as live_question
from trainer.queries.live.activities import for_pupil, of_own_class
from trainer.queries.live.class_game import ClassGame, game_of_class
from trainer.queries.live.rounds import round_scores
from trainer.queries.live.tournament import tournament_points, waiting_game
from trainer.queries.watching import watch_live
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.text.translation import Phrase
from trainer.web.accounts.account import CodeForm
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_htmx, is_post, sent_answer, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("live", __name__, url_prefix="/live")


@pages.get("")
def show() -> Response:
    visitor = current_visitor()
    if visitor.learner is None or visitor.learner.class_id is None:
        return render_page("accounts/join.html", form=CodeForm(), guests=[])
    return _page()


@pages.route("/<id:activity_id>/<id:number>", methods=GET_AND_POST)
def answer(activity_id: int, number: int) -> Response:
    visitor = current_visitor()
    activity = of_own_class(visitor, activity_id)
    question = live_question.asked_question(visitor.db, activity, number)
    ensure_joined(visitor, activity)
    view = take_attempt(live_question.question_context(activity, question), url_for(".show"))
    return _page(view.notice, (activity_id, number) if is_post() else None)


@pages.post("/<id:activity_id>/<id:number>/sum")
def further_sum(activity_id: int, number: int) -> Response:
    visitor = current_visitor()
    add_further_sum(visitor, of_own_class(visitor, activity_id), number, sent_answer().sum)
    return _page(None, (activity_id, number)) if is_htmx() else see_other(url_for(".show"))


def _page(notice: Phrase | None = None, answered: tuple[int, int] | None = None) -> Response:
    """Always where the class is now. `answered` is the activity and question that this request was for."""
    visitor = current_visitor()
    watch, activity = watch_live(visitor), for_pupil(visitor)
    state = f"{activity.id}.{activity.number}.{activity.phase}" if activity else "none"
    if activity and (key := waiting_game(visitor.db, activity, visitor.learner_id)):
        return see_other(url_for("game.show", key=key))
    if is_htmx() and sent_text("since") == state:
        return unchanged()
    values: dict[str, Any] = {"activity": activity, "watch": watch, "live_url": url_for(".show", since=state)}
    if activity is None:
        return render_page("live/waiting.html", **values)
    values["team"] = ensure_joined(visitor, activity)
    values["moved_on"] = answered not in (None, (activity.id, activity.number))
    if activity.kind is ActivityKind.TOURNAMENT:
        ensure_present(visitor)
        site().timekeeper.wake()
        points = tournament_points(visitor.db, activity)[visitor.learner_id]
        return render_page("live/waiting.html", points=points, **values)
    if activity.kind is ActivityKind.CLASS_GAME:
        values["class_game"] = ClassGame(game_of_class(visitor.db, activity), [])
    elif activity.phase in (Phase.CLOSED, Phase.ENDED):
        values["scores"] = round_scores(visitor.folder, activity)
    if activity.phase in (Phase.GATHERING, Phase.ENDED):
        return render_page("live/waiting.html", **values)
    return _question_page(activity, None if values["moved_on"] else notice, values)


def _question_page(activity: Activity, notice: Phrase | None, values: dict[str, Any]) -> Response:
    visitor, place = current_visitor(), {"activity_id": activity.id, "number": activity.number}
    question = live_question.asked_question(visitor.db, activity, activity.number)
    view = puzzle_view(visitor, live_question.question_context(activity, question), request.args.get("again"))
    view, url, further = replace(view, notice=notice), cached_url_for("live.answer", **place), None
    closed = question.closed_after is not None
    late = live_question.came_late(visitor.db, view, question)
    if not closed and view.work_id and view.progress.outcome and activity.kind is ActivityKind.ROUND:
        view = live_question.before_reveal(view)
        if further := live_question.further_sums(visitor.db, or_404(view.work_id), view.progress):
            view, url = live_question.further_view(further, view), cached_url_for("live.further_sum", **place)
    if closed and not view.progress.outcome and not late:
        # "Try again" no longer holds.
        view = replace(view, feedback=None)
    targets = targets_in(question.puzzle.position) if activity.kind is ActivityKind.CLASS_GAME else None
    return render_page(
        "live/question.html", view=view, url=url, closed=closed, late=late, further=further, targets=targets, **values
    )
