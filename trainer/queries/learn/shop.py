"""A learner's stars, and what they have bought."""

from trainer.access.visitor import Visitor
from trainer.store.learn import stars


def stars_of(visitor: Visitor) -> int:
    """Count the stars that the visitor has left to spend. Someone who has done nothing yet has none."""
    if visitor.learner is None:
        return 0
    return stars.balance(visitor.db, visitor.learner_id)


def goods_owned(visitor: Visitor) -> set[str]:
    """Return the keys of the goods that the visitor has bought."""
    return stars.owned(visitor.db, visitor.learner_id)
