"""Teachers' jobs: making a set's puzzles, solving a position, and preparing a paper."""

from contextlib import suppress
from itertools import product
from random import Random
from typing import Any

from trainer.access.ownership import or_404
from trainer.actions.assignments.sets import announce_set
from trainer.actions.learn.dealing import ensure_pupils_puzzle
from trainer.engine.board import board_of
from trainer.jobs.proving import prove
from trainer.jobs.steps import Steps
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, State
from trainer.school.recipes import Recipe
from trainer.school.sets import build, easiest_first, replacement
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job
from trainer.store.live import activities
from trainer.text.errors import InputError
from trainer.text.translation import _

PROOF_SECONDS = 8


def _packs(folder: DataFolder, job: Job) -> PuzzlePacks:
    return folder.packs(board_of(job.arguments["board"]))


def _the_set(db: Db, job: Job) -> Assignment:
    assignment = assignments.find(db, job.arguments["set"])
    if assignment is None:
        raise InputError(_("That draft has been discarded."))
    return assignment


def build_set(folder: DataFolder, job: Job) -> Steps:
    """A new set, or more puzzles for the one in `set`. Its result is the set's id."""
    db, arguments = folder.db, job.arguments
    recipe = Recipe.load(arguments["recipe"])
    taken = [item.puzzle for item in assignments.items(db, arguments["set"])] if "set" in arguments else []
    made = []
    for puzzle in build(recipe, Random(), _packs(folder, job), taken):
        made.append(puzzle)
        yield len(made), recipe.count
    focus = recipe.focus
    new_items: list[tuple[Puzzle, Focus | None]] = [(puzzle, focus) for puzzle in easiest_first(made)]

    def save() -> int:
        after_round = activities.find(db, arguments.get("after_round", 0))
        # The teacher may have asked on the projector and on her own device.
        if after_round and after_round.practice_set_id:
            return after_round.practice_set_id
        set_id = (
            _the_set(db, job).id if "set" in arguments else assignments.add(db, arguments["class"], arguments["title"])
        )
        assignments.add_items(db, set_id, new_items, arguments["now"])
        if arguments.get("give"):
            pupil_ids = arguments["pupils"]
            still_there = [
                pupil.id for pupil in present_pupils(db, arguments["class"]) if pupil.id in (pupil_ids or ())
            ]
            assignments.choose_pupils(db, set_id, still_there)
            assignments.change(db, set_id, state=State.GIVEN, everyone=pupil_ids is None, variants=True)
            assignments.change(db, set_id, first_given_at=arguments["now"], due_at=arguments.get("due_at"))
        if after_round:
            activities.change(db, after_round, practice_set_id=set_id)
        announce_set(db, set_id)
        return set_id

    return save


def swap_item(folder: DataFolder, job: Job) -> Steps:
    db, set_id = folder.db, _the_set(folder.db, job).id
    item = or_404(assignments.item(db, set_id, job.arguments["item"]))
    seen = {other.puzzle.position_text for other in assignments.items(db, set_id)}
    puzzle = replacement(item, Random(), _packs(folder, job), seen)
    yield 1, 1

    def save() -> int:
        if assignments.remove_item(db, item.id):
            assignments.add_items(db, set_id, [(puzzle, item.focus)], job.arguments["now"], item.place)
            announce_set(db, set_id)
        return set_id

    return save


def copy_set(folder: DataFolder, job: Job) -> Steps:
    db, packs, original = folder.db, _packs(folder, job), _the_set(folder.db, job)
    items = assignments.items(db, original.id)
    copies: list[tuple[Puzzle, Focus | None]] = []
    for item in items:
        puzzle = item.puzzle
        # A class with another board gets puzzles like these on its own board. A teacher's own position stays.
        if item.focus and puzzle.position.board.digits != packs.board.digits:
            with suppress(NoPuzzle):
                puzzle = replacement(item, Random(), packs, {copy.position_text for copy, _focus in copies})
        copies.append((puzzle, item.focus))
        yield len(copies), len(items)

    def save() -> int:
        copy_id = assignments.add(db, job.arguments["class"], original.title)
        assignments.add_items(db, copy_id, copies, job.arguments["now"])
        assignments.change(db, copy_id, variants=original.variants, tries=original.tries, hints=original.hints)
        if job.arguments.get("given_too"):
            times = {"opens_at": original.opens_at, "due_at": original.due_at, "first_given_at": job.arguments["now"]}
            assignments.change(db, copy_id, state=State.GIVEN, **times)
        return copy_id

    return save


def solve_position(folder: DataFolder, job: Job) -> Steps:
    """Adds the puzzle to the set, or else has it and its worked answer as its result."""
    db, question = folder.db, Puzzle.load(job.arguments["question"])
    puzzle = yield from prove(question, folder.packs(question.position.board), PROOF_SECONDS)
    if not job.arguments["add"]:
        solution = {"puzzle": puzzle.dump(), "steps": _worked(puzzle)}
        return lambda: solution

    def save() -> int:
        set_id = _the_set(db, job).id
        assignments.add_items(db, set_id, [(puzzle, None)], job.arguments["now"])
        announce_set(db, set_id)
        return set_id

    return save


def _worked(puzzle: Puzzle) -> list[dict[str, Any]]:
    return [step.dump() for step in kind_of(puzzle).worked(puzzle, {})]


def paper(folder: DataFolder, job: Job) -> Steps:
    """Makes the pupils' variants. For an answer key, its result is each puzzle's solution by fingerprint."""
    db, arguments = folder.db, job.arguments
    assignment = _the_set(db, job)
    every_item = assignments.items(db, assignment.id, removed_too=True)
    items = [item for item in every_item if item.id in arguments["items"]]
    wanted = list(product(arguments["pupils"] or [None], items))
    solutions = {}
    for number, (pupil_id, item) in enumerate(wanted, 1):
        puzzle = item.puzzle
        if pupil_id:
            puzzle = ensure_pupils_puzzle(db, assignment, item, pupil_id, folder.packs(puzzle.position.board))
        if arguments["with_answers"] and puzzle.fingerprint not in solutions:
            solutions[puzzle.fingerprint] = _worked(puzzle)
        yield number, len(wanted)
    return lambda: solutions
