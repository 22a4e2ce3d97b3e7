"""A class's live address: it begins an activity, and is its projector for as long as that runs."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import or_404, own_class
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
    school_class = own_class(visitor, class_id)
    activity = running_in(visitor.db, school_class.id, visitor.now)
    return live_screens.projector(activity.id) if activity else _choices_page(school_class)


@pages.post("/classes/<id:class_id>/live")
def act(class_id: int) -> Response:
    visitor, url = current_visitor(), url_for(".show", class_id=class_id)
    school_class = own_class(visitor, class_id)
    if sent_text("action"):
        latest = next(iter(latest_in(visitor.db, school_class.id)), None)
        return live_screens.control(sent_number("activity") or or_404(latest).id)
    try:
        if sent_text("opponent"):
            game = ClassGameForm.sent().check()
            begin_class_game(visitor, class_id, game.opponent.data, game.signs.data or ALL_SIGNS)
        elif sent_text("minutes"):
            terms = TournamentForm.sent().check()
            start = terms.start(visitor.packs_for(school_class.board).board)
            begin_tournament(visitor, class_id, terms.minutes.data, start, not terms.by_hand.data)
        else:
            form = RoundForm.sent().check()
            return reply_for(wait_for(prepare_round(visitor, class_id, form.source.data, *form.terms())), back=url)
    except InputError as refusal:
        return _choices_page(school_class, refusal)
    return see_other(url)


def _choices_page(school_class: SchoolClass, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    return render_page(
        "live/choices.html",
        refusal,
        school_class=school_class,
        round_form=RoundForm().offering(sets_for_rounds(visitor.db, school_class.id)),
        game_form=ClassGameForm(data={"signs": school_class.signs}),
        tournament_form=TournamentForm.sent()
        if sent_text("minutes")
        else TournamentForm(data={"tournament_signs": school_class.signs}),
        earlier=latest_in(visitor.db, school_class.id),
    )
