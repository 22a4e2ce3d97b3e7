"""A puzzle on the play screen. `templates/puzzle.html` lays it out."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from flask import get_template_attribute
from markupsafe import Markup
from werkzeug import Response

from trainer.engine.position import Position
from trainer.engine.table import TableEntry
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.close_up import Window, close_up
from trainer.puzzles.kind import Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.recall import NOT_YET
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import Phrase, _, n_
from trainer.web.drawing.board import board
from trainer.web.drawing.cached import cached_part, cached_url_for
from trainer.web.helpers.replies import render_page
from trainer.web.screen.answer import AnswerFields
from trainer.web.screen.message import Message, sentence
from trainer.web.screen.play_bar import play_bar
from trainer.web.screen.setting import Link, Question, Setting
from trainer.web.screen.teaching import coachs_picture
from trainer.web.site import current_visitor

_PICKED_ON_THE_BOARD = ("square", "squares", "move")


class Phase(StrEnum):
    ASKING = "asking"
    # The board shows what would have followed a wrong move.
    ASIDE = "aside"
    OVER = "over"


class HelpButton(NamedTuple):
    action: str
    label: str
    icon: str
    has_tooltip: bool = False


@dataclass(frozen=True, kw_only=True)
class BoardArea:
    picture: Markup
    # A strategy's picture, which takes the board's place, and the hop that the puzzle before has just earned.
    teaching: Markup
    last_hop: Markup
    # Each move of a mate that has been shown, with its words.
    played_out: list[tuple[Markup, Phrase]]
    signs: str
    hides_names: bool
    # What a tap on the board picks, and for which side. Empty if nothing is picked there.
    picks: str
    turn: str
    celebrates: bool


@dataclass(frozen=True, kw_only=True)
class PuzzleScreen:
    # The hidden fields of its forms.
    form_keys: Markup
    board: BoardArea
    remarks: list[Phrase]
    mood: str
    heading: Markup
    advice: Markup
    notice: Phrase | None
    message: Message | None
    # Whether the message has further lines, and whether they take the keypad's place or wait behind a button.
    has_more: bool
    at_length: bool
    # Empty when there is nothing to answer.
    fields: Markup
    # The sum whose result is asked, as programs read it.
    asked_sum: str
    stars_earned: int
    onward: list[Link]
    # For the menu.
    trail: Markup
    how: Phrase
    analysis_url: str
    may_show: bool


def render_puzzle(view: PuzzleView, setting: Setting, template: str = "puzzle.html", **values: Any) -> Response:
    """Return a puzzle's page. A place with more to show names a template that extends `puzzle.html`."""
    bar = play_bar(current_visitor(), setting.page_url or setting.url, setting.leave_url, setting.world)
    return render_page(template, screen=puzzle_screen(view, setting), setting=setting, bar=bar, **values)


def puzzle_screen(view: PuzzleView, setting: Setting) -> PuzzleScreen:
    """Decide everything that a puzzle's screen shows."""
    phase = _phase(view, setting)
    is_asking = phase is Phase.ASKING
    question = setting.question or own_question(view, setting.names_squares)
    message = _message(view, setting)
    mood = ""
    if message:
        mood = message.feedback.tone
    fields = Markup()
    form_keys = Markup()
    asked_sum = ""
    if is_asking:
        answer_fields = _fields(view, setting)
        fields = answer_fields.html + _help_button(view)
        asked_sum = str(answer_fields.fact or "")
        form_keys = get_template_attribute("macros/play.html", "puzzle_keys")(view.stamp)
    trail = Markup()
    if setting.run:
        trail = setting.run.trail
    return PuzzleScreen(
        form_keys=form_keys,
        trail=trail,
        board=_board_area(view, setting, is_asking),
        remarks=_remarks(view, setting, is_asking),
        mood=mood,
        heading=sentence(question.heading),
        advice=sentence(question.advice),
        notice=view.notice,
        message=message,
        asked_sum=asked_sum,
        has_more=bool(view.message and view.message.lines),
        at_length=not is_asking and mood != "right",
        fields=fields,
        stars_earned=_stars_to_show(view, setting),
        onward=_onward(view, setting, phase),
        how=kind_of(view.progress.puzzle).how,
        analysis_url=_analysis_url(view, setting),
        may_show=is_asking and _may_show(view),
    )


def own_question(view: PuzzleView, names_squares: bool) -> Question:
    """Return the question in the puzzle's own words, or in simpler ones for a beginner."""
    prompt = view.prompt
    heading = prompt.question
    advice = prompt.advice
    if _is_for_beginner(view, names_squares):
        if prompt.form == "sum":
            heading = _("Make the sum")
        if numbers := _numbers_to_tap(prompt, view.progress.puzzle):
            first, second, target = numbers
            advice = _("Make {digit} from {a} and {b}", a=first, b=second, digit=target)
    if view.progress.outcome:
        return Question(heading)
    return Question(heading, advice)


def _is_for_beginner(view: PuzzleView, names_squares: bool) -> bool:
    return view.is_recall or (not names_squares and view.for_beginners)


def _may_show(view: PuzzleView) -> bool:
    return not view.progress.outcome and view.progress.may_show(view.limits)


def _phase(view: PuzzleView, setting: Setting) -> Phase:
    if not view.progress.takes_answers or setting.is_closed:
        return Phase.OVER
    if view.aside:
        return Phase.ASIDE
    return Phase.ASKING


def _board_area(view: PuzzleView, setting: Setting, is_asking: bool) -> BoardArea:
    picks = ""
    if is_asking and view.prompt.form in _PICKED_ON_THE_BOARD and not view.coaching:
        picks = view.prompt.form
    teaching = Markup()
    if is_asking:
        teaching = coachs_picture(view.coaching)
    return BoardArea(
        picture=_picture(view, setting),
        teaching=teaching,
        last_hop=_last_hop(view, setting.before),
        played_out=_played_out(view),
        signs=view.progress.puzzle.position.board.signs,
        hides_names=_is_for_beginner(view, setting.names_squares),
        picks=picks,
        turn=view.drawing.position[-1],
        celebrates=view.is_solved and not view.notice,
    )


def _picture(view: PuzzleView, setting: Setting) -> Markup:
    puzzle = view.progress.puzzle
    if puzzle.entry_key:
        return cached_part("parts/bare_digits.html", digits=view.prompt.digits)
    target = view.named_square
    if setting.hides_target:
        target = None
    on = puzzle.position.board
    window = None
    if _is_for_beginner(view, setting.names_squares):
        window = _close_up(view)
    return board(view.drawing, on, grid=True, asked=view.asked_square, pair=puzzle.pair, target=target, window=window)


def _close_up(view: PuzzleView) -> Window | None:
    """The part of the board to show large, in a puzzle of one hop."""
    puzzle = view.progress.puzzle
    if view.is_hopping and (len(puzzle.solutions) > 1 or not puzzle.stars):
        return None
    on = puzzle.position.board
    around = [*puzzle.position.rings(), *view.prompt.drawing.marks]
    holding = [*view.drawing.marks, *Position.parse(view.drawing.position, on).rings()]
    if puzzle.target:
        holding.append(puzzle.target)
    return close_up(on, around, holding)


def _last_hop(view: PuzzleView, before: PuzzleView | None) -> Markup:
    if before is None or view.feedback or not before.is_solved or not before.progress.puzzle.pair:
        return Markup()
    on = before.progress.puzzle.position.board
    return board(before.drawing, on, window=_close_up(before), is_scenery=True)


def _played_out(view: PuzzleView) -> list[tuple[Markup, Phrase]]:
    progress = view.progress
    kind = kind_of(progress.puzzle)
    was_shown = progress.outcome and not view.is_solved and view.limits.shows_answer
    if not was_shown or not kind.name.startswith("mate") or not view.message or not view.message.lines:
        return []
    on = progress.puzzle.position.board
    moves = kind.worked(progress.puzzle, progress.stage)
    return [(board(move.drawing, on, is_scenery=True), move.message) for move in moves if move.drawing]


def _remarks(view: PuzzleView, setting: Setting, is_asking: bool) -> list[Phrase]:
    remarks = list(setting.remarks)
    if is_asking and view.tries_left and not view.progress.outcome and not setting.offers_not_yet:
        remarks.append(n_("{n} try left", "{n} tries left", view.tries_left))
    return remarks


def _message(view: PuzzleView, setting: Setting) -> Message | None:
    if view.message is None:
        if setting.before and setting.before.feedback:
            return Message(setting.before.feedback)
        return None
    signs = view.progress.puzzle.position.board.signs
    if setting.last_hint and view.shows_last_hint:
        return Message(view.message, signs, instead=setting.last_hint)
    return Message(view.message, signs)


def _fields(view: PuzzleView, setting: Setting) -> AnswerFields:
    if view.coaching:
        return AnswerFields.for_coach(view.coaching, may_go_back=not view.is_recall and not view.progress.outcome)
    prompt = view.prompt
    choices = prompt.choices
    if setting.offers_not_yet:
        choices = ((NOT_YET, _("Not yet")),)
    typed = view.in_fields
    pick = typed.pick
    if prompt.form == "square" and view.feedback and view.feedback.tone == "wrong":
        pick = ""
    return AnswerFields(
        form=prompt.form,
        pick=pick,
        sum=typed.sum,
        signs=view.progress.puzzle.position.board.signs,
        digits=_numbers_to_tap(prompt, view.progress.puzzle),
        fact=prompt.fact,
        choices=tuple((value, str(label)) for value, label in choices),
        for_beginner=_is_for_beginner(view, setting.names_squares),
    )


def _numbers_to_tap(prompt: Prompt, puzzle: Puzzle) -> tuple[int, int, int] | None:
    if prompt.digits and (meant := puzzle.fact_for(TableEntry.of(*prompt.digits))):
        return meant.left, meant.right, prompt.digits[2]
    return prompt.digits


def _help_button(view: PuzzleView) -> Markup:
    if view.may_hint and view.progress.stage_hints:
        button = HelpButton("hint", str(_("Another hint")), "bulb")
    elif view.may_hint:
        button = HelpButton("hint", str(_("Hint")), "bulb")
    elif _may_show(view):
        button = HelpButton("show", str(_("Show me")), "eye", has_tooltip=True)
    else:
        return Markup()
    return cached_part("parts/help_button.html", button=button)


def _stars_to_show(view: PuzzleView, setting: Setting) -> int:
    message = view.message
    if setting.is_live or message is None:
        return 0
    explanation_needs_the_room = bool(message.lines) and message.tone != "right"
    if explanation_needs_the_room:
        return 0
    return view.progress.stars_earned


def _onward(view: PuzzleView, setting: Setting, phase: Phase) -> list[Link]:
    if phase is Phase.ASKING:
        # After the puzzle's end, the coach's question can be passed over.
        return [link._replace(label=_("Skip")) for link in setting.onward[:1] if view.progress.outcome]
    if phase is Phase.OVER:
        return list(setting.onward)
    joint = "?"
    if "?" in setting.url:
        joint = "&"
    return [Link(_("Try again"), f"{setting.url}{joint}again={view.progress.steps}", in_place=True)]


def _analysis_url(view: PuzzleView, setting: Setting) -> str:
    progress = view.progress
    if progress.outcome and view.work_id and not setting.is_live and kind_of(progress.puzzle).tactic:
        return cached_url_for("analysis.of_puzzle", work_id=view.work_id)
    return ""
