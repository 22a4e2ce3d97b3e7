"""A teacher's own boards."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_board
from trainer.actions.classes.classes import delete_board, save_board
from trainer.engine.board import Board, board_of
from trainer.puzzles.feedback import Drawing
from trainer.queries.classes.classes import own_boards
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.classes.forms import BoardForm
from trainer.web.helpers.replies import download, render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("boards")


@pages.get("/boards")
def show() -> Response:
    return _boards_page(BoardForm())


@pages.post("/boards")
def add() -> Response:
    form = BoardForm.sent()
    try:
        board = form.board()
        save_board(current_visitor(), form.check().name.data, board)
    except InputError as refusal:
        return _boards_page(form, refusal)
    return see_other(url_for(".show"), _("The board is saved. Choose it in a class's settings."))


@pages.post("/boards/<id:board_id>/delete")
def delete(board_id: int) -> Response:
    try:
        delete_board(current_visitor(), board_id)
    except InputError as refusal:
        return _boards_page(BoardForm(), refusal)
    return see_other(url_for(".show"), _("The board has been deleted. Work that was done on it is kept."))


def _boards_page(form: BoardForm, refusal: InputError | None = None) -> Response:
    boards = own_boards(current_visitor())
    return render_page("classes/boards.html", refusal, form=form, boards=boards, drawn=_drawn, sample=Board.standard())


def _drawn(digits: str) -> tuple[Drawing, Board]:
    board = board_of(digits)
    return Drawing.empty(board), board


@pages.get("/boards/<id:board_id>")
def sheet(board_id: int) -> Response:
    empty, board = _drawn(own_board(current_visitor(), board_id).digits)
    return render_page("learn/board_sheet.html", on=board, empty=empty)


@pages.get("/boards/<id:board_id>/board.txt")
def as_file(board_id: int) -> Response:
    board = board_of(own_board(current_visitor(), board_id).digits)
    return download(f"{board}\n".encode(), "board.txt", "text/plain")
