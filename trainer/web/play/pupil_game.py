"""A pupil's game, in play or finished, as their teacher sees it."""

from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.games.game_view import GameView, review_step
from trainer.queries.play.games import pupils_game, rival_of
from trainer.queries.watching import watch_game
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, unchanged
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("pupils_games")


@pages.get("/pupils/<id:pupil_id>/games/<key>")
def show(pupil_id: int, key: str) -> Response:
    visitor = current_visitor()
    pupil, school_class = own_pupil(visitor, pupil_id)
    stored, ply = pupils_game(visitor, pupil, key), sent_number("ply")
    if is_htmx() and sent_text("since") == str(stored.version):
        return unchanged()
    return render_page(
        "play/pupil_game.html",
        pupil=pupil,
        school_class=school_class,
        stored=stored,
        rival=rival_of(visitor.db, pupil, stored),
        step=review_step(stored.game, [], len(stored.game.turns) if ply is None else ply),
        result=GameView(stored.guided).result,
        watch=watch_game(visitor, key),
    )
