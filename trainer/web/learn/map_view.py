"""The map of the path: a road that winds through the worlds."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.arithmetic.topics import topics
from trainer.learning.characters import GREETINGS
from trainer.learning.path import ROUND, PathStep, World, worlds
from trainer.learning.path_progress import PathProgress
from trainer.queries.learn.path import path_progress
from trainer.queries.learn.shop import stars_of
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for


class Stone(NamedTuple):
    """One step on the map. Its state is `next`, `done`, `open` or `ahead`."""

    title: Phrase
    # A few signs that say what it is about. With none, it shows the world's character.
    sign: str
    url: str
    state: str


class WorldView(NamedTuple):
    world: World
    mood: str
    line: Phrase
    is_finished: bool
    # Only her own world has its road laid out. The others open with a tap.
    is_here: bool
    done: int
    stones: list[Stone]


@dataclass(frozen=True)
class MapView:
    worlds: list[WorldView]
    stars: int
    is_finished: bool
    waits_for_her_class: bool
    offers_placement: bool


def map_view(visitor: Visitor) -> MapView:
    """Return every world, with the learner's place among them."""
    progress = path_progress(visitor)
    waiting = progress.next_step
    return MapView(
        worlds=[_world_view(world, progress, waiting) for world in worlds().values()],
        stars=stars_of(visitor),
        is_finished=waiting is None and not progress.waits_for_her_class,
        waits_for_her_class=progress.waits_for_her_class,
        offers_placement=not progress.is_placed,
    )


def _world_view(world: World, progress: PathProgress, waiting: PathStep | None) -> WorldView:
    stones = []
    for step in world.steps:
        url = cached_url_for("path.step", number=step.number)
        stones.append(Stone(step_title(step), _sign_of(step), url, _state(step, progress, waiting)))
    is_finished = progress.finished(world)
    mood = ""
    line = GREETINGS[world.character]
    if is_finished:
        mood = "right"
        line = _("You did it! I am moving into your garden.")
    return WorldView(
        world=world,
        mood=mood,
        line=line,
        is_finished=is_finished,
        is_here=waiting in world.steps,
        done=sum(stone.state == "done" for stone in stones),
        stones=stones,
    )


def _state(step: PathStep, progress: PathProgress, waiting: PathStep | None) -> str:
    if step == waiting:
        return "next"
    if step.number in progress.done:
        return "done"
    if step.number in progress.skipped:
        return "open"
    return "ahead"


def step_title(step: PathStep) -> Phrase:
    """Name a step by its topic, or else by its place."""
    if step.kind != ROUND:
        return _("Step {n}", n=step.place)
    if len(step.topics) > 1:
        return _("All together")
    return topics()[step.topics[0]].title


def _sign_of(step: PathStep) -> str:
    if step == worlds()[step.world].steps[-1]:
        return ""
    if step.kind != ROUND:
        return str(step.place)
    if len(step.topics) > 1:
        return "↻"
    topic = topics()[step.topics[0]]
    return {"+": "+", "-": "−", "*": "×", ":": "÷", "^": "aⁿ"}[topic.sign] + str(topic.table or "")
