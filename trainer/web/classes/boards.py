"""A teacher's own boards."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_board
from trainer.actions.classes.boards import delete_board, find_mates, save_board
from trainer.engine.board import Board, board_of
from trainer.puzzles.feedback import Drawing
from trainer.queries.classes.classes import own_boards
from trainer.school.people import SavedBoard
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.classes.forms import BoardForm
from trainer.web.helpers.replies import download, render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("boards")


class ListedBoard(NamedTuple):
    saved: SavedBoard
    board: Board
    empty: Drawing
    mates_found: Phrase


@dataclass(frozen=True)
class BoardsView:
    """The site's usual board, and the teacher's own."""

    usual: Board
    usual_empty: Drawing
    own: list[ListedBoard]
    # It shows, in the empty form, how a grid is typed.
    sample: Board


@pages.get("/boards")
def show() -> Response:
    return _boards_page(BoardForm())


@pages.post("/boards")
def add() -> Response:
    form = BoardForm.sent()
    try:
        board = form.board()
        form.check()
        save_board(current_visitor(), form.name.data, board)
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


@pages.post("/boards/<id:board_id>/mine")
def mine(board_id: int) -> Response:
    job_id = find_mates(current_visitor(), board_id)
    return see_other(url_for("jobs.progress", job_id=job_id, back=url_for(".show")))


def _boards_page(form: BoardForm, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    own = []
    for saved in own_boards(visitor):
        board = board_of(saved.digits)
        packs = visitor.packs_for(saved.digits)
        found = _("Mates in 2: {a}. Mates in 3: {b}.", a=len(packs.pack("mate-2")), b=len(packs.pack("mate-3")))
        own.append(ListedBoard(saved=saved, board=board, empty=Drawing.empty(board), mates_found=found))
    view = BoardsView(
        usual=visitor.usual_board,
        usual_empty=Drawing.empty(visitor.usual_board),
        own=own,
        sample=Board.standard(),
    )
    return render_page("classes/boards.html", refusal, form=form, view=view)


@pages.get("/boards/<id:board_id>")
def sheet(board_id: int) -> Response:
    board = board_of(own_board(current_visitor(), board_id).digits)
    return render_page("learn/board_sheet.html", on=board, drawing=Drawing.empty(board), is_standard=False)


@pages.get("/boards/<id:board_id>/board.txt")
def as_file(board_id: int) -> Response:
    board = board_of(own_board(current_visitor(), board_id).digits)
    return download(f"{board}\n".encode(), "board.txt", "text/plain")
