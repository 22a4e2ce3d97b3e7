"""Forms that begin a live activity, and that pair two pupils."""

from typing import Self

from trainer.actions.live.rounds import NEEDS, TOPIC_PREFIX, WORLD_PREFIX
from trainer.arithmetic.topics import in_order_of_a_list, topics
from trainer.engine.board import Board
from trainer.engine.position import Position
from trainer.engine.table import ALL_SIGNS
from trainer.games.ladder import LADDER
from trainer.learning.path import worlds
from trainer.school.activity import TEAM_NAMES
from trainer.school.assignment import Assignment
from trainer.school.people import Learner
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.helpers.fields import Choice, Form, Number, Text, Tick, signs_field

_FROM_THE_LIST = _("Choose from the list.")
_LONGEST_TIMER_SECONDS = 600
_TIMERS = [(seconds, n_("{n} second", "{n} seconds", seconds)) for seconds in (30, 60, 120)]
_TEAMS = [(teams, n_("in {n} team", "in {n} teams", teams)) for teams in (2, 3, 4)]
_OPPONENTS = [(key, opponent.name) for key, opponent in LADDER.items()]
_LENGTHS = [(minutes, n_("{n} minute", "{n} minutes", minutes)) for minutes in (10, 15, 20, 30, 40)]


class RoundForm(Form):
    source = Choice(_("Puzzles"), name="set")
    seconds = Number(_("Timer"), [("", _("no limit")), *_TIMERS])
    teams = Number(_("Score"), [(1, _("as one class")), *_TEAMS])

    def offering(self, sets: list[Assignment]) -> Self:
        """List what a round can be made from: these sets, the class's needs, each topic, and each world of the path."""
        options: list[tuple[object, object]] = [(assignment.id, assignment.title) for assignment in sets]
        options.append((NEEDS, _("What this class needs most")))
        options += [(TOPIC_PREFIX + topic.key, topic.title) for topic in in_order_of_a_list(topics().values())]
        for slug, world in worlds().items():
            options.append((WORLD_PREFIX + slug, _("Path: {about}", about=_(world.about))))
        self.source.options = options
        return self

    def timer(self) -> int | None:
        """The seconds for each question, or None for no limit."""
        seconds: int | None = self.seconds.data
        if not seconds:
            return None
        if seconds > _LONGEST_TIMER_SECONDS:
            raise InputError(_FROM_THE_LIST)
        return seconds

    def team_count(self) -> int:
        """How many teams there are. A class that plays as one is one team."""
        teams: int = self.teams.data or 1
        if teams > len(TEAM_NAMES):
            raise InputError(_FROM_THE_LIST)
        return teams


class ClassGameForm(Form):
    opponent = Choice(_("Opponent"), _OPPONENTS, _FROM_THE_LIST, default="hedgehog")
    signs = signs_field()


class TournamentForm(Form):
    minutes = Number(_("It lasts"), _LENGTHS, _FROM_THE_LIST, default=20)
    tournament_signs = signs_field()
    position = Text(_("Start from a position (empty: the usual start)"), default="")
    by_hand = Tick(_("I will choose the pairs myself"))

    def start(self, board: Board) -> Position:
        """The position from which every game begins, with the chosen limit on signs."""
        signs = self.tournament_signs.data or ALL_SIGNS
        typed = self.position.data.strip() or "start"
        return Position.parse(typed, board.limited_to(signs))


class PairForm(Form):
    blue = Number(_("Blue"))
    red = Number(_("Red"))

    def offering(self, pupils: list[Learner]) -> Self:
        """List these pupils for both sides. Red's list runs backwards, so that the form opens on a possible pair."""
        options = [(pupil.id, pupil.listed_name) for pupil in pupils]
        self.blue.options = options
        self.red.options = [*reversed(options[1:]), ("", _("The computer")), *options[:1]]
        return self
