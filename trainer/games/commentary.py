"""What the coach says and draws beside a game, at the point that it has reached."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trainer.engine.board import digit
from trainer.engine.pairs import entry_of, partners, threats
from trainer.engine.position import Status
from trainer.games import coach
from trainer.games.coach import Guidance
from trainer.games.game_view import targets_in
from trainer.games.guided import GuidedGame
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths, threat_drawing
from trainer.puzzles.grading.move_step import read_move
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _


class Aim(NamedTuple):
    """What to draw and say about a move that has been picked, before its sum is typed."""

    drawing: Drawing
    feedback: Feedback | None


@dataclass(frozen=True)
class Commentary:
    """The messages and the drawing for one state of a guided game."""

    guided: GuidedGame

    @cached_property
    def last_turn(self) -> Feedback | None:
        """The latest turn, in words and on the board."""
        game = self.guided.game
        if not game.turns:
            return None
        return game.told(len(game.turns) - 1)

    @cached_property
    def hints(self) -> list[Feedback]:
        """The hints that the player has taken at this move, oldest first."""
        hint = self.guided.coach.hint
        if hint is None or self.guided.waits_for_search:
            return []
        return coach.hints(self.guided.game.position, hint.move)[: hint.steps_taken]

    @cached_property
    def feedback(self) -> Feedback | None:
        """The one message on the screen, if there is more to say than the last move."""
        if self.guided.game.ending or self.guided.waits_for_search:
            return None
        note = self.guided.coach.note
        if self.hints:
            return note or self.hints[-1]
        situation = self._situation()
        if situation is None:
            return note
        if note is None:
            return Feedback("hint", situation)
        if note.drawing or note.read_as or self.guided.setup.at_one_screen:
            return note
        # What was said of the player's last move gives way to the computer's check.
        return Feedback("hint", situation, lines=(("", note.message),))

    @property
    def asks_for_move(self) -> bool:
        """Whether the player is to pick a move now."""
        return self.guided.may_move and not self.guided.coach.held

    @property
    def drawing(self) -> Drawing:
        """The board as the coach's note or the latest hint draws it, or else with just the last move."""
        for feedback in (self.guided.coach.note, *reversed(self.hints)):
            if feedback and feedback.drawing:
                return feedback.drawing
        return self._plain_drawing()

    @cached_property
    def targets(self) -> dict[str, list[str]]:
        """Where each ring can go, for a player who has asked to be shown."""
        if self.asks_for_move and self.guided.setup.guidance is Guidance.SQUARES:
            return targets_in(self.guided.game.position)
        return {}

    def _last_hint(self) -> Aim | None:
        """Help stays while she acts on it."""
        if not self.hints:
            return None
        return Aim(self.drawing, self.hints[-1])

    def aim(self, pick: str) -> Aim:
        """Show both paths of a move that has been picked, or what is in its way."""
        position = self.guided.game.position
        try:
            move = read_move(position, pick)
        except InputError:
            return self._last_hint() or Aim(self._plain_drawing(), None)
        fitting_partners = partners(position, move)
        if not fitting_partners:
            why_not = coach.why_not_legal(position, move)
            return Aim(why_not.drawing or self._plain_drawing(), why_not)
        partner, *others = fitting_partners
        pair = (move.ring, partner)
        if self.hints:
            return Aim(paths(position, pair, move.target), self.hints[-1])
        message = _(
            "With partner {partner}: make {digit} from {a} and {b}.",
            partner=partner,
            digit=digit(move.target),
            a=digit(move.ring),
            b=digit(partner),
        )
        if entry_of(pair, move.target).needs_power:
            message = _("{message} This square needs a power.", message=message)
        elif others:
            message = _("{message} Other partners that will do: {rings}.", message=message, rings=", ".join(others))
        return Aim(paths(position, pair, move.target), Feedback("note", message))

    def _plain_drawing(self) -> Drawing:
        """The position, with the last move and any threat."""
        position = self.guided.game.position
        drawing = Drawing.of(position)
        if self.last_turn and self.last_turn.drawing:
            drawing = self.last_turn.drawing
        if position.status is Status.CHECK:
            return drawing.plus(threat_drawing(position, position.turn.other))
        return drawing

    def _situation(self) -> Phrase | None:
        """What the player should know before moving: a check, a forced pass or a repetition."""
        if not self.guided.players_turn:
            return None
        game = self.guided.game
        position = game.position
        if position.status is Status.CHECK:
            threat = threats(position, position.turn.other)[0]
            message = _("{pair} threatens to land on {square}.", pair="+".join(threat.pair), square=threat.target)
            return _("Check! {threat} Block a path, or take the square.", threat=message)
        if position.status is Status.PASS:
            return _("{side} has no move, and is not in check, so must pass.", side=position.turn.label)
        if game.occurrences > 1:
            return _("This position has stood before. The third time, the game is a draw.")
        return None
