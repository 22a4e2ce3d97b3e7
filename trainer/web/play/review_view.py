"""What a game's review shows."""

from dataclasses import dataclass

from flask import request, url_for

from trainer.actions.queueing import REVIEW_ASKING_SECONDS
from trainer.games.game import Game
from trainer.games.guided import StoredGame
from trainer.games.record import move_number
from trainer.games.review import Moment
from trainer.games.review_step import ReviewStep, review_step
from trainer.queries.watching import Watch
from trainer.store.jobs import Job
from trainer.text.translation import Phrase, _
from trainer.web.play.parts import Diagram, MoveList, StepUrls, diagram_of, move_list, step_urls


@dataclass(frozen=True)
class Mistake:
    # The words that name it as the turning point, if it is that.
    turning_point: Phrase | None
    explanation: Phrase
    # The button that makes a puzzle of it, and the name by which that sends it.
    puzzle_label: Phrase
    name: str


@dataclass(frozen=True)
class Waiting:
    """The search that the page waits for."""

    message: Phrase
    watch: Watch
    again_in: float
    live_url: str
    refresh_url: str


@dataclass(frozen=True)
class ReviewView:
    key: str
    url: str
    # Where a reload finds the same step. It is empty while the page waits, and may yet move to the turning point.
    address: str
    game_url: str
    heading: Phrase
    diagram: Diagram
    steps: StepUrls
    mistakes: list[Mistake]
    may_make_puzzle: bool
    waiting: Waiting | None
    narration: Phrase | None
    # Only at the last step.
    result: Phrase | None
    found_no_mistakes: bool
    next_mistake_url: str | None
    analysis_url: str
    moves: MoveList
    is_over: bool


def is_waiting(stored: StoredGame, job: Job | None) -> bool:
    """Whether the page waits: for the job that makes a puzzle if there is one, or else for the review."""
    if job:
        return not job.finished
    return not stored.review_done


def review_view(stored: StoredGame, plies: int | None, job: Job | None, watch: Watch) -> ReviewView:
    """Decide what the review shows after `plies` plies, or with None, at the turning point."""
    game = stored.game
    if plies is None:
        plies = _plies_to_turning_point(stored)
    moments = []
    if stored.review_done:
        moments = stored.moments
    step = review_step(game, moments, plies)
    mistake_plies = sorted({moment.ply for moment in moments})
    url = url_for("review.show", key=stored.key)
    step_url = f"{url}?ply="
    address = ""
    if not is_waiting(stored, job):
        address = f"{step_url}{step.plies}"
    result = None
    if step.plies == len(game.turns):
        result = game.result_in_words
    return ReviewView(
        key=stored.key,
        url=url,
        address=address,
        game_url=url_for("game.show", key=stored.key),
        heading=_heading(game, step.plies),
        diagram=diagram_of(stored, step.drawing),
        steps=step_urls(game, step_url, step.plies),
        mistakes=[_mistake(game, moment) for moment in step.moments],
        may_make_puzzle=job is None or job.finished,
        waiting=_waiting(stored, job, watch),
        narration=step.narration,
        result=result,
        found_no_mistakes=stored.review_done and not moments,
        next_mistake_url=_next_mistake_url(step_url, mistake_plies, step.plies),
        analysis_url=_analysis_url(stored, step),
        moves=move_list(game, step_url, step.plies, mistake_plies),
        is_over=game.ending is not None,
    )


def _plies_to_turning_point(stored: StoredGame) -> int:
    for moment in stored.moments:
        if moment.turned_the_game:
            return moment.ply + 1
    return 0


def _heading(game: Game, plies: int) -> Phrase:
    if plies == 0:
        return _("The start")
    ply = plies - 1
    return _("Move {n}, {side}", n=move_number(game, ply), side=game.positions[ply].turn.label)


def _mistake(game: Game, moment: Moment) -> Mistake:
    turning_point = None
    if moment.turned_the_game:
        turning_point = _("The turning point: {move}.", move=str(game.turns[moment.ply].move))
    puzzle_label = _("Make that win a puzzle")
    if moment.fault == "missed-win":
        puzzle_label = _("Make it a puzzle")
    return Mistake(
        turning_point=turning_point,
        explanation=moment.told(game),
        puzzle_label=puzzle_label,
        name=f"{moment.ply}/{moment.fault}",
    )


def _waiting(stored: StoredGame, job: Job | None, watch: Watch) -> Waiting | None:
    if not is_waiting(stored, job):
        return None
    message = _("Looking for the turning point…")
    job_id = None
    if job:
        message = _("Making your puzzle…")
        job_id = job.id
    # If no ply was asked for, the page goes to the turning point once that is found.
    asked_ply = request.args.get("ply", "")
    return Waiting(
        message=message,
        watch=watch,
        again_in=REVIEW_ASKING_SECONDS,
        live_url=url_for("review.show", key=stored.key, ply=asked_ply, job=job_id, waiting=1),
        refresh_url=url_for("review.show", key=stored.key, ply=asked_ply, job=job_id),
    )


def _next_mistake_url(step_url: str, mistake_plies: list[int], plies_shown: int) -> str | None:
    """The step of the next mistake, or after the last, of the first. The one that is shown does not count."""
    later = [ply for ply in mistake_plies if ply >= plies_shown]
    earlier = [ply for ply in mistake_plies if ply < plies_shown - 1]
    others = later + earlier
    if not others:
        return None
    return f"{step_url}{others[0] + 1}"


def _analysis_url(stored: StoredGame, step: ReviewStep) -> str:
    """The analysis board opens on the position that is drawn, which for a mistake is the one before it."""
    plies = step.plies
    if step.moments:
        plies -= 1
    return url_for("analysis.of_game", key=stored.key, ply=plies)
