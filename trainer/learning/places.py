"""Where a learner meets a puzzle. A learner has one piece of work for each place.

Each field is a column of the `works` table. A `label` is signed into forms, so its format has to stay.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Source(StrEnum):
    DAILY = "daily"
    PRACTICE = "practice"
    # A finished puzzle again, or a moment from a game.
    REPLAY = "replay"
    LESSON = "lesson"
    SET = "set"
    PATH = "path"
    RUSH = "rush"
    LIVE = "live"

    @property
    def is_rated(self) -> bool:
        """Lessons and the path tell the answer's idea first, replays have been seen, and a rush is hurried."""
        return self not in (Source.LESSON, Source.PATH, Source.REPLAY, Source.RUSH)


@dataclass(frozen=True)
class DailyPlace:
    source: ClassVar[Source] = Source.DAILY
    daily_date: str
    number: int

    @property
    def label(self) -> str:
        return f"{self.daily_date}/{self.number}"


@dataclass(frozen=True)
class LessonPlace:
    """A lesson can be taken again. Each time through is a round, counted from 0."""

    source: ClassVar[Source] = Source.LESSON
    lesson: str
    lesson_round: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.lesson}/{self.lesson_round}/{self.number}"


@dataclass(frozen=True)
class Topic:
    """What is practised: a kind or a theme with its level, or one fact, or with neither "what I need next"."""

    kind: str = ""
    level: int = 1
    fact: str = ""

    @property
    def label(self) -> str:
        if self.fact:
            return f"fact-{self.fact}"
        return f"{self.kind}-{self.level}" if self.kind else "next"


@dataclass(frozen=True)
class PracticePlace:
    """Two tabs can be dealt different puzzles under one number. `puzzle_tag` gives each its own work."""

    source: ClassVar[Source] = Source.PRACTICE
    topic_kind: str
    topic_level: int
    topic_fact: str
    number: int
    puzzle_tag: str

    @property
    def topic(self) -> Topic:
        return Topic(self.topic_kind, self.topic_level, self.topic_fact)

    @property
    def label(self) -> str:
        return f"{self.topic.label}/{self.number:07}/{self.puzzle_tag}"


@dataclass(frozen=True)
class SetPlace:
    source: ClassVar[Source] = Source.SET
    assignment_id: int
    item_id: int

    @property
    def label(self) -> str:
        return f"{self.assignment_id}/{self.item_id}"


@dataclass(frozen=True)
class ReplayPlace:
    source: ClassVar[Source] = Source.REPLAY
    # The id of the work that is being done again.
    replay_of: int
    # How many replays of it came before.
    number: int

    @property
    def label(self) -> str:
        return f"{self.replay_of}/{self.number}" if self.number else str(self.replay_of)


@dataclass(frozen=True)
class GameMomentPlace:
    source: ClassVar[Source] = Source.REPLAY
    game_id: int
    puzzle_tag: str

    @property
    def label(self) -> str:
        return f"game/{self.game_id}/{self.puzzle_tag}"


@dataclass(frozen=True)
class PathPlace:
    source: ClassVar[Source] = Source.PATH
    path_step: str
    # How many times the step was finished before.
    number: int

    @property
    def label(self) -> str:
        return f"{self.path_step}/{self.number}"


@dataclass(frozen=True)
class RushPlace:
    source: ClassVar[Source] = Source.RUSH
    # When the rush began, in milliseconds.
    rush_at: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.rush_at}/{self.number}"


@dataclass(frozen=True)
class LivePlace:
    source: ClassVar[Source] = Source.LIVE
    activity_id: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.activity_id}/{self.number}"


Place = (
    LivePlace
    | RushPlace
    | PathPlace
    | DailyPlace
    | LessonPlace
    | PracticePlace
    | SetPlace
    | ReplayPlace
    | GameMomentPlace
)
