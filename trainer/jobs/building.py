"""Teachers' jobs: making a set's puzzles, solving a position, and preparing a paper."""

import hashlib
import json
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
from trainer.school.assignment import Assignment, Item, State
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
_SECONDS_A_DAY = 24 * 60 * 60
# Puzzles for a set, each with the focus that it was made for, if any.
NewItems = list[tuple[Puzzle, Focus | None]]


def _packs(folder: DataFolder, job: Job) -> PuzzlePacks:
    return folder.packs(board_of(job.arguments["board"]))


def _set_of(db: Db, job: Job) -> Assignment:
    """The set that a job names. The teacher may have discarded it since the job was queued."""
    assignment = assignments.find(db, job.arguments["set"])
    if assignment is None:
        raise InputError(_("That draft has been discarded."))
    return assignment


def build_set(folder: DataFolder, job: Job) -> Steps:
    """Make a new set from a recipe, or more puzzles for the set that the job names. Its result is the set's id."""
    db = folder.db
    recipe = Recipe.load(job.arguments["recipe"])
    taken = []
    if "set" in job.arguments:
        taken = [item.puzzle for item in assignments.items(db, job.arguments["set"])]
    puzzles = []
    for puzzle in build(recipe, Random(), _packs(folder, job), taken):
        puzzles.append(puzzle)
        yield len(puzzles), recipe.count
    focus = recipe.focus
    new_items: NewItems = [(puzzle, focus) for puzzle in easiest_first(puzzles)]
    return lambda: _save_built_set(db, job, new_items)


def _save_built_set(db: Db, job: Job, new_items: NewItems) -> int:
    arguments = job.arguments
    after_round = activities.find(db, arguments.get("after_round", 0))
    # The teacher may have asked on the projector and on her own device.
    if after_round and after_round.practice_set_id:
        return after_round.practice_set_id
    origin = _origin(arguments)
    if origin:
        a_day_ago = arguments["now"] - _SECONDS_A_DAY
        made_already = assignments.made_for(db, arguments["class"], origin, a_day_ago)
        if made_already:
            return made_already
    set_id = _set_to_fill(db, job)
    if "set" not in arguments:
        more = {
            name: arguments[name] for name in ("follows_id", "target", "tries", "hints", "minutes") if name in arguments
        }
        assignments.change(db, set_id, origin=origin, **more)
    assignments.add_items(db, set_id, new_items, arguments["now"])
    if arguments.get("give"):
        _give_at_once(db, set_id, arguments)
    if after_round:
        activities.change(db, after_round, practice_set_id=set_id)
    announce_set(db, set_id)
    return set_id


def _origin(arguments: dict[str, Any]) -> str | None:
    """Name what a button asked for. Pressed again that day, it leads to the same set. A form makes one each time."""
    if not arguments.get("give") and not arguments.get("for_paper"):
        return None
    asked_for = {name: value for name, value in arguments.items() if name != "now"}
    return hashlib.sha256(json.dumps(asked_for, sort_keys=True).encode()).hexdigest()


def _set_to_fill(db: Db, job: Job) -> int:
    """The id of the set that a job names, or else of a new draft."""
    if "set" in job.arguments:
        return _set_of(db, job).id
    return assignments.add(db, job.arguments["class"], job.arguments["title"])


def _give_at_once(db: Db, set_id: int, arguments: dict[str, Any]) -> None:
    """Give a new set to the chosen pupils who are still in the class, or with no choice to everyone."""
    chosen_ids = arguments["pupils"] or ()
    still_there = [pupil.id for pupil in present_pupils(db, arguments["class"]) if pupil.id in chosen_ids]
    assignments.choose_pupils(db, set_id, still_there)
    assignments.change(
        db,
        set_id,
        state=State.GIVEN,
        everyone=arguments["pupils"] is None,
        variants=True,
        first_given_at=arguments["now"],
        due_at=arguments.get("due_at"),
    )


def swap_item(folder: DataFolder, job: Job) -> Steps:
    """Replace one puzzle of a set with another like it. Its result is the set's id."""
    db = folder.db
    set_id = _set_of(db, job).id
    item = or_404(assignments.item(db, set_id, job.arguments["item"]))
    others = [other.puzzle for other in assignments.items(db, set_id)]
    puzzle = replacement(item, Random(), _packs(folder, job), others)
    yield 1, 1

    def save() -> int:
        if assignments.remove_item(db, item.id):
            assignments.add_items(db, set_id, [(puzzle, item.focus)], job.arguments["now"], item.place)
            announce_set(db, set_id)
        return set_id

    return save


def copy_set(folder: DataFolder, job: Job) -> Steps:
    """Copy a set to a class, as a draft or given with the same dates. Its result is the copy's id."""
    db = folder.db
    packs = _packs(folder, job)
    original = _set_of(db, job)
    items = assignments.items(db, original.id)
    copies: NewItems = []
    for item in items:
        so_far = [puzzle for puzzle, _focus in copies]
        copies.append((_puzzle_for_board(item, packs, so_far), item.focus))
        yield len(copies), len(items)

    def save() -> int:
        now = job.arguments["now"]
        copy_id = assignments.add(db, job.arguments["class"], original.title)
        assignments.add_items(db, copy_id, copies, now)
        terms = {name: getattr(original, name) for name in ("variants", "tries", "hints", "target", "minutes")}
        assignments.change(db, copy_id, **terms)
        if job.arguments.get("given_too"):
            assignments.change(
                db, copy_id, state=State.GIVEN, opens_at=original.opens_at, due_at=original.due_at, first_given_at=now
            )
        return copy_id

    return save


def _puzzle_for_board(item: Item, packs: PuzzlePacks, so_far: list[Puzzle]) -> Puzzle:
    """An item's puzzle, or for a class with another board one like it there. A teacher's own position stays."""
    if item.focus and item.puzzle.position.board.digits != packs.board.digits:
        with suppress(NoPuzzle):
            return replacement(item, Random(), packs, so_far)
    return item.puzzle


def solve_position(folder: DataFolder, job: Job) -> Steps:
    """Prove a teacher's own position, and add it to a set. Its result is the set's id.

    If it is not to be added, the result is the puzzle and its worked answer.
    """
    db = folder.db
    question = Puzzle.load(job.arguments["question"])
    puzzle = yield from prove(question, folder.packs(question.position.board), PROOF_SECONDS)
    if not job.arguments["add"]:
        solution = {"puzzle": puzzle.dump(), "steps": _worked(puzzle)}
        return lambda: solution

    def save() -> int:
        set_id = _set_of(db, job).id
        assignments.add_items(db, set_id, [(puzzle, None)], job.arguments["now"])
        announce_set(db, set_id)
        return set_id

    return save


def _worked(puzzle: Puzzle) -> list[dict[str, Any]]:
    return [step.dump() for step in kind_of(puzzle).worked(puzzle, {})]


def paper(folder: DataFolder, job: Job) -> Steps:
    """Make the pupils' variants for printing. For an answer key, its result is each solution by fingerprint."""
    db = folder.db
    arguments = job.arguments
    assignment = _set_of(db, job)
    every_item = assignments.items(db, assignment.id, removed_too=True)
    items = [item for item in every_item if item.id in arguments["items"]]
    # With no pupils, there is one paper with the set's own puzzles.
    pupil_ids = arguments["pupils"] or [None]
    wanted = list(product(pupil_ids, items))
    solutions = {}
    for number, (pupil_id, item) in enumerate(wanted, 1):
        puzzle = item.puzzle
        if pupil_id:
            puzzle = ensure_pupils_puzzle(db, assignment, item, pupil_id, folder.packs(puzzle.position.board))
        if arguments["with_answers"] and puzzle.fingerprint not in solutions:
            solutions[puzzle.fingerprint] = _worked(puzzle)
        yield number, len(wanted)
    return lambda: solutions
