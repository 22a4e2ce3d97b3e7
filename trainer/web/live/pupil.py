"""A pupil's side of their class's live activity."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.actions.accounts.presence import ensure_present
from trainer.actions.live.activities import ensure_joined
from trainer.actions.live.rounds import add_further_sum
from trainer.actions.live.tournament import ensure_back
from trainer.queries.live import questions
from trainer.queries.live.activities import for_pupil, of_own_class
from trainer.queries.live.tournament import waiting_game
from trainer.queries.watching import watch_live
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.text.translation import Phrase
from trainer.web.accounts.account import CodeForm, join_page
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_htmx, is_post, sent_answer, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.live.pupil_view import question_view, waiting_view
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.site import current_visitor, site

pages = Blueprint("live", __name__, url_prefix="/live")


@pages.get("")
def show() -> Response:
    if current_visitor().class_id is None:
        return join_page(CodeForm())
    return _page()


@pages.route("/<id:activity_id>/<id:number>", methods=GET_AND_POST)
def answer(activity_id: int, number: int) -> Response:
    visitor = current_visitor()
    activity = of_own_class(visitor, activity_id)
    question = questions.asked_question(visitor, activity, number)
    ensure_joined(visitor, activity)
    view = take_attempt(questions.question_context(activity, question), url_for(".show"))
    if is_post():
        return _page(view.notice, answered=(activity_id, number))
    return _page(view.notice)


@pages.post("/<id:activity_id>/<id:number>/sum")
def further_sum(activity_id: int, number: int) -> Response:
    visitor = current_visitor()
    add_further_sum(visitor, of_own_class(visitor, activity_id), number, sent_answer().sum)
    if is_htmx():
        return _page(answered=(activity_id, number))
    return see_other(url_for(".show"))


def _page(notice: Phrase | None = None, answered: tuple[int, int] | None = None) -> Response:
    """Show where the class is now. `answered` is the activity and question that this request was for."""
    visitor = current_visitor()
    watch = watch_live(visitor)
    activity = for_pupil(visitor)
    if activity and (key := waiting_game(visitor, activity)):
        return see_other(url_for("game.show", key=key))
    state = _state_of(activity)
    if is_htmx() and sent_text("since") == state:
        return unchanged()
    live_url = url_for(".show", since=state)
    if activity is None:
        return render_page("live/waiting.html", view=waiting_view(visitor), watch=watch, live_url=live_url)

    team = ensure_joined(visitor, activity)
    moved_on = answered not in (None, (activity.id, activity.number))
    is_tournament = activity.kind is ActivityKind.TOURNAMENT
    if is_tournament:
        ensure_present(visitor)
        ensure_back(visitor, activity)
        site().timekeeper.wake()
    if is_tournament or activity.phase in (Phase.GATHERING, Phase.ENDED):
        waiting = waiting_view(visitor, activity, moved_on)
        return render_page("live/waiting.html", view=waiting, watch=watch, live_url=live_url)

    if moved_on:
        notice = None
    question = questions.pupils_question(visitor, activity, notice, request.args.get("again"))
    view = question_view(visitor, activity, question, team, moved_on)
    return render_puzzle(question.view, view.setting, "live/question.html", live=view, watch=watch, live_url=live_url)


def _state_of(activity: Activity | None) -> str:
    if activity is None:
        return "none"
    return f"{activity.id}.{activity.number}.{activity.phase}"
