"""Starting a game, past games, and records in and out."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.games import import_game, start_game
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.guided import TWO_PLAYERS, Setup
from trainer.games.record import read_record, write_record
from trainer.queries.games import past_games
from trainer.queries.path import path_progress
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Form, Number, TextOrFile, signs_field
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import download, render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("lobby", __name__)
_CHOOSE = _("Choose an opponent, a colour and how much help you want.")
_OPPONENTS = [
    (1, _("1 · Beginner")),
    (2, _("2 · Careful")),
    (3, _("3 · Sharp")),
    (4, _("4 · Strong")),
    (5, _("5 · Master")),
    (TWO_PLAYERS, _("A friend at this screen")),
]


class NewGameForm(Form):
    level = Number(_("Opponent"), _OPPONENTS, _CHOOSE, default=1)
    side = Choice(_("My colour"), [("b", _("Blue, moves first")), ("r", _("Red"))], _CHOOSE, default="b")
    guidance = Choice(_("Help"), list(GUIDANCE_NAMES.items()), _CHOOSE, default=Guidance.SQUARES)
    signs = signs_field()

    def setup(self) -> Setup:
        return Setup(Side(self.side.data), self.level.data, Guidance(self.guidance.data))


class RecordForm(Form):
    text = TextOrFile(_("Paste the moves, each with its sum"))


@pages.get("/play")
def lobby() -> Response:
    progress = path_progress(current_visitor())
    # Someone on the path is offered the signs that they know. With adding alone, a game has too few moves to be fun.
    signs = max(progress.known.signs, "+-", key=len) if progress.solved else ALL_SIGNS
    return _lobby_page(NewGameForm(data={"signs": signs}))


@pages.post("/play")
def start() -> Response:
    form = NewGameForm.sent()
    try:
        visitor = current_visitor()
        board = visitor.packs.board.limited_to(form.check().signs.data or ALL_SIGNS)
        key = start_game(visitor, form.setup(), Position.start(board))
    except InputError as refusal:
        return _lobby_page(form, refusal)
    return see_other(url_for("game.show", key=key))


def _lobby_page(form: NewGameForm, refusal: InputError | None = None) -> Response:
    past, older = past_games(current_visitor(), sent_number("skip") or 0)
    return render_page("play/lobby.html", refusal, form=form, past=past, older=older)


@pages.route("/play/import", methods=GET_AND_POST)
def import_record() -> Response:
    if not is_post():
        return render_page("play/import.html", form=RecordForm())
    visitor, form = current_visitor(), RecordForm.sent()
    try:
        key = import_game(visitor, read_record(form.text.data, visitor.packs.board))
    except InputError as refusal:
        return render_page("play/import.html", refusal, form=form)
    return see_other(url_for("review.show", key=key))


@pages.get("/play/<key>/record.txt")
def export_record(key: str) -> Response:
    record = write_record(own_game(current_visitor(), key).game, str(_("Last Digit")))
    return download(record.encode(), f"game-{key[:6]}.txt", "text/plain")
