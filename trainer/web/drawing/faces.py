"""The characters' faces. Each is a head from `templates/characters/heads/`, with a mouth that shows a mood."""

import re
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from trainer.paths import TEMPLATES
from trainer.web.drawing.cached import render_part


class _Mouth(NamedTuple):
    path: str
    is_open: bool


# The blue ring, who stands in for anyone without a character.
_GUIDE = "bublik"
_CHARACTERS = {path.stem for path in (TEMPLATES / "characters" / "heads").glob("*.html")}
_SMILE = _Mouth("M26 44q6 6 12 0", is_open=False)
_MOUTHS = {
    "right": _Mouth("M24 43q8 13 16 0z", is_open=True),
    "wrong": _Mouth("M27 47q5-2 10 0", is_open=False),
    "hint": _Mouth("M29.5 46a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0z", is_open=True),
}


_ARMS_AT_REST = "M18 66l-8 11M46 66l8 11"
_ARMS = {"right": "M18 68L5 56M46 68l13-12", "hint": "M18 66l-8 11M46 68l13-12"}


@lru_cache(maxsize=256)
def draw_figure(character: str | None, mood: str = "") -> Markup:
    """Draw a character with a body, whose coat has the first colour of its head."""
    if character not in _CHARACTERS:
        character = _GUIDE
    head = render_part(f"characters/heads/{character}.html")
    coat = next(colour for colour in re.findall(r"#\w+", head) if colour != "#fff")
    arms = _ARMS.get(mood, _ARMS_AT_REST)
    return render_part("characters/figure.html", face=draw_face(character, mood), mood=mood, coat=coat, arms=arms)


@lru_cache(maxsize=256)
def draw_face(character: str | None, mood: str) -> Markup:
    """Draw a character's face in a mood. An unknown character is the guide, and an unknown mood is a smile."""
    if character not in _CHARACTERS:
        character = _GUIDE
    head = render_part(f"characters/heads/{character}.html")
    return render_part("characters/face.html", head=head, mood=mood, mouth=_MOUTHS.get(mood, _SMILE))


def stand_in_face(learner_id: int) -> str:
    """Pick a face by which a child who has no character finds herself among others. It is always the same one."""
    faces = sorted(_CHARACTERS)
    return faces[learner_id % len(faces)]
