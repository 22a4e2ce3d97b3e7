"""The analysis board. The line being tried travels in the address, and nothing is stored."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.play.games import start_game
from trainer.engine.position import Position, Side
from trainer.games.coach import Guidance
from trainer.games.guided import Setup
from trainer.queries.play.analysis import analyse, play_line, start_in_game, start_in_puzzle
from trainer.text.errors import InputError
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_answer, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.play.analysis_view import analysis_view
from trainer.web.site import current_visitor

pages = Blueprint("analysis", __name__)
_LEVEL_TO_PLAY_ON = 3


@pages.route("/play/<key>/analysis/<id:ply>", methods=GET_AND_POST)
def of_game(key: str, ply: int) -> Response:
    start = start_in_game(current_visitor(), key, ply)
    stored = own_game(current_visitor(), key)
    own_side = stored.setup.side
    if stored.setup.at_one_screen:
        own_side = start.turn
    url = url_for(".of_game", key=key, ply=ply)
    leave_url = url_for("review.show", key=key, ply=ply)
    return _board_page(start, url, leave_url, own_side, flipped=stored.flipped)


@pages.route("/progress/work/<id:work_id>/analysis", methods=GET_AND_POST)
def of_puzzle(work_id: int) -> Response:
    start = start_in_puzzle(current_visitor(), work_id)
    url = url_for(".of_puzzle", work_id=work_id)
    leave_url = url_for("progress.work", work_id=work_id)
    return _board_page(start, url, leave_url, start.turn, flipped=False)


def _board_page(start: Position, url: str, leave_url: str, own_side: Side, flipped: bool) -> Response:
    """Show the line that was sent, with any move that was picked. A POST plays on against the computer."""
    visitor = current_visitor()
    line = sent_text("line").split()
    game = play_line(visitor, start, line)
    if is_post() and not game.position.winner:
        return _play_on(game.position, own_side)
    notice = None
    if pick := sent_answer().pick:
        try:
            game = play_line(visitor, start, [*line, pick])
        except InputError as refusal:
            notice = refusal.phrase
    view = analysis_view(analyse(game), flipped=flipped, url=url, leave_url=leave_url, notice=notice)
    return render_page("play/analysis.html", view=view)


def _play_on(position: Position, own_side: Side) -> Response:
    setup = Setup(side=own_side, level=_LEVEL_TO_PLAY_ON, guidance=Guidance.SQUARES, from_analysis=True)
    key = start_game(current_visitor(), setup, position)
    return see_other(url_for("game.show", key=key))
