"""The path: its map, its steps, and the test that skips a world."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.play.games import start_game
from trainer.engine.position import Side
from trainer.games.coach import Guidance
from trainer.games.guided import Setup
from trainer.learning.path import GAME, ROUND, PathStep, World, worlds
from trainer.learning.path_progress import PathProgress
from trainer.learning.path_round import ROUND_LENGTH
from trainer.learning.progress import Outcome
from trainer.learning.puzzle_view import PuzzleView
from trainer.learning.shop import GOODS
from trainer.queries.learn import path
from trainer.queries.learn.offers import check_step
from trainer.queries.learn.puzzles import puzzle_view
from trainer.text.translation import _
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.learn.map_view import map_view, step_title
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Question, Setting, board_remarks, translated
from trainer.web.site import current_visitor

pages = Blueprint("path", __name__, url_prefix="/path")
_CHARACTERS_LEVEL = 1


@pages.get("")
def world_map() -> Response:
    return render_page("learn/path_map.html", view=map_view(current_visitor()))


@pages.get("/next")
def next_step() -> Response:
    waiting = path.path_progress(current_visitor()).next_step
    if waiting is None:
        return see_other(url_for(".world_map"))
    return see_other(url_for(".step", number=waiting.number))


@pages.route("/<id:number>", methods=GET_AND_POST)
def step(number: int) -> Response:
    visitor = current_visitor()
    this_step = path.step_numbered(number)
    world = worlds()[this_step.world]
    if this_step.kind == GAME:
        return _game_step(this_step, world)
    if this_step.kind == ROUND:
        return _round_step(this_step)
    context, step_round = path.step_context(visitor, this_step, sent_number("round"))
    url = url_for(".step", number=number, round=step_round)
    view = take_attempt(context, url)
    progress = path.path_progress(visitor)
    guide = None
    if this_step == world.steps[-1]:
        guide = world.character
    setting = Setting(
        title=_(world.title),
        url=url,
        leave_url=url_for(".world_map"),
        place=f"{_(world.title)}: {_(world.about)}",
        run=Run(path.world_marks(progress, world), world.steps.index(this_step) + 1),
        remarks=board_remarks(visitor, view.progress.puzzle.position.board),
        onward=[_after_step(view, this_step, progress)],
        world=world.slug,
        guide=guide,
        question=_steps_question(view, this_step, world),
        last_hint=translated(this_step.hint),
        names_squares=world.names,
    )
    return render_puzzle(view, setting)


def _round_step(this_step: PathStep) -> Response:
    visitor = current_visitor()
    step_round = path.StepRound.read(visitor, this_step, sent_number("round"))
    part = sent_number("part") or step_round.marks.first_open or ROUND_LENGTH
    view = take_attempt(step_round.context(part), _part_url(step_round, part))
    if is_post():
        step_round = path.StepRound.read(visitor, this_step, step_round.number)
    if view.leads_straight_on and part < ROUND_LENGTH:
        next_part = step_round.marks.first_open or ROUND_LENGTH
        return _part_page(step_round, next_part, puzzle_view(visitor, step_round.context(next_part)), before=view)
    return _part_page(step_round, part, view)


def _part_url(step_round: path.StepRound, part: int) -> str:
    return url_for(".step", number=step_round.step.number, round=step_round.number, part=part)


def _part_page(step_round: path.StepRound, part: int, view: PuzzleView, before: PuzzleView | None = None) -> Response:
    this_step = step_round.step
    world = worlds()[this_step.world]
    onward = Link(_("Next puzzle"), url_for(".step", number=this_step.number))
    if part == ROUND_LENGTH and view.progress.outcome:
        onward = _after_step(view, this_step, path.path_progress(step_round.visitor))
    setting = Setting(
        title=_(world.title),
        url=_part_url(step_round, part),
        leave_url=_place_on_the_map(),
        place=step_title(this_step),
        run=Run(step_round.marks, part),
        onward=[onward],
        guide=world.character,
        world=world.slug,
        before=before,
    )
    return render_puzzle(view, setting)


def _steps_question(view: PuzzleView, this_step: PathStep, world: World) -> Question | None:
    """A step's own words stay through all its hops. In other puzzles they only open it."""
    if not this_step.say:
        return None
    if view.progress.stage and not view.is_hopping:
        return None
    if view.is_hopping or not world.names:
        return Question(_(this_step.say))
    return Question(view.prompt.question, _(this_step.say))


def _after_step(view: PuzzleView, this_step: PathStep, progress: PathProgress) -> Link:
    if view.progress.outcome is not Outcome.SOLVED:
        return Link(_("Try one like it"), url_for(".step", number=this_step.number))
    if progress.waits_for_placement and this_step.place == 1:
        return Link(_("Find my place"), url_for("recall.resume"))
    waiting = progress.next_after(this_step.place)
    if waiting is None or waiting.world != this_step.world:
        return Link(_("To the map"), _place_on_the_map())
    return Link(_("Next step"), url_for(".step", number=waiting.number))


def _place_on_the_map() -> str:
    return url_for(".world_map", _anchor="here")


def _game_step(this_step: PathStep, world: World) -> Response:
    visitor = current_visitor()
    key = path.open_path_game(visitor, this_step)
    if key is None:
        check_step(visitor, this_step)
    if not is_post():
        label = _("Start the game")
        if key:
            label = _("Go on")
        start = Link(label, url_for(".step", number=this_step.number))
        name = GOODS[world.character].name
        return render_page("learn/path_game.html", step=this_step, world=world, name=name, start=start)
    if key is None:
        setup = Setup(Side.BLUE, _CHARACTERS_LEVEL, Guidance.SQUARES, path_step=this_step.key)
        key = start_game(visitor, setup, this_step.game_start(visitor.packs.board))
    return see_other(url_for("game.show", key=key))


@pages.get("/test/<slug>")
def resume_test(slug: str) -> Response:
    test = path.world_test(current_visitor(), or_404(worlds().get(slug)), None)
    return test_puzzle(slug, test.number, test.marks.first_open or 1)


@pages.route("/test/<slug>/<id:test_round>/<id:number>", methods=GET_AND_POST)
def test_puzzle(slug: str, test_round: int, number: int) -> Response:
    visitor = current_visitor()
    world = or_404(worlds().get(slug))
    test = path.world_test(visitor, world, test_round)
    url = url_for(".test_puzzle", slug=slug, test_round=test.number, number=number)
    view = take_attempt(path.context_in_test(visitor, test, number), url)
    test = path.world_test(visitor, world, test.number)
    which = _("Test: {done} of {total}", done=number, total=test.marks.total)
    setting = Setting(
        title=_(world.title),
        url=url,
        leave_url=url_for(".world_map"),
        place=_("This is a test. Solve it all to skip {world}.", world=_(world.title)),
        run=Run(test.marks, number),
        remarks=[which, *board_remarks(visitor, view.progress.puzzle.position.board)],
        onward=_after_test_puzzle(test),
        world=world.slug,
        guide=world.character,
        names_squares=world.names,
    )
    return render_puzzle(view, setting)


def _after_test_puzzle(test: path.WorldTest) -> list[Link]:
    test_url = url_for(".resume_test", slug=test.world.slug)
    if test.passed:
        return [Link(_("You passed! To the map"), _place_on_the_map())]
    if test.failed:
        return [Link(_("To the map"), _place_on_the_map()), Link(_("Try again"), test_url)]
    return [Link(_("Next puzzle"), test_url)]
