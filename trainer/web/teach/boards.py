"""A teacher's own boards."""

from flask import abort
from werkzeug import Response

from trainer.engine.board import Board, board_of
from trainer.puzzles.feedback import Drawing
from trainer.school.sheets import read_board
from trainer.store import classes
from trainer.text.translation import _
from trainer.web.pages import GET_POST, download, name_field, page, posted, refusal_shown, see_other, text_or_file
from trainer.web.site import db
from trainer.web.teach.access import teacher_id, teachers_blueprint

pages = teachers_blueprint("boards")


def _drawn(digits: str) -> tuple[Drawing, Board]:
    board = board_of(digits)
    return Drawing.empty(board), board


@pages.route("/boards", methods=GET_POST)
def boards() -> Response:
    with refusal_shown():
        if posted():
            source = text_or_file()
            board = read_board(source if isinstance(source, bytes) else source.encode())
            classes.add_board(db(), teacher_id(), name_field("name"), board)
            return see_other("/teach/boards", _("The board is saved. Choose it in a class's settings."))
    return page("teach/boards.html", boards=classes.boards(db(), teacher_id()), drawn=_drawn, sample=Board.standard())


def _own_digits(board_id: int) -> str:
    return next((row["digits"] for row in classes.boards(db(), teacher_id()) if row["id"] == board_id), "") or abort(
        404
    )


@pages.get("/boards/<id:board_id>")
def sheet(board_id: int) -> Response:
    empty, board = _drawn(_own_digits(board_id))
    return page("learn/board_sheet.html", on=board, empty=empty)


@pages.get("/boards/<id:board_id>/board.txt")
def as_file(board_id: int) -> Response:
    return download(f"{board_of(_own_digits(board_id))}\n".encode(), "board.txt", "text/plain")
