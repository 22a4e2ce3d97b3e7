"""The triggers that keep the `tallies` table in step with works and attempts."""

from sqlite_utils import Database

# The columns that each table's view reads.
_COUNTED_COLUMNS = {
    "works": "learner_id, stars, outcome, superseded, mistakes, hints, reopened",
    "attempts": "learner_id",
}


def add_triggers(db: Database) -> None:
    """Make each write take a row's old counts away, and add its new ones."""
    for table, columns in _COUNTED_COLUMNS.items():
        add = _change(table, "NEW", "+")
        take_away = _change(table, "OLD", "-")
        db.execute(f"CREATE TRIGGER {table}_added AFTER INSERT ON {table} BEGIN {add} END")
        db.execute(f"CREATE TRIGGER {table}_changing BEFORE UPDATE OF {columns} ON {table} BEGIN {take_away} END")
        db.execute(f"CREATE TRIGGER {table}_changed AFTER UPDATE OF {columns} ON {table} BEGIN {add} END")
        db.execute(f"CREATE TRIGGER {table}_deleting BEFORE DELETE ON {table} BEGIN {take_away} END")


def _change(table: str, row: str, sign: str) -> str:
    # A learner who is being erased has lost her tallies already.
    return f"""INSERT INTO tallies SELECT learner_id, name, key, {sign}total, {sign}hits FROM {table}_tallied
        WHERE id = {row}.id AND EXISTS (SELECT 1 FROM learners WHERE id = {row}.learner_id)
        ON CONFLICT (learner_id, name, key)
        DO UPDATE SET total = total + excluded.total, hits = hits + excluded.hits;"""
