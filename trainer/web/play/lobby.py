"""Starting a game, past games, and records in and out."""

from flask import Blueprint, flash, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.accounts.presence import ensure_present
from trainer.actions.play.games import import_game, start_game
from trainer.actions.play.invitations import invite_friend
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS, read_signs
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.guided import FRIEND, TWO_PLAYERS, Setup
from trainer.games.ladder import LADDER
from trainer.games.record import read_record, write_record
from trainer.queries.learn.offers import within_offer
from trainer.queries.learn.path import signs_for_games
from trainer.queries.play.games import own_game_record
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import plain, whole_number
from trainer.web.helpers.fields import Choice, Form, TextOrFile, signs_field
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import download, render_page, see_other
from trainer.web.play.lobby_view import lobby_view
from trainer.web.site import current_visitor

pages = Blueprint("lobby", __name__)
# A record's warnings wait in the cookie, which has little room.
_MOST_WARNINGS = 4
_CHOOSE = _("Choose an opponent, a colour and how much help you want.")
_LEVELS = [
    ("1", _("1 · Beginner")),
    ("2", _("2 · Careful")),
    ("3", _("3 · Sharp")),
    ("4", _("4 · Strong")),
    ("5", _("5 · Master")),
]


class NewGameForm(Form):
    """The choices for a new game.

    `level` is 1 to 5, 0 for two at one screen, a key of the ladder, `friend`, or `friend-` and a classmate's id.
    """

    level = Choice(_("Or the computer at a level"), _LEVELS)
    side = Choice(_("My colour"), [("b", _("Blue, moves first")), ("r", _("Red"))], _CHOOSE, default="b")
    guidance = Choice(_("Help"), list(GUIDANCE_NAMES.items()), _CHOOSE, default=Guidance.SQUARES)
    signs = signs_field()
    clock = Choice(_("Clock"), [("", _("No clock")), ("gentle", _("10 minutes, and 10 seconds a move"))], default="")

    def setup(self) -> Setup:
        level = plain(self.level.data).strip()
        side = Side(self.side.data)
        guidance = Guidance(self.guidance.data)
        if level in LADDER:
            return Setup.on_ladder(level, side, guidance)
        if level.startswith("friend"):
            return Setup(side=side, level=FRIEND, guidance=guidance)
        if level == str(TWO_PLAYERS) or level in dict(_LEVELS):
            return Setup(side=side, level=int(level), guidance=guidance)
        raise InputError(_CHOOSE)

    def classmate_id(self) -> int | None:
        number = self.level.data.partition("-")[2]
        if not number:
            return None
        return whole_number(number)


class RecordForm(Form):
    text = TextOrFile(_("Paste the moves, each with its sum"))


@pages.get("/play")
def lobby() -> Response:
    visitor = current_visitor()
    opponent = own_game_record(visitor).next_opponent
    return _lobby_page(NewGameForm(data={"signs": signs_for_games(visitor), "level": opponent}))


@pages.post("/play")
def start() -> Response:
    form = NewGameForm.sent()
    try:
        key = _start_game_or_invite(form.check())
    except InputError as refusal:
        # The refusal has undone any guest that was made for this game.
        current_visitor().read_login()
        return _lobby_page(form, refusal)
    return see_other(url_for("game.show", key=key))


def _start_game_or_invite(form: NewGameForm) -> str:
    visitor = current_visitor()
    signs = within_offer(visitor, read_signs(form.signs.data or ALL_SIGNS))
    position = Position.start(visitor.packs.board.limited_to(signs))
    setup = form.setup()
    if setup.level == FRIEND:
        return invite_friend(visitor, setup, position, bool(form.clock.data), form.classmate_id())
    return start_game(visitor, setup, position)


def _lobby_page(form: NewGameForm, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    ensure_present(visitor)
    form.signs.options = [option for option in form.signs.options if within_offer(visitor, option[0]) == option[0]]
    view = lobby_view(visitor, skip=sent_number("skip") or 0)
    return render_page("play/lobby.html", refusal, view=view, form=form)


@pages.route("/play/import", methods=GET_AND_POST)
def import_record() -> Response:
    if not is_post():
        return render_page("play/import.html", form=RecordForm())
    visitor = current_visitor()
    form = RecordForm.sent()
    try:
        record = read_record(form.text.data, visitor.packs.board)
        key = import_game(visitor, record.game)
    except InputError as refusal:
        return render_page("play/import.html", refusal, form=form)
    for warning in record.warnings[:_MOST_WARNINGS]:
        flash(str(warning))
    return see_other(url_for("review.show", key=key))


@pages.get("/play/<key>/record.txt")
def export_record(key: str) -> Response:
    game = own_game(current_visitor(), key).game
    record = write_record(game, title=str(_("Last Digit")))
    return download(record.encode(), f"game-{key[:6]}.txt", "text/plain")
