"""Jobs for live lessons: a round's puzzles, and the computer's reply to a class."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from trainer.access.ownership import or_404
from trainer.actions.live.activities import begin_activity
from trainer.actions.live.class_game import play_turn
from trainer.engine.board import board_of
from trainer.engine.computer import THINKING_SECONDS
from trainer.games.ladder import LADDER
from trainer.jobs.steps import Steps, nothing_to_save
from trainer.learning.path import step_puzzle, worlds
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.grid import grid_of
from trainer.queries.live.class_game import game_of_class
from trainer.school.activity import ActivityKind
from trainer.school.assignment import Assignment, State
from trainer.school.recipes import Recipe
from trainer.school.sets import build, replacement
from trainer.store.assignments import assignments, variants
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job
from trainer.store.live import activities
from trainer.text.errors import InputError
from trainer.text.translation import _


def begin_round(folder: DataFolder, job: Job) -> Steps:
    db, arguments, made = folder.db, job.arguments, []
    for puzzle in _puzzles(db, folder.packs(board_of(arguments["board"])), arguments):
        made.append(puzzle)
        yield 0, 0
    if not made:
        raise InputError(_("No fresh puzzles like this set's could be made. Choose another."))

    def save() -> int:
        terms = {name: arguments[name] for name in ("title", "seconds", "teams")}
        activity = begin_activity(db, arguments["class"], ActivityKind.ROUND, arguments["now"], **terms)
        for number, puzzle in enumerate(made, 1):
            activities.add_question(db, activity.id, number, puzzle)
        return activity.id

    return save


def _puzzles(db: Db, packs: PuzzlePacks, arguments: dict[str, Any]) -> Iterator[Puzzle]:
    if "recipe" in arguments:
        yield from build(Recipe.load(arguments["recipe"]), Random(), packs)
    elif "world" in arguments:
        steps = [step for step in worlds()[arguments["world"]].steps if step.kind in KINDS]
        yield from (step_puzzle(step, packs, secrets.token_hex(8)) for step in steps)
    else:
        yield from _from_set(db, packs, or_404(assignments.find(db, arguments["set"])))


def _from_set(db: Db, packs: PuzzlePacks, assignment: Assignment) -> Iterator[Puzzle]:
    """While anyone can still work on the set, a reveal must not give its answers away."""
    items, grid = assignments.items(db, assignment.id), grid_of(db, assignment)
    if assignment.state is not State.GIVEN or not any(row.expected and row.marks.first_open for row in grid.rows):
        yield from (item.puzzle for item in items)
        return
    seen = {item.puzzle.position_text for item in items}
    seen |= {one.position_text for row in grid.rows for one in variants.had_in_set(db, row.learner_id, assignment.id)}
    for item in items:
        with suppress(NoPuzzle):
            puzzle = replacement(item, Random(), packs, seen)
            if puzzle.position_text not in seen:
                seen.add(puzzle.position_text)
                yield puzzle


def reply_to_class(folder: DataFolder, job: Job) -> Steps:
    db = folder.db
    activity = or_404(activities.find(db, job.arguments["activity"]))
    game = game_of_class(db, activity)
    if activity.has_ended or len(game.turns) != job.arguments["plies"]:
        return nothing_to_save
    turn = LADDER[or_404(activity.opponent)].choose(game.position, Random(), THINKING_SECONDS, game.positions)
    yield 1, 1

    def save() -> None:
        if activities.find(db, activity.id) == activity:
            play_turn(db, activity, game, turn, activity.touched_at)

    return save
