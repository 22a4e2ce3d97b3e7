"""Stepping through a finished game, and turning its moments into puzzles."""

from flask import Blueprint, abort
from werkzeug import Response

from trainer.engine.position import PASS, Move
from trainer.games.game import result
from trainer.games.record import notation, numbered
from trainer.games.review import review_some
from trainer.learning.progress import PuzzleProgress
from trainer.puzzles.feedback import Drawing, PathStyle
from trainer.puzzles.puzzle import Puzzle
from trainer.store import attempts, games
from trainer.store.attempts import Source
from trainer.store.games import StoredGame
from trainer.web.pages import field, is_htmx, number, page, see_other
from trainer.web.play.lobby import own_game
from trainer.web.site import db, site
from trainer.web.visitor import visitor
from trainer.workers import solve_within

pages = Blueprint("review", __name__)
# A long game is reviewed in slices, so that other people's games keep getting their turn at the workers.
_SLICE_SECONDS = 0.7
_PROOF_SECONDS = 5


def _reviewed_further(stored: StoredGame) -> StoredGame:
    while stored.reviewed < len(stored.game.turns):
        job = ("review", stored.key, stored.version, stored.reviewed)
        found = site().workers.poll(job, review_some, stored.game, stored.reviewed, _SLICE_SECONDS)
        if found is None:
            break
        games.add_review(db(), stored, *found)
        stored = own_game(stored.key)
    return stored


@pages.get("/play/<key>/review")
def review(key: str) -> Response:
    stored = own_game(key)
    if not (stored.game.ending or stored.setup.imported):
        return see_other(f"/play/{key}")
    stored = _reviewed_further(stored)
    game = stored.game
    if is_htmx() and field("waiting") and stored.reviewed < len(game.turns):
        return Response(status=204)
    shown = min(number("ply") or 0, len(game.turns))
    told = game.told(shown - 1) if shown else None
    drawing = (told and told.drawing) or Drawing.of(game.positions[shown])
    if here := [moment for moment in stored.moments if moment.ply == shown - 1]:
        drawn: dict[Move, PathStyle] = {game.turns[shown - 1].move: "blocked"}
        drawn |= {Move.parse(moment.better): "better" for moment in here}
        drawing = Drawing.of(game.positions[shown - 1], paths=tuple((*m, s) for m, s in drawn.items() if m != PASS))
    return page(
        "play/review.html",
        stored=stored,
        game=game,
        shown=shown,
        told=told,
        here=here,
        drawing=drawing,
        result=result(game.ending, game.winner) if game.ending else None,
        numbered=numbered(game),
        notation=notation,
    )


@pages.post("/play/<key>/review")
def make_puzzle(key: str) -> Response:
    stored, who = own_game(key), visitor()
    wanted = (moment for moment in stored.moments if f"{moment.ply}/{moment.fault}" == field("moment"))
    kind, position = (next(wanted, None) or abort(404)).tactic(stored.game)
    puzzle = site().workers.wait(2 * _PROOF_SECONDS, solve_within, Puzzle(kind, position, ()), _PROOF_SECONDS)
    slot = f"game/{stored.id}/{puzzle.fingerprint}"
    with db().writing():
        kept = attempts.find_work(db(), who.learner_id, Source.REPLAY, slot)
        work_id = (
            kept.id
            if kept
            else attempts.keep_work(db(), who.learner_id, Source.REPLAY, slot, PuzzleProgress(puzzle), who.when)
        )
    return see_other(f"/puzzle/{work_id}")
