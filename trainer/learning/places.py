"""Where a learner meets a puzzle. A learner has one piece of work for each place.

Each field is a column of the `works` table. A `label` is signed into forms, so its format has to stay.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Source(StrEnum):
    """The part of the site that a puzzle was met in."""

    DAILY = "daily"
    PRACTICE = "practice"
    # A finished puzzle again, or a moment from a game.
    REPLAY = "replay"
    LESSON = "lesson"
    SET = "set"
    PATH = "path"
    RUSH = "rush"
    LIVE = "live"
    RECALL = "recall"

    @property
    def is_rated(self) -> bool:
        """Whether work here moves ratings.

        Lessons and the path tell the answer's idea first, replays have been seen, and a rush is hurried.
        """
        return self not in (Source.LESSON, Source.PATH, Source.REPLAY, Source.RUSH)


@dataclass(frozen=True)
class DailyPlace:
    """One puzzle of a day's five."""

    source: ClassVar[Source] = Source.DAILY
    daily_date: str
    number: int

    @property
    def label(self) -> str:
        return f"{self.daily_date}/{self.number}"


@dataclass(frozen=True)
class LessonPlace:
    """One step of a lesson. A lesson can be taken again, and each time through is a round, counted from 0."""

    source: ClassVar[Source] = Source.LESSON
    lesson: str
    lesson_round: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.lesson}/{self.lesson_round}/{self.number}"


@dataclass(frozen=True)
class Drill:
    """What is practised: a kind or a theme with its level, or one entry of the table.

    With neither, it is "what I need next".
    """

    kind: str = ""
    level: int = 1
    entry_key: str = ""

    @property
    def label(self) -> str:
        if self.entry_key:
            return f"fact-{self.entry_key}"
        if self.kind:
            return f"{self.kind}-{self.level}"
        return "next"


@dataclass(frozen=True)
class PracticePlace:
    """One puzzle of a run of practice.

    Two tabs can be dealt different puzzles under one number, so `puzzle_tag` gives each its own work.
    """

    source: ClassVar[Source] = Source.PRACTICE
    topic_kind: str
    topic_level: int
    topic_fact: str
    number: int
    puzzle_tag: str

    @property
    def drill(self) -> Drill:
        """What was being practised."""
        return Drill(kind=self.topic_kind, level=self.topic_level, entry_key=self.topic_fact)

    @property
    def label(self) -> str:
        return f"{self.drill.label}/{self.number:07}/{self.puzzle_tag}"


@dataclass(frozen=True)
class SetPlace:
    """One item of an assignment."""

    source: ClassVar[Source] = Source.SET
    assignment_id: int
    item_id: int

    @property
    def label(self) -> str:
        return f"{self.assignment_id}/{self.item_id}"


@dataclass(frozen=True)
class ReplayPlace:
    """A finished puzzle, done again."""

    source: ClassVar[Source] = Source.REPLAY
    # The id of the work that is being done again.
    replay_of: int
    # How many replays of it came before.
    number: int

    @property
    def label(self) -> str:
        if self.number:
            return f"{self.replay_of}/{self.number}"
        return str(self.replay_of)


@dataclass(frozen=True)
class GameMomentPlace:
    """A moment from a game, set as a puzzle."""

    source: ClassVar[Source] = Source.REPLAY
    game_id: int
    puzzle_tag: str

    @property
    def label(self) -> str:
        return f"game/{self.game_id}/{self.puzzle_tag}"


@dataclass(frozen=True)
class PathPlace:
    """One step of the path, or one puzzle of a world's test."""

    source: ClassVar[Source] = Source.PATH
    path_step: str
    # How many times the step was finished before.
    number: int

    @property
    def label(self) -> str:
        return f"{self.path_step}/{self.number}"


@dataclass(frozen=True)
class RushPlace:
    """One puzzle of a tactics rush."""

    source: ClassVar[Source] = Source.RUSH
    # When the rush began, in milliseconds.
    rush_at: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.rush_at}/{self.number}"


@dataclass(frozen=True)
class LivePlace:
    """One question of a live activity."""

    source: ClassVar[Source] = Source.LIVE
    activity_id: int
    number: int

    @property
    def label(self) -> str:
        return f"{self.activity_id}/{self.number}"


@dataclass(frozen=True)
class RecallPlace:
    """One sum of a run of recall. The run is on a topic, on the placement, or with an empty name on what is due."""

    source: ClassVar[Source] = Source.RECALL
    recall_run: str
    number: int

    @property
    def label(self) -> str:
        return f"{self.recall_run}/{self.number}"


Place = (
    RecallPlace
    | LivePlace
    | RushPlace
    | PathPlace
    | DailyPlace
    | LessonPlace
    | PracticePlace
    | SetPlace
    | ReplayPlace
    | GameMomentPlace
)
