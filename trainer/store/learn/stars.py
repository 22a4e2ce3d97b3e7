"""Stars earned and spent. Those earned are counted from the work itself."""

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
    return max(0, _balance(db, learner_id))


def _balance(db: Db, learner_id: int) -> int:
    return int(db.value(_BALANCE, [learner_id, STARS_FOR_A_WON_GAME, STARS_FOR_A_PLAYED_GAME]))


def let_off_debt(db: Db, learner_id: int, other_id: int, now: float) -> None:
    """Forgive stars that a learner had spent before they went back to another, so that her next star shows."""
    debt = min(0, _balance(db, learner_id))
    if debt:
        add_purchase(db, learner_id, f"debt/{other_id}", debt, now)


def recall_debt(db: Db, learner_id: int, other_id: int) -> None:
    """Take that back when the two are merged again, or the same stars could be spent twice."""
    db.run("DELETE FROM purchases WHERE learner_id = ? AND good = ?", [learner_id, f"debt/{other_id}"])


def owned(db: Db, learner_id: int) -> set[str]:
    """Return the keys of the goods that a learner has bought."""
    return set(db.column(f"{_FAMILY} SELECT good {_BOUGHT} AND price > 0", [learner_id]))


def add_purchase(db: Db, learner_id: int, good: str, price: int, now: float) -> None:
    """Store a purchase, at the price that was paid."""
    db.add("purchases", {"learner_id": learner_id, "good": good, "price": price, "at": now})
