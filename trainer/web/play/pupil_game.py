"""A pupil's game, in play or finished, as their teacher sees it."""

from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.queries.play.games import pupils_game
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, unchanged
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.play.pupil_game_view import pupil_game_view
from trainer.web.site import current_visitor

pages = teachers_blueprint("pupils_games")


@pages.get("/pupils/<id:pupil_id>/games/<key>")
def show(pupil_id: int, key: str) -> Response:
    visitor = current_visitor()
    pupil, _school_class = own_pupil(visitor, pupil_id)
    stored = pupils_game(visitor, pupil, key)
    plies = sent_number("ply")
    if is_htmx() and sent_text("since") == str(stored.version):
        return unchanged()
    return render_page("play/pupil_game.html", view=pupil_game_view(visitor, pupil, stored, plies))
