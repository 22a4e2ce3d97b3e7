"""A learner's way through a run of puzzles: a daily five, a lesson or a set."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from trainer.store import progress
from trainer.store.attempts import Source
from trainer.text.translation import language
from trainer.web.site import db
from trainer.web.visitor import visitor


class Stop(NamedTuple):
    url: str
    # None until the puzzle is finished.
    score: float | None


@dataclass(frozen=True)
class Trail:
    stops: list[Stop]

    @classmethod
    def of(cls, source: Source, prefix: str, urls: dict[str, str]) -> "Trail":
        """`urls` has each puzzle's address by its slot; every slot starts with `prefix`."""
        learner = visitor().learner
        scores = progress.marks_under(db(), learner.id, source, prefix) if learner else {}
        return cls([Stop(url, scores.get(slot)) for slot, url in urls.items()])

    @property
    def finished(self) -> int:
        return sum(stop.score is not None for stop in self.stops)

    @property
    def first_try(self) -> int:
        return sum(stop.score == 1 for stop in self.stops)

    @property
    def first_open(self) -> int | None:
        """Counted from 1."""
        return next((place for place, stop in enumerate(self.stops, 1) if stop.score is None), None)

    def drawn(self, place: int | None = None) -> Markup:
        stops = (_drawn(stop, n, n == place, language.get()) for n, stop in enumerate(self.stops, 1))
        return Markup(f'<ol class="trail">{"".join(stops)}</ol>')


@lru_cache(maxsize=1024)
def _drawn(stop: Stop, number: int, current: bool, _language: str) -> str:
    return str(get_template_attribute("parts/trail.html", "stop")(*stop, number, current))
