"""A teacher's own position, which the engine solves before it may join a set."""

from werkzeug import Response

from trainer.engine.board import Board, read_square, read_squares
from trainer.engine.pairs import read_pair
from trainer.engine.position import Position, Side
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kinds import kind_named, kind_of
from trainer.puzzles.making.packs import level_of
from trainer.puzzles.puzzle import Puzzle
from trainer.store import assignments
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.pages import GET_POST, field, page, posted, refusal_shown, see_other
from trainer.web.site import db, site
from trainer.web.teach.access import own_set, teachers_blueprint
from trainer.workers import solve_within

pages = teachers_blueprint("editor")
PROOF_SECONDS = 8
_LONGEST_FIELD = 500


def _text(name: str) -> str:
    if len(field(name)) > _LONGEST_FIELD:
        raise InputError(_("A side has at most ten rings."))
    return field(name).strip()


def _position(board: Board) -> Position:
    turn = Side.RED if field("turn") == Side.RED else Side.BLUE
    return Position.of(read_squares(_text("blue")), read_squares(_text("red")), turn, board)


def _solved(board: Board) -> Puzzle:
    kind, position = kind_named(field("kind")), _position(board)
    own = position.rings(position.turn)
    typed_pair = _text("pair") or "+".join(own) * (len(own) == 2)
    pair = read_pair(position, typed_pair) if typed_pair and not kind.tactic else None
    target = read_square(_text("target")) if _text("target") and not kind.tactic else None
    question = Puzzle(kind.name, position, (), pair, target, level_of(position))
    return site().workers.wait(2 * PROOF_SECONDS, solve_within, question, PROOF_SECONDS)


def _drawing(board: Board) -> Drawing:
    """As much as can be read of what is in the fields."""
    drawing = Drawing.empty(board)
    with refusal_shown():
        drawing = Drawing.of(_position(board))
        pair, target = read_squares(_text("pair")), read_squares(_text("target"))
        return Drawing(drawing.position, tuple(pair[:2]), marks=dict.fromkeys(target[:1], "target"))
    return drawing


@pages.route("/sets/<id:set_id>/editor", methods=GET_POST)
def editor(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    board, solution = site().packs(group.board).board, None
    with refusal_shown():
        if posted():
            puzzle = _solved(board)
            if field("add"):
                assignments.add_items(db(), set_id, [(puzzle, None)])
                return see_other(f"/teach/sets/{set_id}/edit", _("The puzzle is sound, and has been added."))
            solution = puzzle, kind_of(puzzle).worked(puzzle, {})
    drawing = _drawing(board)
    return page("teach/editor.html", assignment=assignment, group=group, on=board, drawing=drawing, solution=solution)
