"""The map of the path."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.path import World, worlds
from trainer.queries.learn.path import path_progress
from trainer.queries.learn.shop import stars_of
from trainer.web.drawing.cached import cached_url_for
from trainer.web.screen.cheer import Cheer


class Stone(NamedTuple):
    """One step on the map."""

    number: int
    url: str
    is_next: bool
    is_done: bool


class WorldView(NamedTuple):
    world: World
    host: Cheer
    is_finished: bool
    stones: list[Stone]


@dataclass(frozen=True)
class MapView:
    worlds: list[WorldView]
    stars: int
    is_finished: bool


def map_view(visitor: Visitor) -> MapView:
    """Return every world, with the learner's place among them."""
    progress = path_progress(visitor)
    waiting = progress.next_step
    shown = []
    for world in worlds().values():
        stones = [
            Stone(
                number=step.number,
                url=cached_url_for("path.step", number=step.number),
                is_next=step == waiting,
                is_done=step.number in progress.done,
            )
            for step in world.steps
        ]
        is_finished = progress.finished(world)
        host = Cheer(world.character, is_glad=is_finished)
        shown.append(WorldView(world=world, host=host, is_finished=is_finished, stones=stones))
    return MapView(shown, stars_of(visitor), is_finished=waiting is None)
