"""The lesson plans, read from `puzzles/lesson-plans.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from trainer.paths import PUZZLES


class PlanStage(NamedTuple):
    minutes: int
    title: str
    say: str
    # Whether this is when the live activity runs.
    live: bool = False


@dataclass(frozen=True)
class LessonPlan:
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
    plans = tomllib.loads((PUZZLES / "lesson-plans.toml").read_text(encoding="utf-8"))["plan"]
    return {
        plan["slug"]: LessonPlan(**plan | {"stages": [PlanStage(**one) for one in plan["stages"]]}) for plan in plans
    }
