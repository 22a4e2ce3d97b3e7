"""What a teacher is shown of a pupil's game."""

from dataclasses import dataclass

from flask import url_for

from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.games.guided import StoredGame
from trainer.games.review_step import review_step
from trainer.queries.play.games import pupils_rival
from trainer.queries.watching import Watch, watch_game
from trainer.school.people import Learner
from trainer.text.translation import Phrase, _
from trainer.web.play.parts import Diagram, Link, StepUrls, diagram_of, step_urls


@dataclass(frozen=True)
class PupilGameView:
    pupil_name: Phrase | str
    pupil_side: Side
    rival_name: Phrase | str
    rival_side: Side
    heading: Phrase
    diagram: Diagram
    narration: Phrase | None
    steps: StepUrls
    ways_back: list[Link]
    watch: Watch
    # Only the latest position of an unfinished game follows the play.
    live_url: str | None


def pupil_game_view(visitor: Visitor, pupil: Learner, stored: StoredGame, plies: int | None) -> PupilGameView:
    """Decide what is shown of a game after `plies` plies, or with None, of its latest position."""
    game = stored.game
    if plies is None:
        plies = len(game.turns)
    step = review_step(game, [], plies)
    url = url_for("pupils_games.show", pupil_id=pupil.id, key=stored.key)
    live_url = None
    if step.plies == len(game.turns) and not game.ending:
        live_url = f"{url}?since={stored.version}"
    return PupilGameView(
        pupil_name=pupil.listed_name,
        pupil_side=stored.setup.side,
        rival_name=pupils_rival(visitor, pupil, stored).name,
        rival_side=stored.setup.side.other,
        heading=_heading(game, step.plies),
        diagram=diagram_of(stored, step.drawing),
        narration=step.narration,
        steps=step_urls(game, f"{url}?ply=", step.plies),
        ways_back=_ways_back(pupil, stored),
        watch=watch_game(visitor, stored.key),
        live_url=live_url,
    )


def _heading(game: Game, plies: int) -> Phrase:
    result = game.result_in_words
    if result and plies == len(game.turns):
        return result
    return _("{side} to move", side=game.positions[plies].turn.label)


def _ways_back(pupil: Learner, stored: StoredGame) -> list[Link]:
    links = []
    if activity_id := stored.setup.activity_id:
        links.append(Link(_("Back to the tournament"), url_for("live_screens.projector", activity_id=activity_id)))
    links.append(Link(_("Back to {place}", place=pupil.listed_name), url_for("pupils.show", pupil_id=pupil.id)))
    return links
