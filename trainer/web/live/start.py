"""A class's live address: it begins an activity, and is its projector for as long as that runs."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import found, own_class
from trainer.actions.live.class_game import begin_class_game
from trainer.actions.live.rounds import prepare_round
from trainer.actions.live.tournament import begin_tournament
from trainer.engine.table import ALL_SIGNS
from trainer.queries.live.activities import latest_in, running_in, sets_for_rounds
from trainer.school.people import SchoolClass
from trainer.text.errors import InputError
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.live import screens as live_screens
from trainer.web.live.forms import ClassGameForm, RoundForm, TournamentForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("live_start")


@pages.get("/classes/<id:class_id>/live")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    group = own_class(visitor, class_id)
    activity = running_in(visitor.db, group.id, visitor.now)
    return live_screens.projector(activity.id) if activity else _choices_page(group)


@pages.post("/classes/<id:class_id>/live")
def act(class_id: int) -> Response:
    visitor, url = current_visitor(), url_for(".show", class_id=class_id)
    group = own_class(visitor, class_id)
    if sent_text("action"):
        latest = next(iter(latest_in(visitor.db, group.id)), None)
        return live_screens.control(sent_number("activity") or found(latest).id)
    try:
        if sent_text("opponent"):
            game = ClassGameForm.sent().check()
            begin_class_game(visitor, class_id, game.opponent.data, game.signs.data or ALL_SIGNS)
        elif sent_text("minutes"):
            terms = TournamentForm.sent().check()
            start = terms.start(visitor.packs_for(group.board).board)
            begin_tournament(visitor, class_id, terms.minutes.data, start, not terms.by_hand.data)
        else:
            form = RoundForm.sent().check()
            return reply_for(wait_for(prepare_round(visitor, class_id, form.source.data, *form.terms())), back=url)
    except InputError as refusal:
        return _choices_page(group, refusal)
    return see_other(url)


def _choices_page(group: SchoolClass, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    return render_page(
        "live/choices.html",
        refusal,
        group=group,
        round_form=RoundForm().offering(sets_for_rounds(visitor.db, group.id)),
        game_form=ClassGameForm(data={"signs": group.signs}),
        tournament_form=TournamentForm.sent()
        if sent_text("minutes")
        else TournamentForm(data={"tournament_signs": group.signs}),
        earlier=latest_in(visitor.db, group.id),
    )
