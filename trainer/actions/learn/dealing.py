"""Puzzles that are made when they are first looked at, and then kept so that they never change."""

from contextlib import suppress
from datetime import date
from random import Random

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.learning.daily import PUZZLES_A_DAY, daily_five, daily_tier
from trainer.learning.path_progress import TIERS
from trainer.learning.places import DailyPlace, SetPlace
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.papers import pupils_puzzle
from trainer.queries.learn.path import path_progress
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.school.assignment import Assignment, Item
from trainer.school.sets import variant
from trainer.store import settings
from trainer.store.assignments import assignments, variants
from trainer.store.connection import Db
from trainer.store.faults import StorageError
from trainer.store.learn import puzzles


def ensure_daily_five(visitor: Visitor, day: date, packs: PuzzlePacks, tier: int) -> list[Puzzle]:
    """Return a day's five puzzles for a board and a tier, making them if nobody has looked yet."""
    db = visitor.db
    if day.isoformat() <= settings.last_day_without_tiers(db):
        tier = TIERS[-1]
    if stored := puzzles.daily(db, day, packs.board, tier):
        return stored
    five = daily_five(day, packs, tier)
    # They come from the date alone, so with a full disk they can still be shown.
    with suppress(StorageError):
        puzzles.save_daily(db, day, packs.board, tier, five)
    return five


def daily_context(visitor: Visitor, day: date, number: int) -> PuzzleContext:
    """Return one of a day's five, of the visitor's own tier."""
    if not 1 <= number <= PUZZLES_A_DAY:
        raise NotFound
    place = DailyPlace(day.isoformat(), number)

    def load_puzzle() -> Puzzle:
        class_tier = None
        if visitor.learner:
            class_tier = visitor.learner.class_tier
        tier = daily_tier(path_progress(visitor).known, class_tier, visitor.class_signs)
        return ensure_daily_five(visitor, day, visitor.packs, tier)[number - 1]

    return PuzzleContext(place, load_puzzle)


def ensure_pupils_puzzle(db: Db, assignment: Assignment, item: Item, learner_id: int, packs: PuzzlePacks) -> Puzzle:
    """Return a pupil's puzzle for an item of a set, making her own variant of it if need be."""
    puzzle = pupils_puzzle(db, assignment, item, learner_id)
    while puzzle is None:
        _try_to_add_variant(db, item, learner_id, packs)
        puzzle = pupils_puzzle(db, assignment, item, learner_id)
    return puzzle


def _try_to_add_variant(db: Db, item: Item, learner_id: int, packs: PuzzlePacks) -> None:
    had = variants.had_in_set(db, learner_id, item.assignment_id)
    models = []
    # Only a pack can run short, and then an item's own puzzle stands in. So no variant may be one of those.
    if kind_of(item.puzzle).tactic:
        models = [other.puzzle for other in assignments.items(db, item.assignment_id)]
    made = variant(item, Random(), packs, had, models)
    with db.writing():
        # If another was made meanwhile, this one might repeat it.
        none_made_meanwhile = len(variants.had_in_set(db, learner_id, item.assignment_id)) == len(had)
        if none_made_meanwhile and not variants.find(db, learner_id, item.id):
            variants.add(db, learner_id, item.id, made)


def homework_context(visitor: Visitor, assignment: Assignment, item_id: int) -> PuzzleContext:
    """Return one item of a set, as the visitor gets it."""
    item = or_404(assignments.item(visitor.db, assignment.id, item_id))

    def load_puzzle() -> Puzzle:
        if assignment.variants:
            return ensure_pupils_puzzle(visitor.db, assignment, item, visitor.learner_id, visitor.packs)
        return item.puzzle

    return PuzzleContext(SetPlace(assignment.id, item_id), load_puzzle, assignment.limits)
