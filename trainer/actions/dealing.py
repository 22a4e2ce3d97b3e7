"""Puzzles that are made when they are first looked at, and then kept so that they never change."""

from contextlib import suppress
from datetime import date
from random import Random

from trainer.access.ownership import NotFound, found
from trainer.access.visitor import Visitor
from trainer.learning.daily import PUZZLES_A_DAY, daily_five
from trainer.learning.places import DailyPlace, SetPlace
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.puzzles import PuzzleContext
from trainer.school.assignment import Assignment, Item
from trainer.school.sets import variant
from trainer.store import assignments, puzzles, variants
from trainer.store.connection import Db
from trainer.store.faults import StorageError


def ensure_daily_five(db: Db, day: date, packs: PuzzlePacks) -> list[Puzzle]:
    if stored := puzzles.daily(db, day, packs.board):
        return stored
    five = daily_five(day, packs)
    # They come from the date alone, so with a full disk they can still be shown.
    with suppress(StorageError):
        puzzles.save_daily(db, day, packs.board, five)
    return five


def daily_context(visitor: Visitor, day: date, number: int) -> PuzzleContext:
    if not 1 <= number <= PUZZLES_A_DAY:
        raise NotFound
    place = DailyPlace(day.isoformat(), number)
    return PuzzleContext(place, lambda: ensure_daily_five(visitor.db, day, visitor.packs)[number - 1])


def ensure_variant(db: Db, item: Item, learner_id: int, packs: PuzzlePacks) -> Puzzle:
    if stored := variants.find(db, learner_id, item.id):
        return stored
    made = variant(item, Random(), packs)
    with db.writing():
        if stored := variants.find(db, learner_id, item.id):
            return stored
        variants.add(db, learner_id, item.id, made)
    return made


def homework_context(visitor: Visitor, assignment: Assignment, item_id: int) -> PuzzleContext:
    item = found(assignments.item(visitor.db, assignment.id, item_id))

    def load_puzzle() -> Puzzle:
        if assignment.variants:
            return ensure_variant(visitor.db, item, visitor.learner_id, visitor.packs)
        return item.puzzle

    return PuzzleContext(SetPlace(assignment.id, item_id), load_puzzle, assignment.limits)
