"""A learner's games."""

from trainer.access.visitor import Visitor
from trainer.store import games
from trainer.store.connection import Row

_PAGE = 12


def past_games(visitor: Visitor, skip: int) -> tuple[list[Row], int | None]:
    """One page of them, newest first, and how many to skip for the next page if there is one."""
    rows = games.of_learner(visitor.db, visitor.learner_id, skip, _PAGE + 1)
    return rows[:_PAGE], skip + _PAGE if len(rows) > _PAGE else None
