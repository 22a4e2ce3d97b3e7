"""Where a player can go from a finished game."""

from dataclasses import dataclass

from flask import url_for

from trainer.games.guided import StoredGame
from trainer.games.ladder import LADDER, next_after
from trainer.games.seat import Seat
from trainer.text.translation import Phrase, _
from trainer.web.play.parts import Link


@dataclass(frozen=True)
class PostButton:
    """A button that begins another game."""

    label: Phrase
    url: str
    fields: dict[str, str]
    css_class: str
    has_focus: bool = False


@dataclass(frozen=True)
class GameEndView:
    # The way back to the path after a win there, or to the tournament. With either, no other game is offered.
    offers_map: bool
    tournament: Link | None
    next_games: list[PostButton]
    review: Link
    review_has_focus: bool
    offers_lobby: bool


def game_end_view(stored: StoredGame, seat: Seat | None, in_tournament: bool) -> GameEndView:
    """Decide which buttons a finished game offers."""
    setup = stored.setup
    won = stored.guided.won
    offers_map = won and bool(setup.path_step)
    next_opponent = None
    if won and setup.opponent:
        next_opponent = next_after(setup.opponent)
    next_games = []
    if next_opponent:
        next_games.append(_next_opponent_button(stored, next_opponent))
    friend_is_erased = seat is not None and seat.other_seen_at is None
    if not friend_is_erased:
        next_games.append(_rematch_button(stored, seat))
    return GameEndView(
        offers_map=offers_map,
        tournament=_tournament_link(stored, in_tournament),
        next_games=next_games,
        review=_review_link(stored),
        review_has_focus=not (offers_map or next_opponent),
        offers_lobby=not (setup.path_step or setup.activity_id or seat),
    )


def _next_opponent_button(stored: StoredGame, opponent: str) -> PostButton:
    fields = {
        "level": opponent,
        "side": stored.setup.side,
        "guidance": stored.setup.guidance,
        "signs": stored.game.start.board.signs,
    }
    return PostButton(
        label=_("Next: {name}", name=LADDER[opponent].name),
        url=url_for("lobby.start"),
        fields=fields,
        css_class="primary",
        has_focus=True,
    )


def _rematch_button(stored: StoredGame, seat: Seat | None) -> PostButton:
    label = _("Rematch")
    if seat and seat.rematch_offered:
        label = _("Accept the rematch")
    css_class = ""
    if seat or stored.guided.lost:
        css_class = "primary"
    url = url_for("game.show", key=stored.key)
    return PostButton(label=label, url=url, fields={"action": "rematch"}, css_class=css_class)


def _tournament_link(stored: StoredGame, in_tournament: bool) -> Link | None:
    if not stored.setup.activity_id:
        return None
    if in_tournament:
        return Link(_("Next game"), url_for("live.show"))
    return Link(_("Back to the tournament"), url_for("live.show"))


def _review_link(stored: StoredGame) -> Link:
    url = url_for("review.show", key=stored.key)
    if stored.guided.lost:
        return Link(_("Why did I lose?"), url)
    return Link(_("Review the game"), url)
