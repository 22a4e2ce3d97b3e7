"""Starting a game, past games, and records in and out."""

from flask import Blueprint, flash, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.accounts.presence import ensure_present
from trainer.actions.play.games import import_game, start_game
from trainer.actions.play.invitations import invite_friend
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.guided import FRIEND, TWO_PLAYERS, Setup
from trainer.games.ladder import LADDER
from trainer.games.record import read_record, write_record
from trainer.queries.learn.path import signs_for_games
from trainer.queries.play.friends import challenge_waiting, classmates_here
from trainer.queries.play.games import game_record, past_games
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import plain, whole_number
from trainer.web.helpers.fields import Choice, Form, TextOrFile, signs_field
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import download, render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("lobby", __name__)
# They wait in the cookie, which has little room.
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
    """`level` is 1 to 5, 0 for two at one screen, a key of the ladder, `friend`, or `friend-` and a classmate's id."""

    level = Choice(_("Or the computer at a level"), _LEVELS)
    side = Choice(_("My colour"), [("b", _("Blue, moves first")), ("r", _("Red"))], _CHOOSE, default="b")
    guidance = Choice(_("Help"), list(GUIDANCE_NAMES.items()), _CHOOSE, default=Guidance.SQUARES)
    signs = signs_field()
    clock = Choice(_("Clock"), [("", _("No clock")), ("gentle", _("10 minutes, and 10 seconds a move"))], default="")

    def setup(self) -> Setup:
        level, side, guidance = plain(self.level.data).strip(), Side(self.side.data), Guidance(self.guidance.data)
        if level in LADDER:
            return Setup.on_ladder(level, side, guidance)
        if level.startswith("friend"):
            return Setup(side, FRIEND, guidance)
        if level in (str(TWO_PLAYERS), *dict(_LEVELS)):
            return Setup(side, int(level), guidance)
        raise InputError(_CHOOSE)

    def classmate_id(self) -> int | None:
        number = self.level.data.partition("-")[2]
        return whole_number(number) if number else None


class RecordForm(Form):
    text = TextOrFile(_("Paste the moves, each with its sum"))


@pages.get("/play")
def lobby() -> Response:
    visitor = current_visitor()
    opponent = game_record(visitor.db, visitor.learner_id).next_opponent
    return _lobby_page(NewGameForm(data={"signs": signs_for_games(visitor), "level": opponent}))


@pages.post("/play")
def start() -> Response:
    visitor, form = current_visitor(), NewGameForm.sent()
    try:
        position = Position.start(
            visitor.packs.board.limited_to(form.check().signs.data or visitor.class_signs or ALL_SIGNS)
        )
        setup = form.setup()
        if setup.level == FRIEND:
            key = invite_friend(visitor, setup, position, bool(form.clock.data), form.classmate_id())
        else:
            key = start_game(visitor, setup, position)
    except InputError as refusal:
        visitor.read_login()
        return _lobby_page(form, refusal)
    return see_other(url_for("game.show", key=key))


def _lobby_page(form: NewGameForm, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    ensure_present(visitor)
    return render_page(
        "play/lobby.html",
        refusal,
        form=form,
        past=past_games(visitor.db, visitor.learner, sent_number("skip") or 0),
        record=game_record(visitor.db, visitor.learner_id),
        challenge=challenge_waiting(visitor),
        classmates=classmates_here(visitor),
    )


@pages.route("/play/import", methods=GET_AND_POST)
def import_record() -> Response:
    if not is_post():
        return render_page("play/import.html", form=RecordForm())
    visitor, form = current_visitor(), RecordForm.sent()
    try:
        game, warnings = read_record(form.text.data, visitor.packs.board)
        key = import_game(visitor, game)
    except InputError as refusal:
        return render_page("play/import.html", refusal, form=form)
    for warning in warnings[:_MOST_WARNINGS]:
        flash(str(warning))
    return see_other(url_for("review.show", key=key))


@pages.get("/play/<key>/record.txt")
def export_record(key: str) -> Response:
    record = write_record(own_game(current_visitor(), key).game, str(_("Last Digit")))
    return download(record.encode(), f"game-{key[:6]}.txt", "text/plain")
