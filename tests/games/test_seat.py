"""A match's rules, driven at random."""

from dataclasses import replace
from random import Random

import pytest

from trainer.engine.position import PASS, Position, Side
from trainer.games.game import Ending, Game, Turn
from trainer.games.match import MORE_TIME_SECONDS, SECONDS_A_MOVE, Match, MatchState
from trainer.games.seat import Button, Seat
from trainer.text.errors import InputError

CLOCK = 100


class Table:
    """Two players, with a plain account of each one's time to check the match's clocks against."""

    def __init__(self, in_tournament):
        self.now = 0
        self.game = Game(Position.start())
        self.match = Match(
            id=1,
            key="key",
            code=None,
            state=MatchState.PLAYING,
            version=0,
            created_at=0,
            expires_at=0,
            host_id=1,
            invited_id=None,
            blue_seconds=CLOCK,
            red_seconds=CLOCK,
            turn_began_at=0,
            in_tournament=in_tournament,
        )
        self.most_time = dict.fromkeys(Side, CLOCK)

    def seat(self, side):
        return Seat(self.match, side, self.game, self.now, other_seen_at=self.now)

    def clocks(self):
        return {side: self.seat(side).seconds_left(side) for side in Side}

    def change(self, match, game):
        self.match = match
        if game != self.game:
            self.match = match.after_change(self.game, game, self.now)
        self.game = game

    def wait(self, seconds):
        before = self.clocks()
        to_move = self.game.position.turn
        has_started = not self.match.in_tournament or len(self.game.turns) >= 2
        self.now += seconds
        assert self.clocks()[to_move.other] == before[to_move.other]
        assert self.clocks()[to_move] == max(0, before[to_move] - seconds * has_started)

    def move(self, side, rng):
        has_turn_and_time = side is self.game.position.turn and self.clocks()[side] > 0
        assert self.seat(side).may_move == has_turn_and_time
        if has_turn_and_time:
            move = rng.choice(self.game.position.legal_moves() or [PASS])
            self.change(self.match, self.game.then(Turn.simplest(self.game.position, move)))

    def press(self, side, button):
        seat = self.seat(side)
        try:
            self.change(*seat.after(button))
        except InputError:
            assert seat.match.offered_by is side
        if button not in seat.buttons:
            assert (self.match, self.game) == (seat.match, seat.game)
        elif button is Button.MORE_TIME:
            self.most_time[side.other] += MORE_TIME_SECONDS
            assert self.clocks()[side.other] == MORE_TIME_SECONDS
        elif button is Button.ACCEPT_TAKE_BACK:
            assert self.game.position.turn is side.other
        if self.game.ending is Ending.OUT_OF_TIME:
            assert seat.seconds_left(side.other) == 0
        if self.game.ending is Ending.AGREED_DRAW:
            assert seat.match.offered_by is side.other

    def check(self):
        assert (self.match.state is MatchState.OVER) == bool(self.game.ending)
        for side, seconds in self.clocks().items():
            moves_standing = sum(position.turn is side for position in self.game.positions[:-1])
            assert 0 <= seconds <= self.most_time[side] + SECONDS_A_MOVE * moves_standing
            if self.game.ending:
                assert self.seat(side).buttons == set()
                assert not self.seat(side).may_move


@pytest.mark.parametrize("in_tournament", [False, True])
def test_no_order_of_moves_buttons_and_waits_breaks_the_rules(in_tournament):
    endings = set()
    for seed in range(150):
        rng = Random(seed)
        table = Table(in_tournament)
        for _step in range(80):
            side = rng.choice(list(Side))
            what = rng.choice(["wait", "move", "press"])
            if what == "wait":
                table.wait(rng.choice([1, 5, 60]))
            elif what == "move":
                table.move(side, rng)
            else:
                table.press(side, rng.choice(list(Button)))
            table.check()
            if table.game.ending:
                endings.add(table.game.ending)
                break
    assert {Ending.OUT_OF_TIME, Ending.AGREED_DRAW} <= endings


def test_only_a_tournament_turns_leaving_into_a_walkover():
    for in_tournament, ending in ((True, Ending.WALKOVER), (False, Ending.STOPPED)):
        left_waiting = replace(Table(in_tournament).seat(Side.RED), now=121)
        assert left_waiting.after(Button.LEAVE).game.ending is ending
