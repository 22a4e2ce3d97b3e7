"""Jobs for live lessons: a round's puzzles, and the computer's reply to a class."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from trainer.access.ownership import or_404
from trainer.actions.live.activities import begin_activity
from trainer.actions.live.class_game import play_turn
from trainer.engine.board import board_of
from trainer.engine.computer import THINKING_SECONDS
from trainer.games.ladder import LADDER
from trainer.jobs.steps import Steps, nothing_to_save
from trainer.learning.path import ROUND, step_puzzle, worlds
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.on_facts import endless_on, puzzle_like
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
    """Make a live round's puzzles, and begin it. Its result is the activity's id."""
    db = folder.db
    arguments = job.arguments
    packs = folder.packs(board_of(arguments["board"]))
    puzzles = []
    for puzzle in _puzzles(db, packs, arguments):
        puzzles.append(puzzle)
        yield 0, 0
    if not puzzles:
        raise InputError(_("No fresh puzzles like this set's could be made. Choose another."))

    def save() -> int:
        activity = begin_activity(
            db,
            arguments["class"],
            ActivityKind.ROUND,
            arguments["now"],
            title=arguments["title"],
            seconds=arguments["seconds"],
            teams=arguments["teams"],
        )
        for number, puzzle in enumerate(puzzles, 1):
            activities.add_question(db, activity.id, number, puzzle)
        return activity.id

    return save


def _puzzles(db: Db, packs: PuzzlePacks, arguments: dict[str, Any]) -> Iterator[Puzzle]:
    """A round's puzzles, which come from a recipe, a world of the path or one of the class's sets."""
    if "recipe" in arguments:
        yield from build(Recipe.load(arguments["recipe"]), Random(), packs)
    elif "world" in arguments:
        for step in worlds()[arguments["world"]].steps:
            if step.kind == ROUND:
                yield from islice(endless_on(step.fact_keys(), KINDS["recall"], Random(), packs, level=1), 1)
            elif step.kind in KINDS:
                yield step_puzzle(step, packs, secrets.token_hex(8))
    else:
        assignment = or_404(assignments.find(db, arguments["set"]))
        yield from _from_set(db, packs, assignment, arguments["now"])


def _from_set(db: Db, packs: PuzzlePacks, assignment: Assignment, now: float) -> Iterator[Puzzle]:
    """A set's own puzzles, or fresh ones like them while anyone can still work on the set.

    Otherwise revealing an answer in the round would give away an answer to the homework.
    """
    items = assignments.items(db, assignment.id)
    rows = grid_of(db, assignment, now).rows
    has_work_left = any(row.expected and row.marks.first_open for row in rows)
    if assignment.state is not State.GIVEN or not has_work_left:
        yield from (item.puzzle for item in items)
        return
    if all(item.puzzle.facts for item in items):
        # A fact is no secret, so it only needs another scene.
        yield from (puzzle_like(item.puzzle, Random(), packs) for item in items)
        return
    taken = [item.puzzle for item in items]
    for row in rows:
        taken += variants.had_in_set(db, row.learner_id, assignment.id)
    for item in items:
        with suppress(NoPuzzle):
            puzzle = replacement(item, Random(), packs, taken)
            if all(puzzle.position_text != other.position_text for other in taken):
                taken.append(puzzle)
                yield puzzle


def reply_to_class(folder: DataFolder, job: Job) -> Steps:
    """Play the computer's move in its game against a class, unless the activity has changed meanwhile."""
    db = folder.db
    activity = or_404(activities.find(db, job.arguments["activity"]))
    game = game_of_class(db, activity)
    if activity.has_ended or len(game.turns) != job.arguments["plies"]:
        return nothing_to_save
    opponent = LADDER[or_404(activity.opponent)]
    turn = opponent.choose(game.position, Random(), THINKING_SECONDS, game.positions)
    yield 1, 1

    def save() -> None:
        if activities.find(db, activity.id) == activity:
            play_turn(db, activity, game, turn, activity.touched_at)

    return save
