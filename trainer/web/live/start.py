"""A class's live address: it begins an activity, and is its projector for as long as that runs."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound, own_class
from trainer.actions.live.class_game import begin_class_game
from trainer.actions.live.rounds import prepare_round
from trainer.actions.live.tournament import begin_tournament
from trainer.actions.once import earlier_receipt
from trainer.engine.table import ALL_SIGNS
from trainer.queries.live.activities import for_projector, latest_in, sets_for_rounds
from trainer.school.activity import Activity
from trainer.school.people import SchoolClass
from trainer.text.errors import InputError
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.live import screens
from trainer.web.live.forms import ClassGameForm, RoundForm, TournamentForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("live_start")


@pages.get("/classes/<id:class_id>/live")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    activity = for_projector(visitor, school_class)
    if activity:
        return screens.projector(activity.id)
    return _choices_page(school_class)


@pages.post("/classes/<id:class_id>/live")
def act(class_id: int) -> Response:
    """The projector's buttons share this address with the three forms that begin an activity."""
    school_class = own_class(current_visitor(), class_id)
    if sent_text("action"):
        return screens.control(sent_number("activity") or _latest_activity_id(school_class))
    running = for_projector(current_visitor(), school_class)
    if running and sent_text("ask") and not earlier_receipt(current_visitor()):
        return _ask_before_replacing(school_class, running)
    try:
        if sent_text("opponent"):
            return _begin_class_game(school_class)
        if sent_text("minutes"):
            return _begin_tournament(school_class)
        return _begin_round(school_class)
    except InputError as refusal:
        return _choices_page(school_class, refusal)


def _ask_before_replacing(school_class: SchoolClass, running: Activity) -> Response:
    fields = {name: value for name, value in request.form.items() if name not in ("csrf_token", "nonce", "ask")}
    url = url_for(".show", class_id=school_class.id)
    return render_page("live/replace.html", running=running, url=url, fields=fields)


def _latest_activity_id(school_class: SchoolClass) -> int:
    latest = latest_in(current_visitor(), school_class)
    if not latest:
        raise NotFound
    return latest[0].id


def _begin_class_game(school_class: SchoolClass) -> Response:
    form = ClassGameForm.sent().check()
    signs = form.signs.data or ALL_SIGNS
    begin_class_game(current_visitor(), school_class.id, form.opponent.data, signs)
    return see_other(url_for(".show", class_id=school_class.id))


def _begin_tournament(school_class: SchoolClass) -> Response:
    visitor = current_visitor()
    form = TournamentForm.sent().check()
    start = form.start(visitor.packs_for(school_class.board).board)
    begin_tournament(visitor, school_class.id, form.minutes.data, start, pairs_by_itself=not form.by_hand.data)
    return see_other(url_for(".show", class_id=school_class.id))


def _begin_round(school_class: SchoolClass) -> Response:
    form = RoundForm.sent().check()
    signs = sent_text("signs")
    job_id = prepare_round(current_visitor(), school_class.id, form.source.data, form.timer(), form.team_count(), signs)
    return reply_for(wait_for(job_id), back=url_for(".show", class_id=school_class.id))


def _choices_page(school_class: SchoolClass, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    if sent_text("minutes"):
        tournament_form = TournamentForm.sent()
    else:
        tournament_form = TournamentForm(data={"tournament_signs": school_class.signs})
    return render_page(
        "live/choices.html",
        refusal,
        school_class=school_class,
        url=url_for(".show", class_id=school_class.id),
        round_form=RoundForm().offering(sets_for_rounds(visitor, school_class)),
        game_form=ClassGameForm(data={"signs": school_class.signs}),
        tournament_form=tournament_form,
        earlier=latest_in(visitor, school_class),
    )
