"""Starting a game, past games, and records in and out."""

import secrets

from flask import Blueprint, abort
from werkzeug import Response

from trainer.engine.computer import LEVELS
from trainer.engine.position import Position, Side
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.game import Game
from trainer.games.record import read_record, write_record
from trainer.store import games
from trainer.store.games import TWO_PLAYERS, Setup, StoredGame
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web import tickets
from trainer.web.pages import GET_POST, download, field, number, page, posted, refusal_shown, see_other, text_or_file
from trainer.web.site import db
from trainer.web.visitor import visitor

pages = Blueprint("lobby", __name__)
_PAGE = 12


def own_game(key: str) -> StoredGame:
    stored = games.find(db(), key)
    return stored if stored and stored.learner_id == visitor().learner_id else abort(404)


def begin(setup: Setup, game: Game, nonce: object) -> str:
    """The new game's address. The same nonce gives the same game, so a double click starts one."""
    who = visitor()
    with db().writing():
        key = tickets.seal("game", who.kept(), nonce, setup, game.turns)
        games.begin(db(), key, who.learner_id, setup, game, who.now)
    return f"/play/{key}"


def _setup() -> Setup:
    level = number("level")
    if (
        field("side") not in tuple(Side)
        or field("guidance") not in tuple(Guidance)
        or level not in (TWO_PLAYERS, *LEVELS)
    ):
        raise InputError(_("Choose an opponent, a colour and how much help you want."))
    return Setup(Side(field("side")), level or TWO_PLAYERS, Guidance(field("guidance")))


@pages.route("/play", methods=GET_POST)
def lobby() -> Response:
    who = visitor()
    with refusal_shown():
        if posted():
            return see_other(begin(_setup(), Game(Position.start(who.packs.board)), field("nonce") or who.now))
    skip = number("skip") or 0
    past = games.of_learner(db(), who.learner_id, skip, _PAGE + 1)
    return page(
        "play/lobby.html",
        nonce=secrets.token_hex(8),
        guidances=GUIDANCE_NAMES,
        past=past[:_PAGE],
        older=skip + _PAGE if len(past) > _PAGE else None,
    )


@pages.route("/play/import", methods=GET_POST)
def import_record() -> Response:
    with refusal_shown():
        if posted():
            game = read_record(text_or_file(), visitor().packs.board)
            setup = Setup(Side.BLUE, TWO_PLAYERS, Guidance.HINTS, imported=True)
            return see_other(f"{begin(setup, game, (game.start, game.resigned))}/review")
    return page("play/import.html")


@pages.get("/play/<key>/record.txt")
def export_record(key: str) -> Response:
    record = write_record(own_game(key).game, str(_("Last Digit")))
    return download(record.encode(), f"game-{key[:6]}.txt", "text/plain")
