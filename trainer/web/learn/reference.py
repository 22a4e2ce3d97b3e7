"""The rules, the appendix table, and the board as a sheet to print."""

from flask import Blueprint
from werkzeug import Response

from trainer.engine.table import Fact
from trainer.games.record import notation
from trainer.puzzles.feedback import Drawing
from trainer.web.learn.examples import example, sample_game
from trainer.web.pages import field, is_htmx, page
from trainer.web.visitor import visitor

pages = Blueprint("reference", __name__)


@pages.get("/rules")
def rules() -> Response:
    game, moments = sample_game()
    return page("learn/rules.html", example=example, game=game, moments=moments, notation=notation)


@pages.get("/table")
def table() -> Response:
    fact = Fact.from_key(field("fact")) if field("fact") else None
    return page("learn/sample_sum.html" if is_htmx() else "learn/table.html", fact=fact)


@pages.get("/board")
def board_sheet() -> Response:
    board = visitor().packs.board
    return page("learn/board_sheet.html", on=board, empty=Drawing.empty(board))
