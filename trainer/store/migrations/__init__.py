"""The database's format, step by step. A released step is never edited: add another.

Times are Unix seconds; a `day` is the learner's own date. A board is its 100 digits.
"""

import secrets
from pathlib import Path

from sqlite_utils import Database, Migrations

from trainer.store.migrations.facts import read_earlier_sums
from trainer.store.migrations.places import unpack_slots
from trainer.store.migrations.tallies import add_triggers

migrations = Migrations("trainer")


def _run(db: Database, file_name: str) -> None:
    # Statement by statement, since `executescript` would end the step's transaction.
    for statement in (Path(__file__).parent / file_name).read_text(encoding="utf-8").split(";"):
        if statement.strip():
            db.execute(statement)


@migrations(name="001_progress")
def progress(db: Database) -> None:
    _run(db, "001_progress.sql")
    # In the database, so that logins survive a restore on another machine.
    db.execute("INSERT INTO settings VALUES ('secret_key', ?)", [secrets.token_hex(32)])


@migrations(name="002_games")
def games(db: Database) -> None:
    _run(db, "002_games.sql")


@migrations(name="003_school")
def school(db: Database) -> None:
    _run(db, "003_school.sql")


@migrations(name="004_places")
def places(db: Database) -> None:
    _run(db, "004_places.sql")
    unpack_slots(db)
    _run(db, "004_places_finish.sql")


@migrations(name="005_jobs")
def jobs(db: Database) -> None:
    _run(db, "005_jobs.sql")


@migrations(name="006_true_marks")
def true_marks(db: Database) -> None:
    _run(db, "006_true_marks.sql")


@migrations(name="007_path")
def path(db: Database) -> None:
    _run(db, "007_path.sql")


@migrations(name="008_friends")
def friends(db: Database) -> None:
    _run(db, "008_friends.sql")


@migrations(name="009_live")
def live(db: Database) -> None:
    _run(db, "009_live.sql")


@migrations(name="010_term")
def term(db: Database) -> None:
    _run(db, "010_term.sql")


@migrations(name="011_lists")
def lists(db: Database) -> None:
    _run(db, "011_lists.sql")


@migrations(name="012_lti")
def lti(db: Database) -> None:
    _run(db, "012_lti.sql")


@migrations(name="013_tallies")
def tallies(db: Database) -> None:
    _run(db, "013_tallies.sql")
    add_triggers(db)


@migrations(name="014_facts")
def facts(db: Database) -> None:
    _run(db, "014_facts.sql")
    read_earlier_sums(db)


@migrations(name="015_world")
def world(db: Database) -> None:
    _run(db, "015_world.sql")


@migrations(name="016_standing")
def standing(db: Database) -> None:
    _run(db, "016_standing.sql")


@migrations(name="017_topics")
def topics(db: Database) -> None:
    _run(db, "017_topics.sql")


@migrations(name="018_front_door")
def front_door(db: Database) -> None:
    _run(db, "018_front_door.sql")
