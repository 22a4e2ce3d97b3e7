"""A game at one screen with the coach beside it, and what each thing that a player does makes of it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trainer.engine.computer import LEVELS
from trainer.engine.pairs import fact_of, partners
from trainer.engine.position import PASS, Move, Side, Status
from trainer.engine.table import TableEntry
from trainer.games import coach
from trainer.games.coach import HINT_STEPS, MOVE_HINTS, Guidance
from trainer.games.game import Game, Turn
from trainer.games.ladder import LADDER
from trainer.games.review import Moment
from trainer.learning.progress import Action, Attempt
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import read_move, refusal
from trainer.puzzles.kind import Answer, forgiven
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.errors import InputError
from trainer.text.translation import _

# Levels that are not the computer's: two at one screen, and a friend on another device.
TWO_PLAYERS = 0
FRIEND = -1


class NotNow(Exception):
    """The game is not at a point where this can be done."""


@dataclass(frozen=True)
class Setup:
    """`side` is the learner's own. `level` is the computer's, TWO_PLAYERS or FRIEND."""

    side: Side
    level: int
    guidance: Guidance
    imported: bool = False
    # The key of the step, for a game against a character on the path.
    path_step: str | None = None
    # The key of an opponent of the ladder.
    opponent: str | None = None
    from_analysis: bool = False
    # The tournament that it belongs to.
    activity_id: int | None = None

    @classmethod
    def on_ladder(cls, opponent: str, side: Side, guidance: Guidance) -> "Setup":
        return cls(side, int(LADDER[opponent].strength), guidance, opponent=opponent)

    @property
    def against_computer(self) -> bool:
        return self.level in LEVELS

    @property
    def at_one_screen(self) -> bool:
        return self.level == TWO_PLAYERS

    def for_rematch(self) -> "Setup":
        side = self.side if self.at_one_screen or self.path_step or self.from_analysis else self.side.other
        return replace(self, side=side, imported=False, activity_id=None)


class HeldMove(NamedTuple):
    """A move that the coach has warned against, and that waits for the player's word."""

    turn: Turn
    check_announced: bool


class Hint(NamedTuple):
    move: Move
    steps_taken: int


# A hint that has been asked for, and that the computer is still working out.
HINT_ASKED = Hint(PASS, 1)


@dataclass(frozen=True)
class CoachState:
    """What the coach shows until the next move."""

    note: Feedback | None = None
    held: HeldMove | None = None
    hint: Hint | None = None
    # The slips that have had their one free time at this move.
    forgiven: tuple[str, ...] = ()

    @property
    def hints_taken(self) -> int:
        return self.hint.steps_taken if self.hint else 0


@dataclass(frozen=True)
class GuidedGame:
    setup: Setup
    game: Game
    coach: CoachState = field(default_factory=CoachState)

    @property
    def computers_turn(self) -> bool:
        return self.setup.against_computer and not (self.players_turn or self.game.ending)

    @property
    def players_turn(self) -> bool:
        return not self.game.ending and (self.setup.at_one_screen or self.game.position.turn is self.setup.side)

    @property
    def waits_for_search(self) -> bool:
        return self.computers_turn or self.coach.hint == HINT_ASKED

    @property
    def search_level(self) -> int:
        """A hint comes from the strongest player."""
        return self.setup.level if self.computers_turn else LEVELS[-1]

    @property
    def may_move(self) -> bool:
        has_move = self.players_turn and self.game.position.status is not Status.PASS
        return has_move and not self.waits_for_search

    @property
    def may_hint(self) -> bool:
        return self.may_move and self.setup.guidance is not Guidance.NONE

    @property
    def may_take_back(self) -> bool:
        """A finished game keeps its result. A friend on another device has to be asked."""
        allowed = not (self.setup.imported or self.game.ending or self.setup.level == FRIEND)
        return allowed and self._last_own_ply() is not None

    @property
    def resigning_side(self) -> Side:
        return self.game.position.turn if self.setup.at_one_screen else self.setup.side

    def times_played(self, fact: TableEntry) -> int:
        """How many of the learner's own standing moves needed a fact."""
        own = (
            turn
            for turn, position in zip(self.game.turns, self.game.positions, strict=False)
            if position.turn is self.setup.side
        )
        return sum(
            fact_of((turn.move.ring, turn.partner), turn.move.target) == fact for turn in own if turn.move != PASS
        )

    def try_move(self, given: Answer, check_announced: bool) -> tuple["GuidedGame", Attempt]:
        """The game after a move was sent, whether or not it stands, and the attempt to keep."""
        if not self.players_turn:
            raise NotNow
        # In the notation, a + after the sum announces check.
        stated = given.sum.rstrip().rstrip("+#＋")
        check_announced = check_announced or stated != given.sum.rstrip()
        tried = coach.try_move(self.game.position, Answer(given.pick, stated))
        already_forgiven = self.coach.forgiven
        if tried.grade.slip in FORGIVEN_ONCE and tried.grade.slip not in already_forgiven:
            already_forgiven = (*already_forgiven, tried.grade.slip)
            tried = replace(tried, grade=forgiven(tried.grade))
        was_corrected = self.coach.note is not None and self.coach.note.tone == "wrong"
        aided = was_corrected or self.coach.hints_taken > MOVE_HINTS
        attempt = Attempt(Action.ANSWER, given, tried.grade, self.coach.hints_taken, aided)
        if tried.turn is None:
            return replace(
                self, coach=CoachState(tried.grade.feedback, hint=self.coach.hint, forgiven=already_forgiven)
            ), attempt
        if self.setup.guidance is not Guidance.NONE and (warning := coach.warning(self.game.position, tried.turn.move)):
            return replace(self, coach=CoachState(warning, held=HeldMove(tried.turn, check_announced))), attempt
        return self._play(tried.turn, check_announced), attempt

    def insist(self) -> "GuidedGame":
        """Play the move that the coach warned against."""
        if self.coach.held is None:
            raise NotNow
        return self._play(*self.coach.held)

    def pass_turn(self) -> "GuidedGame":
        if not self.players_turn or self.game.position.status is not Status.PASS:
            raise NotNow
        return GuidedGame(self.setup, self.game.then(Turn(PASS)))

    def ask_hint(self, pick: str = "") -> "GuidedGame":
        """If the player has picked a move, the hint is about that one."""
        if not self.may_hint:
            raise NotNow
        position, hint = self.game.position, self.coach.hint
        with suppress(InputError):
            own = read_move(position, pick)
            if not partners(position, own):
                return replace(self, coach=CoachState(replace(refusal(position, own, "").feedback, tone="note")))
            hint = Hint(own, max(MOVE_HINTS, hint.steps_taken if hint and hint.move == own else 0))
        further = Hint(hint.move, min(HINT_STEPS, hint.steps_taken + 1)) if hint else HINT_ASKED
        return replace(self, coach=CoachState(hint=further, forgiven=self.coach.forgiven))

    def take_back(self) -> "GuidedGame":
        if self.coach.held:
            return GuidedGame(self.setup, self.game)
        ply = self._last_own_ply()
        if ply is None or not self.may_take_back:
            raise NotNow
        return self.changed_to(Game(self.game.start, self.game.turns[:ply]))

    def changed_to(self, game: Game) -> "GuidedGame":
        undone = ", ".join(str(turn.move) for turn in self.game.turns[len(game.turns) :])
        note = Feedback("note", _("Taken back: {moves}.", moves=undone)) if undone else None
        return GuidedGame(self.setup, game, CoachState(note))

    def resign(self) -> "GuidedGame":
        if self.game.ending:
            raise NotNow
        return GuidedGame(self.setup, replace(self.game, resigned=self.resigning_side))

    def after_search(self, turn: Turn) -> "GuidedGame":
        """The computer plays the move that it has found, or the coach begins to hint at it."""
        if self.computers_turn:
            # What the coach said of the player's move stays in view.
            return GuidedGame(self.setup, self.game.then(turn), CoachState(self.coach.note))
        return replace(self, coach=CoachState(hint=Hint(turn.move, 1)))

    def _play(self, turn: Turn, check_announced: bool) -> "GuidedGame":
        note = None
        # For a beginner, the game itself announces check.
        if check_announced or self.setup.guidance is not Guidance.SQUARES:
            note = coach.on_announcement(self.game.position, turn.move, check_announced)
        return GuidedGame(self.setup, self.game.then(turn), CoachState(note))

    def last_ply_of(self, *sides: Side) -> int | None:
        for ply in reversed(range(len(self.game.turns))):
            if self.game.positions[ply].turn in sides and self.game.turns[ply].move != PASS:
                return ply
        return None

    def _last_own_ply(self) -> int | None:
        return self.last_ply_of(*Side) if self.setup.at_one_screen else self.last_ply_of(self.setup.side)


@dataclass(frozen=True)
class StoredGame:
    """Every change raises `version`, which is how a stale page is told from a fresh one."""

    id: int
    key: str
    learner_id: int
    version: int
    # The version after the player's own latest action. Any later one is the computer's doing.
    players_version: int
    guided: GuidedGame
    flipped: bool
    # How many plies the review has covered, and what it has found.
    reviewed: int
    moments: list[Moment]
    review_done: bool = False
    match_id: int | None = None

    @property
    def game(self) -> Game:
        return self.guided.game

    @property
    def may_be_reviewed(self) -> bool:
        return bool(self.game.ending) or self.guided.setup.imported
