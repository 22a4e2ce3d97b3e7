"""A learner's stars, and what they have bought."""

from trainer.access.visitor import Visitor
from trainer.store.learn import stars


def stars_of(visitor: Visitor) -> int:
    return stars.balance(visitor.db, visitor.learner_id) if visitor.learner else 0


def goods_owned(visitor: Visitor) -> set[str]:
    return stars.owned(visitor.db, visitor.learner_id)
