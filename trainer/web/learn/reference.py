"""The rules, the appendix table, and the board as a sheet to print."""

from flask import Blueprint
from werkzeug import Response

from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing
from trainer.queries.learn.examples import example, sample_game
from trainer.web.helpers.reading import is_htmx, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("reference", __name__)


@pages.get("/rules")
def rules() -> Response:
    game, moments = sample_game()
    return render_page("learn/rules.html", example=example, game=game, moments=moments)


@pages.get("/table")
def table() -> Response:
    fact = TableEntry.from_key(sent_text("fact")) if sent_text("fact") else None
    return render_page("learn/sample_sum.html" if is_htmx() else "learn/table.html", fact=fact)


@pages.get("/board")
def board_sheet() -> Response:
    board = current_visitor().packs.board
    return render_page("learn/board_sheet.html", on=board, empty=Drawing.empty(board))
