"""The teacher's two views of a live activity: the projector, and her own device, which names names."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_activity
from trainer.actions.live.activities import hide_sum
from trainer.actions.live.controls import press_control
from trainer.actions.live.rounds import give_practice_on_round
from trainer.actions.live.tournament import pair_chosen, stop_game
from trainer.queries.watching import watch_activity
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.text.errors import InputError
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other, unchanged
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.live.by_name_view import ByNameView, by_name_view
from trainer.web.live.forms import PairForm
from trainer.web.live.projector_view import ProjectorView, projector_view
from trainer.web.site import current_visitor, site

pages = teachers_blueprint("live_screens")


@pages.get("/live/<id:activity_id>")
def projector(activity_id: int) -> Response:
    return _screen(activity_id, on_projector=True)


@pages.get("/live/<id:activity_id>/pupils")
def by_name(activity_id: int) -> Response:
    return _screen(activity_id, on_projector=False)


def _screen(activity_id: int, on_projector: bool, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    watch = watch_activity(visitor, activity_id)
    activity, school_class = own_activity(visitor, activity_id)
    site().timekeeper.wake()
    if activity.kind is ActivityKind.CLASS_GAME and activity.phase is Phase.CLOSED:
        site().runners.wake()
    # A pupil who leaves a tournament raises no event, so that page asks again by itself.
    shows_who_is_away = activity.kind is ActivityKind.TOURNAMENT and not on_projector
    if is_htmx() and sent_text("seen") == str(watch.seen) and not shows_who_is_away:
        return unchanged()
    view = _view(activity, on_projector)
    return render_page(
        view.template,
        refusal,
        view=view,
        activity=activity,
        school_class=school_class,
        on_projector=on_projector,
        watch=watch,
        live_url=_screen_url(activity_id, on_projector, seen=watch.seen),
    )


def _view(activity: Activity, on_projector: bool) -> ProjectorView | ByNameView:
    if on_projector:
        return projector_view(current_visitor(), activity)
    return by_name_view(current_visitor(), activity)


def _screen_url(activity_id: int, on_projector: bool, seen: int | None = None) -> str:
    if on_projector:
        return url_for("live_screens.projector", activity_id=activity_id, seen=seen)
    return url_for("live_screens.by_name", activity_id=activity_id, seen=seen)


def control(activity_id: int) -> Response:
    """Carry out a press of a button, and answer with the screen that it was on."""
    on_projector = not sent_text("by_name")
    button, _space, tie_break = sent_text("action").partition(" ")
    try:
        press_control(current_visitor(), activity_id, button, sent_number("at"), tie_break)
    except InputError as refusal:
        return _screen(activity_id, on_projector, refusal)
    if is_htmx() and button != "end":
        return _screen(activity_id, on_projector)
    return see_other(_screen_url(activity_id, on_projector))


@pages.post("/live/<id:activity_id>/practice")
def give_practice(activity_id: int) -> Response:
    job = wait_for(give_practice_on_round(current_visitor(), activity_id))
    if sent_text("by_name"):
        return reply_for(job, back=url_for(".by_name", activity_id=activity_id))
    # The set's own page lists who got it, and the class must not see that.
    return see_other(url_for(".projector", activity_id=activity_id))


@pages.post("/live/<id:activity_id>/pair")
def pair(activity_id: int) -> Response:
    form = PairForm.sent()
    try:
        form.check()
        pair_chosen(current_visitor(), activity_id, form.blue.data, form.red.data)
    except InputError as refusal:
        return _screen(activity_id, on_projector=False, refusal=refusal)
    return see_other(url_for(".by_name", activity_id=activity_id))


@pages.post("/live/<id:activity_id>/stop")
def stop(activity_id: int) -> Response:
    stop_game(current_visitor(), activity_id, sent_text("game"))
    return see_other(url_for(".by_name", activity_id=activity_id))


@pages.post("/classes/<id:class_id>/wall")
def change_wall(class_id: int) -> Response:
    hide_sum(current_visitor(), class_id, sent_text("hide") or None)
    back = local_address(sent_text("back")) or url_for("live_start.show", class_id=class_id)
    return see_other(back)
