"""A game at one screen with the coach beside it, and what each thing that a player does makes of it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trainer.arithmetic.strategies import Knows, knows_nothing
from trainer.engine.computer import LEVELS
from trainer.engine.pairs import entry_of, partners
from trainer.engine.position import PASS, Move, Position, Side, Status
from trainer.engine.table import TableEntry
from trainer.games import coach
from trainer.games.coach import HINT_STEPS, MOVE_HINTS, Guidance
from trainer.games.game import Game, Turn
from trainer.games.ladder import LADDER
from trainer.games.review import Moment
from trainer.learning.coaching import Coaching, Step, after_mistake, take_step, tell
from trainer.learning.progress import Action, Attempt
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import read_move
from trainer.puzzles.kind import Answer, forgiven
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.errors import InputError
from trainer.text.translation import _

# Levels that are not the computer's: two at one screen, and a friend on another device.
TWO_PLAYERS = 0
FRIEND = -1
# In the notation, one of these after the sum announces check.
_CHECK_MARKS = "+#＋"


class NotNow(Exception):
    """The game is not at a point where this can be done."""


@dataclass(frozen=True)
class Setup:
    """Who plays a game, and with what help.

    `side` is the learner's own. `level` is the computer's, TWO_PLAYERS or FRIEND.
    """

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
        """The setup for a game against one of the ladder's opponents."""
        return cls(side=side, level=int(LADDER[opponent].strength), guidance=guidance, opponent=opponent)

    @property
    def against_computer(self) -> bool:
        """Whether the computer plays the other side."""
        return self.level in LEVELS

    @property
    def at_one_screen(self) -> bool:
        """Whether two people play both sides on this device."""
        return self.level == TWO_PLAYERS

    def for_rematch(self) -> "Setup":
        """The setup for the next game. Colours swap, except at one screen, on the path and from analysis."""
        side = self.side.other
        if self.at_one_screen or self.path_step or self.from_analysis:
            side = self.side
        return replace(self, side=side, imported=False, activity_id=None)


class HeldMove(NamedTuple):
    """A move that the coach has warned against, and that waits for the player's word."""

    turn: Turn
    check_announced: bool


class Hint(NamedTuple):
    """The move that the coach is hinting at, and how many of its hints the player has seen."""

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
    # The fact that is being taught, after a wrong sum.
    coaching: Coaching | None = None

    @property
    def teaching(self) -> Coaching | None:
        """The fact that is being taught, unless the player has gone back to the board."""
        if self.coaching and not self.coaching.is_aside:
            return self.coaching
        return None

    @property
    def hints_taken(self) -> int:
        """How many hints the player has seen at this move."""
        if self.hint is None:
            return 0
        return self.hint.steps_taken

    @property
    def has_helped_with_sum(self) -> bool:
        """Whether the coach has just corrected the player, or has hinted at the sum as well as the move."""
        was_corrected = self.note is not None and self.note.tone == "wrong"
        return was_corrected or self.coaching is not None or self.hints_taken > MOVE_HINTS


@dataclass(frozen=True)
class GuidedGame:
    """A game with its setup and its coach. Each action returns the next state, or raises `NotNow`."""

    setup: Setup
    game: Game
    coach: CoachState = field(default_factory=CoachState)

    @property
    def computers_turn(self) -> bool:
        """Whether the game waits for the computer's move."""
        return self.setup.against_computer and not (self.players_turn or self.game.ending)

    @property
    def players_turn(self) -> bool:
        """Whether the game waits for somebody at this screen."""
        if self.game.ending:
            return False
        return self.setup.at_one_screen or self.game.position.turn is self.setup.side

    @property
    def waits_for_search(self) -> bool:
        """Whether the computer has to find a move, to play it or to hint at it."""
        return self.computers_turn or self.coach.hint == HINT_ASKED

    @property
    def search_level(self) -> int:
        """The level at which the computer searches next. A hint comes from the strongest."""
        if self.computers_turn:
            return self.setup.level
        return LEVELS[-1]

    @property
    def may_move(self) -> bool:
        """Whether the player has a move to make, and no hint to wait for."""
        has_move = self.players_turn and self.game.position.status is not Status.PASS
        return has_move and not self.waits_for_search

    @property
    def may_hint(self) -> bool:
        """Whether the player may ask for a hint now."""
        return self.may_move and self.setup.guidance is not Guidance.NONE

    @property
    def may_take_back(self) -> bool:
        """Whether the player may undo their last move.

        A finished game keeps its result. A friend on another device has to be asked.
        """
        if self.setup.imported or self.game.ending or self.setup.level == FRIEND:
            return False
        return self._last_own_ply() is not None

    @property
    def won(self) -> bool:
        """Whether the player has won. When two share the screen, the winner is always here."""
        winner = self.game.winner
        if winner is None:
            return False
        return winner is self.setup.side or self.setup.at_one_screen

    @property
    def lost(self) -> bool:
        """Whether the computer or a friend on another device has won."""
        return self.game.winner is not None and not self.won

    @property
    def acting_side(self) -> Side:
        """The side that the person at this screen plays. When two share it, that is the side to move."""
        if self.setup.at_one_screen:
            return self.game.position.turn
        return self.setup.side

    def times_played(self, entry: TableEntry) -> int:
        """How many of the learner's own standing moves needed an entry of the table."""
        times = 0
        for turn, position in zip(self.game.turns, self.game.positions, strict=False):
            if position.turn is not self.setup.side or turn.move == PASS:
                continue
            if entry_of((turn.move.ring, turn.partner), turn.move.target) == entry:
                times += 1
        return times

    def try_move(self, given: Answer, check_announced: bool, knows: Knows = knows_nothing) -> "MoveOutcome":
        """Judge a move that was sent, and play it if its sum is right and the coach has no warning."""
        if not self.players_turn:
            raise NotNow
        if self.coach.coaching and (step := take_step(self.coach.coaching, given)):
            return self._after_step(step, given)
        typed_sum = given.sum.rstrip()
        bare_sum = typed_sum.rstrip(_CHECK_MARKS)
        if bare_sum != typed_sum:
            check_announced = True
        tried = coach.try_move(self.game.position, Answer(given.pick, bare_sum))
        grade = tried.grade
        forgiven_slips = self.coach.forgiven
        if grade.slip in FORGIVEN_ONCE and grade.slip not in forgiven_slips:
            forgiven_slips = (*forgiven_slips, grade.slip)
            grade = forgiven(grade)
        coaching = None
        if self.setup.guidance is not Guidance.NONE:
            coaching, grade = after_mistake(grade, given.pick, knows)
        attempt = Attempt(
            action=Action.ANSWER,
            answer=given,
            grade=grade,
            hints=self.coach.hints_taken,
            aided=self.coach.has_helped_with_sum,
        )
        if tried.turn is None:
            correction = CoachState(
                note=grade.feedback, hint=self.coach.hint, forgiven=forgiven_slips, coaching=coaching
            )
            return MoveOutcome(replace(self, coach=correction), attempt)
        return MoveOutcome(self._play_or_warn(tried.turn, check_announced), attempt)

    def _after_step(self, step: Step, given: Answer) -> "MoveOutcome":
        """Go on with the coach's teaching. Once the fact is typed, it makes the move if it suits that square."""
        grade = step.grade
        if step.whole_sum:
            tried = coach.try_move(self.game.position, step.whole_sum)
            if tried.turn:
                return self.try_move(step.whole_sum, check_announced=False)
            grade = forgiven(tried.grade)
        state = replace(self.coach, note=grade.feedback, coaching=step.coaching)
        attempt = Attempt(action=Action.STEP, answer=given, grade=grade, hints=self.coach.hints_taken, aided=True)
        return MoveOutcome(replace(self, coach=state), attempt)

    def insist(self) -> "GuidedGame":
        """Play the move that the coach warned against."""
        if self.coach.held is None:
            raise NotNow
        return self._play(self.coach.held.turn, self.coach.held.check_announced)

    def pass_turn(self) -> "GuidedGame":
        """Pass, which a player may do only with no legal move."""
        if not self.players_turn or self.game.position.status is not Status.PASS:
            raise NotNow
        return GuidedGame(self.setup, self.game.then(Turn(PASS)))

    def ask_hint(self, pick: str = "") -> "GuidedGame":
        """Take the next hint. If the player has picked a move, the hint is about that one."""
        if not self.may_hint:
            raise NotNow
        if self.coach.coaching and pick in ("", self.coach.coaching.pick):
            step = tell(self.coach.coaching)
            return replace(self, coach=replace(self.coach, note=step.grade.feedback, coaching=step.coaching))
        position = self.game.position
        picked = _picked_move(position, pick)
        if picked and not partners(position, picked):
            return replace(self, coach=CoachState(note=coach.why_not_legal(position, picked)))
        hint = _next_hint(self.coach.hint, picked)
        return replace(self, coach=CoachState(hint=hint, forgiven=self.coach.forgiven))

    def take_back(self) -> "GuidedGame":
        """Drop the move that the coach warned against, or else undo the player's last move and any reply."""
        if self.coach.held:
            return GuidedGame(self.setup, self.game)
        ply = self._last_own_ply()
        if ply is None or not self.may_take_back:
            raise NotNow
        return self.changed_to(self.game.before(ply))

    def changed_to(self, game: Game) -> "GuidedGame":
        """Go on from another state of the same game. The coach names any moves that this takes back."""
        undone = self.game.turns[len(game.turns) :]
        if not undone:
            return GuidedGame(self.setup, game)
        moves = ", ".join(str(turn.move) for turn in undone)
        note = Feedback("note", _("Taken back: {moves}.", moves=moves))
        return GuidedGame(self.setup, game, CoachState(note))

    def resign(self) -> "GuidedGame":
        """Give up the game."""
        if self.game.ending:
            raise NotNow
        return GuidedGame(self.setup, replace(self.game, resigned=self.acting_side))

    def after_search(self, turn: Turn) -> "GuidedGame":
        """The computer plays the move that it has found, or the coach begins to hint at it."""
        if self.computers_turn:
            # What the coach said of the player's move stays in view.
            return GuidedGame(self.setup, self.game.then(turn), CoachState(self.coach.note))
        return replace(self, coach=CoachState(hint=Hint(turn.move, 1)))

    def _play_or_warn(self, turn: Turn, check_announced: bool) -> "GuidedGame":
        if self.setup.guidance is not Guidance.NONE:
            warning = coach.warning(self.game.position, turn.move)
            if warning:
                return replace(self, coach=CoachState(note=warning, held=HeldMove(turn, check_announced)))
        return self._play(turn, check_announced)

    def _play(self, turn: Turn, check_announced: bool) -> "GuidedGame":
        note = None
        # For a beginner, the game itself announces check.
        if check_announced or self.setup.guidance is not Guidance.SQUARES:
            note = coach.on_announcement(self.game.position, turn.move, check_announced)
        return GuidedGame(self.setup, self.game.then(turn), CoachState(note))

    def _last_own_ply(self) -> int | None:
        if self.setup.at_one_screen:
            return self.game.last_ply_of(Side.BLUE, Side.RED)
        return self.game.last_ply_of(self.setup.side)


class MoveOutcome(NamedTuple):
    """The game after a move was sent, whether or not the move stands, and the attempt to keep."""

    guided: GuidedGame
    attempt: Attempt


def _picked_move(position: Position, pick: str) -> Move | None:
    try:
        return read_move(position, pick)
    except InputError:
        return None


def _next_hint(current: Hint | None, picked: Move | None) -> Hint:
    """The hint that follows the current one. A player who has picked a move skips the hints that lead to it."""
    if picked:
        steps_taken = MOVE_HINTS
        if current and current.move == picked:
            steps_taken = max(MOVE_HINTS, current.steps_taken)
        current = Hint(picked, steps_taken)
    if current is None:
        return HINT_ASKED
    return Hint(current.move, min(HINT_STEPS, current.steps_taken + 1))


@dataclass(frozen=True)
class StoredGame:
    """One learner's game as the database holds it.

    Every change raises `version`, which is how a stale page is told from a fresh one.
    """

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
        """The moves and the result."""
        return self.guided.game

    @property
    def setup(self) -> Setup:
        """Who plays, and with what help."""
        return self.guided.setup

    @property
    def may_be_reviewed(self) -> bool:
        """Whether the review and the analysis board are open: the game is over, or came from a record."""
        return bool(self.game.ending) or self.setup.imported
