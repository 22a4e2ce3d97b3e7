"""A learner's garden. It is counted from what can only grow, so it never withers."""

from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.path import worlds
from trainer.learning.path_progress import PathProgress
from trainer.learning.shop import GARDEN, GOODS
from trainer.store.learn import memories, stars, tallies


class Garden(NamedTuple):
    """A flower for each day practised, a fruit for each fact ever known, and a guest from each world finished."""

    days: int
    facts: int
    guests: tuple[str, ...]
    ornaments: tuple[str, ...]


def garden_of(visitor: Visitor, progress: PathProgress) -> Garden:
    """Read the visitor's garden."""
    owned = stars.owned(visitor.db, visitor.learner_id)
    return Garden(
        days=tallies.days_practised(visitor.db, visitor.learner_id),
        facts=memories.ever_known(visitor.db, visitor.learner_id),
        guests=tuple(world.character for world in worlds().values() if progress.finished(world)),
        ornaments=tuple(key for key, good in GOODS.items() if good.shelf == GARDEN and key in owned),
    )
