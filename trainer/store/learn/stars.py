"""Stars earned and spent. They are counted from the work itself, so a merge and its undoing need no bookkeeping."""

from trainer.learning.shop import STARS_FOR_A_PLAYED_GAME, STARS_FOR_A_WON_GAME
from trainer.store.connection import Db

_FAMILY = """WITH RECURSIVE family (id) AS (
    SELECT ?1 UNION SELECT learners.id FROM learners, family WHERE merged_into = family.id)"""
_BOUGHT = "FROM purchases WHERE learner_id IN (SELECT id FROM family)"
_BALANCE = f"""{_FAMILY} SELECT (SELECT total(total) FROM tallies WHERE learner_id = ?1 AND name = 'stars')
    + (SELECT total(CASE WHEN winner = side THEN ?2 ELSE ?3 END) FROM games
        WHERE learner_id = ?1 AND level != 0 AND NOT from_analysis AND ending IN ('landed', 'mate', 'draw'))
    - (SELECT total(price) {_BOUGHT})"""


def balance(db: Db, learner_id: int) -> int:
    """Count the stars that a learner has left to spend."""
    # Undoing a merge can take away stars that were spent. That leaves no debt on show.
    return max(0, int(db.value(_BALANCE, [learner_id, STARS_FOR_A_WON_GAME, STARS_FOR_A_PLAYED_GAME])))


def owned(db: Db, learner_id: int) -> set[str]:
    """Return the keys of the goods that a learner has bought."""
    return set(db.column(f"{_FAMILY} SELECT good {_BOUGHT}", [learner_id]))


def add_purchase(db: Db, learner_id: int, good: str, price: int, now: float) -> None:
    """Store a purchase, at the price that was paid."""
    db.add("purchases", {"learner_id": learner_id, "good": good, "price": price, "at": now})
