"""Forms that begin a live activity, and that pair two pupils."""

from typing import Self

from trainer.actions.live.rounds import NEEDS, WORLD_PREFIX
from trainer.engine.board import Board
from trainer.engine.position import Position
from trainer.engine.table import ALL_SIGNS
from trainer.games.ladder import LADDER
from trainer.learning.path import worlds
from trainer.school.activity import TEAM_NAMES
from trainer.school.assignment import Assignment
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.helpers.fields import Choice, Form, Number, Text, Tick, signs_field

_FROM_THE_LIST = _("Choose from the list.")


class RoundForm(Form):
    source = Choice(_("Puzzles"), name="set")
    seconds = Number(
        _("Timer"), [("", _("no limit")), *((n, n_("{n} second", "{n} seconds", n)) for n in (30, 60, 120))]
    )
    teams = Number(
        _("Score"), [(1, _("as one class")), *((n, n_("in {n} team", "in {n} teams", n)) for n in (2, 3, 4))]
    )

    def offering(self, sets: list[Assignment]) -> Self:
        self.source.options = [
            *((one.id, one.title) for one in sets),
            (NEEDS, _("What this class needs most")),
            *((WORLD_PREFIX + slug, _("Path: {about}", about=_(world.about))) for slug, world in worlds().items()),
        ]
        return self

    def terms(self) -> tuple[int | None, int]:
        seconds, teams = self.seconds.data or None, self.teams.data or 1
        if teams > len(TEAM_NAMES) or (seconds or 0) > 600:
            raise InputError(_FROM_THE_LIST)
        return seconds, teams


class ClassGameForm(Form):
    opponent = Choice(
        _("Opponent"), [(key, one.name) for key, one in LADDER.items()], _FROM_THE_LIST, default="hedgehog"
    )
    signs = signs_field()


class TournamentForm(Form):
    minutes = Number(
        _("It lasts"),
        [(n, n_("{n} minute", "{n} minutes", n)) for n in (10, 15, 20, 30, 40)],
        _FROM_THE_LIST,
        default=20,
    )
    tournament_signs = signs_field()
    position = Text(_("Start from a position (empty: the usual start)"), default="")
    by_hand = Tick(_("I will choose the pairs myself"))

    def start(self, board: Board) -> Position:
        return Position.parse(
            self.position.data.strip() or "start", board.limited_to(self.tournament_signs.data or ALL_SIGNS)
        )


class PairForm(Form):
    blue = Number(_("Blue"))
    red = Number(_("Red"))
