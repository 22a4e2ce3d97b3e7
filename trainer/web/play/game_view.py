"""What the page of a game shows."""

from dataclasses import dataclass

from flask import url_for
from markupsafe import Markup

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.coach import Guidance
from trainer.games.commentary import Commentary
from trainer.games.guided import GuidedGame, StoredGame
from trainer.games.seat import Seat
from trainer.learning.characters import GREETINGS, WHEN_BEATEN, WHEN_WINNING
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer
from trainer.queries.live.tournament import next_game_is_ready, was_too_short_to_count
from trainer.queries.play.games import Rival, own_rival
from trainer.queries.watching import Watch, watch_game
from trainer.text.translation import Phrase, _
from trainer.web.helpers.reading import sent_text
from trainer.web.play.friend_view import FriendView, friend_view, look_again_in
from trainer.web.play.game_end_view import GameEndView, game_end_view
from trainer.web.play.parts import Diagram, MoveList, diagram_of, move_list, you_are
from trainer.web.screen.answer import AnswerFields
from trainer.web.screen.message import Message
from trainer.web.screen.teaching import coachs_picture


@dataclass(frozen=True)
class Resigning:
    """The words on the button that asks, and on the one that confirms."""

    ask: Phrase
    confirm: Phrase


@dataclass(frozen=True)
class Menu:
    rival_name: Phrase | str
    side: Side
    # None where two share the screen.
    you_are: Phrase | None
    may_take_back: bool
    # What the button that flips the board sends: 1 for upside down.
    flip_to: int
    resigning: Resigning | None
    # On the player's own turn the keypad fills the screen, so the buttons for the friend are here.
    has_friends_buttons: bool
    how_to_win: Phrase
    moves: MoveList


@dataclass(frozen=True)
class Talk:
    """The rival's face, and the bubble beside it."""

    face: str | None
    mood: str
    heading: Phrase
    # What a character says at the start and at the end.
    line: Phrase | None
    # The line under the heading is the first of these that there is.
    result: Phrase | None
    last_turn: Phrase | None
    goal: Phrase | None
    # The message that covers the heading is the first of these that there is.
    notice: Phrase | None
    feedback: Feedback | None
    # A screen reader reads the last turn from the bubble, or from a hidden line when feedback covers that.
    announces_last_turn: bool
    announces_last_turn_unseen: bool


@dataclass(frozen=True)
class MoveForm:
    fields: AnswerFields
    # None if there are no hints to be had.
    hint_label: Phrase | None


@dataclass(frozen=True)
class Updates:
    """How a page that waits for the computer or a friend keeps up to date."""

    watch: Watch
    url: str
    again_in: float | None


@dataclass(frozen=True)
class GameView:
    key: str
    version: int
    url: str
    leave_url: str
    menu: Menu
    diagram: Diagram
    # A strategy's picture, which takes the board's place, and the sum whose result the coach asks for.
    teaching: Markup
    asked_sum: str
    signs: str
    turn: Side
    # The squares that each ring can go to, if the player is shown them.
    targets: dict[str, list[str]]
    won: bool
    in_tournament: bool
    remarks: list[Phrase]
    talk: Talk
    friend: FriendView | None
    updates: Updates | None
    # Feedback that has more to say than the bubble shows.
    long_feedback: Feedback | None
    # The controls are for the first of these that holds. If none does, the player has to pass.
    end: GameEndView | None
    waits_for_search: bool
    waits_for_friend: bool
    move_is_held: bool
    move_form: MoveForm | None


def game_view(
    visitor: Visitor,
    stored: StoredGame,
    seat: Seat | None,
    *,
    in_tournament: bool,
    live_url: str,
    typed: Answer,
    notice: Phrase | None,
) -> GameView:
    """Decide all that a game's page shows. `typed` goes back into the form, and `notice` says why it was refused."""
    guided = stored.guided
    commentary = Commentary(guided)
    rival = own_rival(visitor, stored)
    friend = None
    if seat:
        friend = friend_view(seat, rival)
    end = None
    if stored.game.ending:
        end = game_end_view(stored, seat, in_tournament)
    teaching = None
    asked_sum = ""
    if commentary.asks_for_move and guided.coach.teaching:
        teaching = guided.coach.teaching
        asked_sum = str(teaching.asked)
    long_feedback = None
    if commentary.feedback and commentary.feedback.lines:
        long_feedback = commentary.feedback
    return GameView(
        key=stored.key,
        version=stored.version,
        url=url_for("game.show", key=stored.key),
        leave_url=_leave_url(stored),
        menu=_menu(stored, rival),
        diagram=diagram_of(stored, commentary.drawing),
        teaching=coachs_picture(teaching),
        asked_sum=asked_sum,
        signs=stored.game.start.board.signs,
        turn=stored.game.position.turn,
        targets=commentary.targets,
        won=guided.won,
        in_tournament=in_tournament,
        remarks=_remarks(visitor, stored, in_tournament),
        talk=_talk(commentary, rival, typed, notice),
        friend=friend,
        updates=_updates(visitor, stored, seat, live_url),
        long_feedback=long_feedback,
        end=end,
        waits_for_search=guided.waits_for_search,
        waits_for_friend=seat is not None and not guided.players_turn,
        move_is_held=guided.coach.held is not None,
        move_form=_move_form(commentary, typed),
    )


def _leave_url(stored: StoredGame) -> str:
    if stored.setup.path_step:
        return url_for("path.world_map")
    return url_for("lobby.lobby")


def _menu(stored: StoredGame, rival: Rival) -> Menu:
    guided = stored.guided
    colour = None
    if not stored.setup.at_one_screen:
        colour = you_are(stored.setup.side)
    how_to_win = _(
        "Get a ring to row {row} to win. "
        "Pick your ring, then a square that a second ring of yours also sees, then give the sum.",
        row=guided.acting_side.other.home_row,
    )
    return Menu(
        rival_name=rival.name,
        side=stored.setup.side,
        you_are=colour,
        may_take_back=guided.may_take_back and not guided.coach.held,
        flip_to=int(not stored.flipped),
        resigning=_resigning(guided),
        has_friends_buttons=stored.match_id is not None and guided.players_turn,
        how_to_win=how_to_win,
        moves=move_list(stored.game),
    )


def _resigning(guided: GuidedGame) -> Resigning | None:
    if guided.game.ending:
        return None
    if guided.setup.at_one_screen:
        side = guided.acting_side.label
        return Resigning(ask=_("Resign for {side}", side=side), confirm=_("Yes: {side} gives up", side=side))
    return Resigning(ask=_("Resign"), confirm=_("Yes, I resign"))


def _remarks(visitor: Visitor, stored: StoredGame, in_tournament: bool) -> list[Phrase]:
    if stored.game.ending:
        return _remarks_at_the_end(visitor, stored, in_tournament)
    setup = stored.setup
    remarks = []
    if stored.match_id and stored.guided.coach.hint:
        remarks.append(_("Hint: not rated"))
    if setup.activity_id and not in_tournament:
        remarks.append(_("The tournament is over. You may play on."))
    if setup.at_one_screen:
        name = or_404(visitor.learner).shown_name
        remarks.append(_("{side}'s sums count for {name}", side=setup.side.label, name=name))
    return remarks


def _remarks_at_the_end(visitor: Visitor, stored: StoredGame, in_tournament: bool) -> list[Phrase]:
    remarks = []
    if was_too_short_to_count(visitor, stored):
        remarks.append(_("Too short a game for points"))
    if in_tournament and next_game_is_ready(visitor, stored):
        remarks.append(_("Your next game is ready!"))
    return remarks


def _talk(commentary: Commentary, rival: Rival, typed: Answer, notice: Phrase | None) -> Talk:
    guided = commentary.guided
    feedback = commentary.feedback
    last_turn = None
    if commentary.last_turn:
        last_turn = commentary.last_turn.message
    goal = None
    if commentary.asks_for_move:
        goal = _("Put a ring on row {row}.", row=guided.game.position.turn.other.home_row)
    # A player who is in the middle of a move has heard the last turn already.
    has_begun_move = bool(typed.pick or guided.coach.held or commentary.hints)
    last_turn_is_news = last_turn is not None and not has_begun_move
    return Talk(
        face=rival.face,
        mood=_mood(guided, feedback),
        heading=_heading(guided, rival),
        line=_line(guided, rival),
        result=guided.game.result_in_words,
        last_turn=last_turn,
        goal=goal,
        notice=notice,
        feedback=feedback,
        announces_last_turn=last_turn_is_news and feedback is None,
        announces_last_turn_unseen=last_turn_is_news and feedback is not None,
    )


def _line(guided: GuidedGame, rival: Rival) -> Phrase | None:
    if not guided.setup.against_computer or rival.face not in GREETINGS:
        return None
    if guided.won:
        return WHEN_BEATEN
    if guided.game.ending:
        return WHEN_WINNING
    return GREETINGS[rival.face]


def _mood(guided: GuidedGame, feedback: Feedback | None) -> str:
    if guided.won:
        return "right"
    if feedback:
        return feedback.tone
    return ""


def _heading(guided: GuidedGame, rival: Rival) -> Phrase:
    if guided.game.ending:
        return _heading_at_the_end(guided, rival)
    if not guided.players_turn:
        if _is_plain_computer(guided, rival):
            return _("The computer is thinking…")
        return _("{name} is thinking…", name=rival.name)
    if guided.waits_for_search:
        return _("The coach is thinking…")
    if guided.coach.held:
        return _("Wait! This has not happened yet")
    if guided.setup.at_one_screen:
        return _("{side} to move", side=guided.game.position.turn.label)
    return _("Your move")


def _heading_at_the_end(guided: GuidedGame, rival: Rival) -> Phrase:
    if guided.setup.at_one_screen or guided.game.winner is None:
        return _("The game is over")
    if guided.won:
        return _("You win!")
    if _is_plain_computer(guided, rival):
        return _("The computer wins")
    return _("{name} wins this time", name=rival.name)


def _is_plain_computer(guided: GuidedGame, rival: Rival) -> bool:
    """Whether the rival is the computer at a level, and not a character with a name."""
    return guided.setup.against_computer and not rival.face


def _updates(visitor: Visitor, stored: StoredGame, seat: Seat | None, live_url: str) -> Updates | None:
    if seat:
        return Updates(watch=watch_game(visitor, stored.key), url=live_url, again_in=look_again_in(seat))
    if stored.guided.waits_for_search or stored.setup.activity_id:
        return Updates(watch=watch_game(visitor, stored.key), url=live_url, again_in=None)
    return None


def _move_form(commentary: Commentary, typed: Answer) -> MoveForm | None:
    if not commentary.asks_for_move:
        return None
    coaching = commentary.guided.coach.coaching
    if coaching and not coaching.is_aside:
        return MoveForm(AnswerFields.for_coach(coaching, may_go_back=True), _hint_label(commentary))
    if coaching and not typed.pick:
        typed = Answer(pick=coaching.pick)
    fields = AnswerFields(
        form="move",
        pick=typed.pick,
        sum=typed.sum,
        signs=commentary.guided.game.start.board.signs,
        # For a beginner, the game itself announces check.
        asks_for_check=commentary.guided.setup.guidance is not Guidance.SQUARES,
        check_ticked=bool(typed.pick and sent_text("check")),
    )
    return MoveForm(fields=fields, hint_label=_hint_label(commentary))


def _hint_label(commentary: Commentary) -> Phrase | None:
    if not commentary.guided.may_hint:
        return None
    if commentary.hints:
        return _("Another hint")
    return _("Hint")


@dataclass(frozen=True)
class AimView:
    """The parts of the page that change when a move has been picked."""

    version: int
    diagram: Diagram
    message: Message | None


def aim_view(stored: StoredGame, pick: str) -> AimView:
    """Decide what to show of a move that has been picked, before its sum is typed."""
    aim = Commentary(stored.guided).aim(pick)
    message = None
    if aim.feedback:
        message = Message(aim.feedback, stored.game.start.board.signs)
    return AimView(version=stored.version, diagram=diagram_of(stored, aim.drawing), message=message)
