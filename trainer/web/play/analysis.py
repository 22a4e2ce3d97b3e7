"""The analysis board. The line being tried travels in the address, and nothing is stored."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.play.games import start_game
from trainer.engine.position import Position
from trainer.games.coach import Guidance
from trainer.games.game_view import targets_in
from trainer.games.guided import Setup
from trainer.queries.play.analysis import analyse, play_line, start_in_game, start_in_puzzle
from trainer.text.errors import InputError
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_answer, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("analysis", __name__)
_LEVEL_TO_PLAY_ON = 3


@pages.route("/play/<key>/analysis/<id:ply>", methods=GET_AND_POST)
def of_game(key: str, ply: int) -> Response:
    start = start_in_game(current_visitor(), key, ply)
    flipped = own_game(current_visitor(), key).flipped
    return _board_page(start, flipped, url_for(".of_game", key=key, ply=ply), url_for("review.show", key=key, ply=ply))


@pages.route("/progress/work/<id:work_id>/analysis", methods=GET_AND_POST)
def of_puzzle(work_id: int) -> Response:
    start = start_in_puzzle(current_visitor(), work_id)
    return _board_page(start, False, url_for(".of_puzzle", work_id=work_id), url_for("progress.work", work_id=work_id))


def _board_page(start: Position, flipped: bool, url: str, back: str) -> Response:
    visitor, notice = current_visitor(), None
    line = sent_text("line").split()
    game = play_line(visitor, start, line)
    if is_post() and not game.position.winner:
        setup = Setup(game.position.turn, _LEVEL_TO_PLAY_ON, Guidance.SQUARES, from_analysis=True)
        return see_other(url_for("game.show", key=start_game(visitor, setup, game.position)))
    if pick := sent_answer().pick:
        try:
            game = play_line(visitor, start, [*line, pick])
        except InputError as refusal:
            notice = refusal.phrase
    return render_page(
        "play/analysis.html",
        analysis=analyse(game),
        targets=targets_in(game.position),
        flipped=flipped,
        url=url,
        back=back,
        notice=notice,
    )
