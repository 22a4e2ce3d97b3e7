"""The teacher's two views of a live activity: the projector, and her own device, which names names."""

from functools import lru_cache
from typing import Any

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_activity
from trainer.actions.live.activities import hide_sum
from trainer.actions.live.controls import press_control
from trainer.actions.live.rounds import give_practice_on_round
from trainer.actions.live.tournament import pair_chosen
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.classes.classes import present_pupils
from trainer.queries.live.class_game import class_game
from trainer.queries.live.rounds import count_answered, question_wall, round_grid, round_scores
from trainer.queries.live.tournament import tournament
from trainer.queries.watching import watch_activity
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other, unchanged
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.live.forms import PairForm
from trainer.web.site import current_visitor, public_address, site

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
    if is_htmx() and sent_text("seen") == str(watch.seen):
        return unchanged()
    endpoint = "live_screens.projector" if on_projector else "live_screens.by_name"
    return render_page(
        f"live/{_template(activity) if on_projector else 'by_name'}.html",
        refusal,
        activity=activity,
        school_class=school_class,
        watch=watch,
        live_url=url_for(endpoint, activity_id=activity_id, seen=watch.seen),
        on_projector=on_projector,
        address=public_address()[0],
        **_what_it_shows(activity, on_projector),
    )


def _template(activity: Activity) -> str:
    if activity.phase is Phase.GATHERING:
        return "gathering"
    if activity.kind is ActivityKind.ROUND:
        return "round_end" if activity.has_ended else "round"
    return "tournament" if activity.kind is ActivityKind.TOURNAMENT else "class_game"


def _what_it_shows(activity: Activity, on_projector: bool) -> dict[str, Any]:
    visitor = current_visitor()
    db = visitor.db
    if activity.kind is ActivityKind.TOURNAMENT:
        form, state = PairForm(), tournament(db, activity)
        form.blue.options = [
            (pupil.id, pupil.listed_name)
            for pupil in present_pupils(db, activity.class_id)
            if pupil.id not in state.playing
        ]
        form.red.options = [*form.blue.options[:0:-1], ("", _("The computer")), *form.blue.options[:1]]
        return {"tournament": state, "pair_form": form}
    grid = round_grid(db, activity)
    if activity.kind is ActivityKind.CLASS_GAME:
        return {"grid": grid, "class_game": class_game(db, activity)}
    values: dict[str, Any] = {"grid": grid, "scores": round_scores(visitor.folder, activity)}
    if activity.phase is Phase.OPEN:
        values["answered"] = count_answered(db, activity, grid.questions[-1])
    if activity.phase is Phase.CLOSED:
        values |= {"wall": question_wall(db, activity, grid.questions[-1])}
        values |= {"solution": _solution(grid.questions[-1].puzzle)} if on_projector else {}
    return values


@lru_cache(maxsize=64)
def _solution(puzzle: Puzzle) -> list[Feedback]:
    """Remembered, as working out a mate takes a search."""
    return [step for step in kind_of(puzzle).worked(puzzle, {}) if step.tone != "hint"]


def control(activity_id: int) -> Response:
    visitor, on_projector = current_visitor(), not sent_text("by_name")
    button, _space, tie_break = sent_text("action").partition(" ")
    try:
        press_control(visitor, activity_id, button, sent_number("at"), tie_break)
    except InputError as refusal:
        return _screen(activity_id, on_projector, refusal)
    if is_htmx() and button != "end":
        return _screen(activity_id, on_projector)
    return see_other(
        url_for("live_screens.projector" if on_projector else "live_screens.by_name", activity_id=activity_id)
    )


@pages.post("/live/<id:activity_id>/practice")
def give_practice(activity_id: int) -> Response:
    job = wait_for(give_practice_on_round(current_visitor(), activity_id))
    return reply_for(job, back=url_for(".by_name", activity_id=activity_id))


@pages.post("/live/<id:activity_id>/pair")
def pair(activity_id: int) -> Response:
    form = PairForm.sent()
    try:
        pair_chosen(current_visitor(), activity_id, form.check().blue.data, form.red.data)
    except InputError as refusal:
        return _screen(activity_id, False, refusal)
    return see_other(url_for(".by_name", activity_id=activity_id))


@pages.post("/classes/<id:class_id>/wall")
def change_wall(class_id: int) -> Response:
    hide_sum(current_visitor(), class_id, sent_text("hide") or None)
    return see_other(local_address(sent_text("back")) or url_for("live_start.show", class_id=class_id))
