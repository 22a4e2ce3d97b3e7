"""The rules, the appendix table, and the board as a sheet to print."""

from flask import Blueprint
from werkzeug import Response

from trainer.engine.board import Board
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing
from trainer.web.helpers.reading import is_htmx, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.learn.rules_view import rules_view
from trainer.web.learn.table_view import reference_rows
from trainer.web.site import current_visitor

pages = Blueprint("reference", __name__)


@pages.get("/rules")
def rules() -> Response:
    return render_page("learn/rules.html", view=rules_view())


@pages.get("/table")
def table() -> Response:
    entry = None
    if sent_text("fact"):
        entry = TableEntry.from_key(sent_text("fact"))
    if is_htmx():
        return render_page("learn/sample_sum.html", entry=entry)
    return render_page("learn/table.html", entry=entry, rows=reference_rows())


@pages.get("/board")
def board_sheet() -> Response:
    board = current_visitor().packs.board
    return render_page(
        "learn/board_sheet.html", on=board, drawing=Drawing.empty(board), is_standard=board == Board.standard()
    )
