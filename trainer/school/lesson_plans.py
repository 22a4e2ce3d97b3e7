"""The lesson plans, read from `puzzles/lesson-plans.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from trainer.paths import PUZZLES


class PlanStage(NamedTuple):
    """One part of a lesson, and what the teacher might say in it."""

    minutes: int
    title: str
    say: str
    # Whether this is when the live activity runs.
    live: bool = False


@dataclass(frozen=True)
class LessonPlan:
    """A plan for one lesson in the classroom, with its live activity and its homework."""

    slug: str
    title: str
    character: str
    aim: str
    arithmetic: str
    signs: str
    stages: list[PlanStage]
    # The fields of the form that begins the live activity, and of the one that gives the homework.
    live: dict[str, Any]
    homework: dict[str, Any]
    # What to do in place of the live activity, and the ready-made set that is printed for it.
    paper: str
    worksheet: str


@cache
def lesson_plans() -> dict[str, LessonPlan]:
    """Return every plan by its slug, in the order of the file."""
    text = (PUZZLES / "lesson-plans.toml").read_text(encoding="utf-8")
    plans = {}
    for fields in tomllib.loads(text)["plan"]:
        fields["stages"] = [PlanStage(**stage) for stage in fields["stages"]]
        plans[fields["slug"]] = LessonPlan(**fields)
    return plans
