"""A game as its page and its review show it."""

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.engine.board import digit
from trainer.engine.pairs import fact_of, partners, threats
from trainer.engine.position import PASS, Move, Position, Status
from trainer.games import coach
from trainer.games.coach import Guidance
from trainer.games.game import Game, result
from trainer.games.guided import GuidedGame
from trainer.games.review import Moment
from trainer.puzzles.feedback import Drawing, Feedback, PathStyle
from trainer.puzzles.grading.explain import paths, threat_drawing
from trainer.puzzles.grading.move_step import read_move, refusal
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _


def last_move_drawing(game: Game) -> Drawing:
    arrows = tuple((*turn.move, "move") for turn in game.turns[-1:] if turn.move != PASS)
    return Drawing.of(game.position, paths=arrows)


def targets_in(position: Position) -> dict[str, list[str]]:
    squares: dict[str, list[str]] = {}
    for move in position.legal_moves():
        squares.setdefault(move.ring, []).append(move.target)
    return squares


@dataclass(frozen=True)
class GameView:
    guided: GuidedGame

    @cached_property
    def last_turn(self) -> Feedback | None:
        game = self.guided.game
        return game.told(len(game.turns) - 1) if game.turns else None

    @cached_property
    def hints(self) -> list[Feedback]:
        hint = self.guided.coach.hint
        if hint is None or self.guided.waits_for_search:
            return []
        return coach.hints(self.guided.game.position, hint.move)[: hint.steps_taken]

    @property
    def said(self) -> Feedback | None:
        """The one message on the screen, if there is more to say than the last move."""
        note, situation = self.guided.coach.note, self.situation
        if self.result or self.guided.waits_for_search:
            return None
        # What was said of the player's last move gives way to the computer's check.
        still_matters = note and (note.drawing or note.read_as or self.guided.setup.at_one_screen)
        if situation and not still_matters and not self.hints:
            return Feedback("hint", situation, lines=(("", note.message),) if note else ())
        return note or next(reversed(self.hints), None)

    @property
    def won(self) -> bool:
        """Between friends, somebody at this screen has."""
        winner, setup = self.guided.game.winner, self.guided.setup
        return winner is not None and (winner is setup.side or setup.at_one_screen)

    @property
    def lost(self) -> bool:
        return self.guided.game.winner is not None and not self.won

    @property
    def asks_for_move(self) -> bool:
        return self.guided.may_move and not self.guided.coach.held

    @property
    def drawing(self) -> Drawing:
        for feedback in (self.guided.coach.note, *reversed(self.hints)):
            if feedback and feedback.drawing:
                return feedback.drawing
        return self._plain_drawing()

    def _plain_drawing(self) -> Drawing:
        """The position, with the last move and any threat."""
        position = self.guided.game.position
        drawing = (self.last_turn and self.last_turn.drawing) or Drawing.of(position)
        if position.status is Status.CHECK:
            return drawing.plus(threat_drawing(position, position.turn.other))
        return drawing

    @cached_property
    def targets(self) -> dict[str, list[str]]:
        """Where each ring can go, for a player who has asked to be shown."""
        shown = self.asks_for_move and self.guided.setup.guidance is Guidance.SQUARES
        return targets_in(self.guided.game.position) if shown else {}

    @cached_property
    def result(self) -> Phrase | None:
        game = self.guided.game
        return result(game.ending, game.winner) if game.ending else None

    @cached_property
    def situation(self) -> Phrase | None:
        game = self.guided.game
        position = game.position
        if not self.guided.players_turn:
            return None
        if position.status is Status.CHECK:
            threat = threats(position, position.turn.other)[0]
            message = _("{pair} threatens to land on {square}.", pair="+".join(threat.pair), square=threat.target)
            return _("Check! {threat} Block a path, or take the square.", threat=message)
        if position.status is Status.PASS:
            return _("{side} has no move, and is not in check, so must pass.", side=position.turn.label)
        if game.occurrences > 1:
            return _("This position has stood before. The third time, the game is a draw.")
        return None

    def aim(self, pick: str) -> tuple[Drawing, Feedback | None]:
        """A ring and a square have been picked: both paths, or what is in the way."""
        position = self.guided.game.position
        try:
            move = read_move(position, pick)
        except InputError:
            return self._plain_drawing(), None
        fitting = partners(position, move)
        if not fitting:
            why_not = replace(refusal(position, move, "").feedback, tone="note")
            return why_not.drawing or self._plain_drawing(), why_not
        partner, *others = fitting
        message = _(
            "With partner {partner}: make {digit} from {a} and {b}.",
            partner=partner,
            digit=digit(move.target),
            a=digit(move.ring),
            b=digit(partner),
        )
        if fact_of((move.ring, partner), move.target).needs_power:
            message = _("{message} This square needs a power.", message=message)
        elif others:
            message = _("{message} Other partners that will do: {rings}.", message=message, rings=", ".join(others))
        return paths(position, (move.ring, partner), move.target), Feedback("note", message)


@dataclass(frozen=True)
class ReviewStep:
    """The game after `shown` plies, with the turning points of the last one."""

    shown: int
    told: Feedback | None
    moments: list[Moment]
    drawing: Drawing


def review_step(game: Game, moments: list[Moment], plies: int) -> ReviewStep:
    shown = min(plies, len(game.turns))
    if not shown:
        return ReviewStep(0, None, [], Drawing.of(game.start))
    ply = shown - 1
    told = game.told(ply)
    here = sorted((moment for moment in moments if moment.ply == ply), key=lambda one: not one.turned_the_game)
    if not here:
        return ReviewStep(shown, told, [], told.drawing or Drawing.of(game.positions[shown]))
    styles: dict[Move, PathStyle] = {game.turns[ply].move: "blocked"}
    styles |= {Move.parse(moment.better): "better" for moment in here}
    arrows = tuple((*move, style) for move, style in styles.items() if move != PASS)
    marks = {target: "found" for _ring, target, style in arrows if style == "better"}
    return ReviewStep(shown, told, here, Drawing.of(game.positions[ply], paths=arrows, marks=marks))
