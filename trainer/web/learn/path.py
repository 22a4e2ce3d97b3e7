"""The path: its map, its steps, and the test that skips a world."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.actions.play.games import start_game
from trainer.engine.position import Side
from trainer.games.coach import Guidance
from trainer.games.guided import Setup
from trainer.learning.path import GAME, PathStep, worlds
from trainer.queries.learn import path
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("path", __name__, url_prefix="/path")
_CHARACTERS_LEVEL = 1


@pages.get("")
def world_map() -> Response:
    return render_page("learn/path_map.html", progress=path.path_progress(current_visitor()))


@pages.get("/next")
def next_step() -> Response:
    waiting = path.path_progress(current_visitor()).next_step
    return see_other(url_for(".step", number=waiting.number) if waiting else url_for(".world_map"))


@pages.route("/<id:number>", methods=GET_AND_POST)
def step(number: int) -> Response:
    visitor, this_step = current_visitor(), path.step_numbered(number)
    if this_step.kind == GAME:
        return _game_step(this_step)
    context, step_round = path.step_context(visitor, this_step, sent_number("round"))
    url, world = url_for(".step", number=number, round=step_round), worlds()[this_step.world]
    view = take_attempt(context, url)
    progress = path.path_progress(visitor)
    marks = path.world_marks(progress, world)
    return render_page(
        "learn/path_step.html",
        view=view,
        url=url,
        step=this_step,
        world=world,
        marks=marks,
        following=progress.next_step,
    )


def _game_step(this_step: PathStep) -> Response:
    visitor = current_visitor()
    key = path.open_path_game(visitor, this_step)
    if not is_post():
        return render_page("learn/path_game.html", step=this_step, world=worlds()[this_step.world], begun=key)
    setup = Setup(Side.BLUE, _CHARACTERS_LEVEL, Guidance.SQUARES, path_step=this_step.key)
    return see_other(
        url_for("game.show", key=key or start_game(visitor, setup, this_step.game_start(visitor.packs.board)))
    )


@pages.get("/test/<slug>")
def resume_test(slug: str) -> Response:
    test = path.world_test(current_visitor(), or_404(worlds().get(slug)), None)
    return _test_page(slug, test.number, test.marks.first_open or 1)


@pages.route("/test/<slug>/<id:test_round>/<id:number>", methods=GET_AND_POST)
def test_puzzle(slug: str, test_round: int, number: int) -> Response:
    return _test_page(slug, test_round, number)


def _test_page(slug: str, test_round: int, number: int) -> Response:
    visitor, world = current_visitor(), or_404(worlds().get(slug))
    test = path.world_test(visitor, world, test_round)
    url = url_for(".test_puzzle", slug=slug, test_round=test.number, number=number)
    view = take_attempt(path.context_in_test(visitor, test, number), url)
    test = path.world_test(visitor, world, test.number)
    return render_page("learn/path_test.html", view=view, url=url, world=world, test=test, number=number)
