"""Where each thing stands in a garden. `templates/characters/garden.html` draws it, in a box of 480 by 240."""

import math
from typing import NamedTuple

from markupsafe import Markup

from trainer.queries.learn.garden import Garden
from trainer.text.translation import _
from trainer.web.drawing.cached import cached_part

_TREES_AT = (240, 150, 330, 60, 420)
_FRUITS_A_TREE = 100
_DAYS_TO_FULL_HEIGHT = 40
_DAYS_BETWEEN_TREES = 8
_MOST_FLOWERS = 365
_FLOWER_COLOURS = 4
# Steps of these sizes spread any number of things evenly, and never move one that is there.
_GOLDEN_ANGLE = 2.39996
_ACROSS = 0.754878
_DOWN = 0.569840
# From the back to the front.
_ORNAMENTS_AT = {
    "rainbow": (195, 112, 2.2),
    "castle": (378, 108, 1.4),
    "windmill": (104, 116, 1.2),
    "balloon": (300, 66, 1.0),
    "kite": (34, 76, 1.0),
    "cottage": (286, 146, 1.0),
    "tent": (194, 150, 0.8),
    "swing": (104, 166, 0.9),
    "beehive": (376, 164, 0.6),
    "fence": (30, 176, 0.9),
    "bench": (446, 178, 0.8),
    "pond": (240, 196, 1.3),
}


class Tree(NamedTuple):
    x: int
    size: float
    # Path data, with a dot for each.
    fruits: str


def draw_garden(garden: Garden) -> Markup:
    """Draw a garden, and say in words what is in it."""
    in_words = _(
        "My garden. Flowers: {days}. Fruits: {facts}. Friends: {guests}.",
        days=garden.days,
        facts=garden.facts,
        guests=len(garden.guests),
    )
    return cached_part(
        "characters/garden.html",
        in_words=str(in_words),
        trees=_trees(garden),
        flower_beds=_flower_beds(garden.days),
        guests=tuple((name, 8 + number * 7 % 16 * 29) for number, name in enumerate(garden.guests)),
        ornaments=tuple((name, *place) for name, place in _ORNAMENTS_AT.items() if name in garden.ornaments),
    )


def _trees(garden: Garden) -> tuple[Tree, ...]:
    """Trees grow with days, so that a child who learns slowly gets as many. Her fruits are shared among them."""
    count = max(1 + garden.days // _DAYS_BETWEEN_TREES, math.ceil(garden.facts / _FRUITS_A_TREE))
    places = _TREES_AT[:count]
    trees = []
    for number, x in enumerate(places):
        age = max(0, garden.days - number * _DAYS_BETWEEN_TREES)
        size = 0.55 + 0.3 * min(1, age / _DAYS_TO_FULL_HEIGHT)
        trees.append(Tree(x, round(size, 2), _fruits(len(range(number, garden.facts, len(places))))))
    return tuple(trees)


def _fruits(count: int) -> str:
    dots = []
    for number in range(count):
        radius = 33 * math.sqrt((number + 0.5) / max(count, 12))
        angle = number * _GOLDEN_ANGLE
        dots.append(f"M{radius * math.cos(angle):.0f} {radius * math.sin(angle) - 68:.0f}h0")
    return "".join(dots)


def _flower_beds(days: int) -> tuple[str, ...]:
    """Path data for each colour, with a dot for each flower."""
    dots = [
        f"M{8 + (0.4 + day * _ACROSS) % 1 * 464:.0f} {160 + (0.5 + day * _DOWN) % 1 * 50:.0f}h0"
        for day in range(min(days, _MOST_FLOWERS))
    ]
    return tuple("".join(dots[colour::_FLOWER_COLOURS]) for colour in range(_FLOWER_COLOURS))


def draw_ornament(name: str) -> Markup:
    """Draw one thing that is sold for the garden, standing on the origin."""
    return cached_part("characters/ornament.html", name=name)
