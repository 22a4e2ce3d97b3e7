"""The work that counts towards path work, a game or a routine, read for many pupils at once."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from trainer.store.connection import Db
from trainer.store.learn.path import IS_STEP

_OF_LEARNERS = "learner_id IN (SELECT value FROM json_each(?1))"


class StepRound(NamedTuple):
    """One round of a step of the path that a pupil has begun. A game is its step's round 0."""

    key: str
    number: int
    solved_at: float | None


class LadderGame(NamedTuple):
    """A game against a character of the ladder."""

    key: str
    opponent: str
    ended_at: float | None
    # When it was played to its end. Resigning does not count.
    played_out_at: float | None


class DayOfWork(NamedTuple):
    """A day on which a pupil began puzzles from one source."""

    source: str
    day: str
    # How many were worked to their end. Being shown the answer does not count.
    puzzles: int


def step_rounds(db: Db, learner_ids: Sequence[int]) -> dict[int, list[StepRound]]:
    """List the rounds of the path that each learner has begun."""
    sql = f"""SELECT learner_id, path_step, number, CASE WHEN outcome = 'solved' THEN finished_at END FROM works
        WHERE {_OF_LEARNERS} AND {IS_STEP} AND NOT superseded
        UNION ALL
        SELECT learner_id, path_step, 0, CASE WHEN winner = side THEN coalesce(ended_at, begun_at) END FROM games
        WHERE {_OF_LEARNERS} AND path_step IS NOT NULL"""
    rounds: dict[int, list[StepRound]] = {learner_id: [] for learner_id in learner_ids}
    for learner_id, key, number, solved_at in db.tuples(sql, [json.dumps(learner_ids)]):
        rounds[learner_id].append(StepRound(key, number, solved_at))
    return rounds


def lessons_done(db: Db, learner_ids: Sequence[int]) -> dict[int, dict[str, int]]:
    """Count the times that each learner has done each lesson. One that was only skipped is there with 0."""
    sql = f"SELECT learner_id, slug, times_done FROM lessons WHERE {_OF_LEARNERS}"
    lessons: dict[int, dict[str, int]] = {learner_id: {} for learner_id in learner_ids}
    for learner_id, slug, times in db.tuples(sql, [json.dumps(learner_ids)]):
        lessons[learner_id][slug] = times
    return lessons


def ladder_games(db: Db, learner_ids: Sequence[int], since: float) -> dict[int, list[LadderGame]]:
    """List each learner's games that had not ended by a time, oldest first. Those of live lessons are left out."""
    sql = f"""SELECT learner_id, key, opponent, ended_at,
        CASE WHEN ending NOT IN ('resigned', 'stopped') THEN ended_at END FROM games
        WHERE {_OF_LEARNERS} AND opponent IS NOT NULL AND coalesce(ended_at, ?2) >= ?2 AND activity_id IS NULL
        ORDER BY id"""
    games: dict[int, list[LadderGame]] = {learner_id: [] for learner_id in learner_ids}
    for learner_id, key, opponent, ended_at, played_out_at in db.tuples(sql, [json.dumps(learner_ids), since]):
        game = LadderGame(key=key, opponent=opponent, ended_at=ended_at, played_out_at=played_out_at)
        games[learner_id].append(game)
    return games


def days_of_work(
    db: Db, learner_ids: Sequence[int], sources: Sequence[str], first_day: str
) -> dict[int, list[DayOfWork]]:
    """List the days on which each learner began any puzzle from these sources, from a day onwards."""
    sources_by_name = {f"days of {source}": source for source in sources}
    sql = f"""SELECT learner_id, name, key, hits FROM tallies
        WHERE {_OF_LEARNERS} AND name IN (SELECT value FROM json_each(?2)) AND key >= ?3 AND total > 0"""
    values = [json.dumps(learner_ids), json.dumps(list(sources_by_name)), first_day]
    days: dict[int, list[DayOfWork]] = {learner_id: [] for learner_id in learner_ids}
    for learner_id, name, day, puzzles in db.tuples(sql, values):
        days[learner_id].append(DayOfWork(sources_by_name[name], day, puzzles))
    return days
