"""The database's format, step by step. A released step is never edited: add another.

Times are Unix seconds; a `day` is the learner's own date. A board is its 100 digits.
"""

import secrets

from sqlite_utils import Database, Migrations

migrations = Migrations("trainer")


def _run(db: Database, script: str) -> None:
    for statement in script.split(";"):
        if statement.strip():
            db.execute(statement)


@migrations(name="001_progress")
def progress(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE puzzles (
            id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, body TEXT NOT NULL,
            adjustment REAL NOT NULL DEFAULT 0, rated INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE level_adjustments (
            kind TEXT, level INTEGER, adjustment REAL NOT NULL, rated INTEGER NOT NULL, PRIMARY KEY (kind, level));
        CREATE TABLE dailies (
            day TEXT, board TEXT, place INTEGER, puzzle_id INTEGER NOT NULL REFERENCES puzzles,
            PRIMARY KEY (day, board, place)) WITHOUT ROWID;
        CREATE TABLE learners (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, name TEXT NOT NULL DEFAULT '',
            created_at REAL NOT NULL, skill REAL NOT NULL, rated INTEGER NOT NULL, form REAL NOT NULL);
        CREATE TABLE logins (
            token TEXT PRIMARY KEY, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
            created_at REAL NOT NULL) WITHOUT ROWID;
        CREATE INDEX logins_learner ON logins (learner_id);
        CREATE TABLE works (
            id INTEGER PRIMARY KEY AUTOINCREMENT, learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
            source TEXT NOT NULL, slot TEXT NOT NULL, puzzle_id INTEGER NOT NULL REFERENCES puzzles,
            kind TEXT NOT NULL, stage TEXT NOT NULL, steps INTEGER NOT NULL, mistakes INTEGER NOT NULL,
            sum_mistakes INTEGER NOT NULL, hints INTEGER NOT NULL, stage_hints INTEGER NOT NULL,
            stage_mistakes INTEGER NOT NULL, outcome TEXT, score REAL, skill_after REAL,
            begun_at REAL NOT NULL, touched_at REAL NOT NULL, day TEXT NOT NULL, zone TEXT NOT NULL,
            UNIQUE (learner_id, source, slot));
        CREATE INDEX works_recent ON works (learner_id, id, kind, score, skill_after, day);
        CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT, learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
            seed TEXT NOT NULL UNIQUE, begun_at REAL NOT NULL, steps INTEGER NOT NULL DEFAULT 0,
            asked INTEGER NOT NULL DEFAULT 0, hits INTEGER NOT NULL DEFAULT 0, misses INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX rounds_learner ON rounds (learner_id);
        CREATE TABLE attempts (
            id INTEGER PRIMARY KEY AUTOINCREMENT, learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
            work_id INTEGER REFERENCES works ON DELETE CASCADE, round_id INTEGER REFERENCES rounds ON DELETE CASCADE,
            step INTEGER NOT NULL, at REAL NOT NULL, day TEXT NOT NULL, action TEXT NOT NULL,
            pick TEXT NOT NULL, sum TEXT NOT NULL, verdict TEXT NOT NULL, cost TEXT NOT NULL,
            hints INTEGER NOT NULL, aided INTEGER NOT NULL, arithmetic INTEGER NOT NULL,
            fact TEXT, known INTEGER, operation TEXT, slip TEXT, millis INTEGER, feedback TEXT NOT NULL);
        CREATE UNIQUE INDEX attempts_work ON attempts (work_id, step) WHERE work_id IS NOT NULL;
        CREATE UNIQUE INDEX attempts_round ON attempts (round_id, step) WHERE round_id IS NOT NULL;
        CREATE INDEX attempts_learner ON attempts (learner_id, id, action, day, operation, known, slip);
        CREATE TABLE mastery (
            learner_id INTEGER REFERENCES learners ON DELETE CASCADE, fact TEXT, hits INTEGER NOT NULL,
            misses INTEGER NOT NULL, run INTEGER NOT NULL, millis INTEGER, due INTEGER,
            PRIMARY KEY (learner_id, fact)) WITHOUT ROWID;
        CREATE TABLE lessons (
            learner_id INTEGER REFERENCES learners ON DELETE CASCADE, slug TEXT, times_done INTEGER NOT NULL,
            PRIMARY KEY (learner_id, slug)) WITHOUT ROWID;
        """,
    )
    # In the database, so that logins survive a restore on another machine.
    db.execute("INSERT INTO settings VALUES ('secret_key', ?)", [secrets.token_hex(32)])


@migrations(name="002_games")
def games(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,
            learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE, begun_at REAL NOT NULL,
            board TEXT NOT NULL, start TEXT NOT NULL, side TEXT NOT NULL, level INTEGER NOT NULL,
            guidance TEXT NOT NULL, imported INTEGER NOT NULL, flipped INTEGER NOT NULL,
            version INTEGER NOT NULL DEFAULT 0, resigned TEXT, ending TEXT, winner TEXT,
            note TEXT, held TEXT, hint TEXT, reviewed INTEGER NOT NULL DEFAULT 0, moments TEXT NOT NULL DEFAULT '[]');
        CREATE INDEX games_learner ON games (learner_id);
        CREATE TABLE turns (
            id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, ply INTEGER NOT NULL,
            move TEXT NOT NULL, partner TEXT NOT NULL, sum TEXT NOT NULL, taken_back INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX turns_game ON turns (game_id);
        CREATE UNIQUE INDEX turns_standing ON turns (game_id, ply) WHERE NOT taken_back;
        ALTER TABLE attempts ADD COLUMN game_id INTEGER REFERENCES games ON DELETE CASCADE;
        CREATE UNIQUE INDEX attempts_game ON attempts (game_id, step) WHERE game_id IS NOT NULL;
        """,
    )


@migrations(name="003_school")
def school(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE teachers (
            id INTEGER PRIMARY KEY AUTOINCREMENT, username TEXT NOT NULL UNIQUE, password TEXT NOT NULL,
            created_at REAL NOT NULL);
        CREATE TABLE invites (
            token TEXT PRIMARY KEY, expires_at REAL NOT NULL, teacher_id INTEGER REFERENCES teachers) WITHOUT ROWID;
        ALTER TABLE logins ADD COLUMN teacher_id INTEGER REFERENCES teachers;
        CREATE TABLE boards (
            id INTEGER PRIMARY KEY AUTOINCREMENT, teacher_id INTEGER NOT NULL REFERENCES teachers,
            name TEXT NOT NULL, digits TEXT NOT NULL, UNIQUE (teacher_id, digits));
        CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, teacher_id INTEGER NOT NULL REFERENCES teachers, name TEXT NOT NULL,
            zone TEXT NOT NULL, board TEXT, archived INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX classes_teacher ON classes (teacher_id);
        ALTER TABLE learners ADD COLUMN class_id INTEGER REFERENCES classes;
        ALTER TABLE learners ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX learners_class ON learners (class_id);
        CREATE TABLE assignments (
            id INTEGER PRIMARY KEY AUTOINCREMENT, class_id INTEGER NOT NULL REFERENCES classes, title TEXT NOT NULL,
            state TEXT NOT NULL DEFAULT 'draft', everyone INTEGER NOT NULL DEFAULT 1,
            variants INTEGER NOT NULL DEFAULT 0, tries INTEGER, hints INTEGER, opens_at REAL, due_at REAL);
        CREATE INDEX assignments_class ON assignments (class_id);
        CREATE TABLE items (
            id INTEGER PRIMARY KEY AUTOINCREMENT, assignment_id INTEGER NOT NULL REFERENCES assignments,
            place INTEGER NOT NULL, puzzle_id INTEGER NOT NULL REFERENCES puzzles, focus TEXT,
            removed INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX items_assignment ON items (assignment_id);
        CREATE TABLE assignees (
            assignment_id INTEGER REFERENCES assignments, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
            chosen INTEGER NOT NULL DEFAULT 0, due_at REAL, PRIMARY KEY (assignment_id, learner_id)) WITHOUT ROWID;
        CREATE INDEX assignees_learner ON assignees (learner_id);
        CREATE TABLE variants (
            learner_id INTEGER REFERENCES learners ON DELETE CASCADE, item_id INTEGER REFERENCES items,
            puzzle_id INTEGER NOT NULL REFERENCES puzzles, PRIMARY KEY (learner_id, item_id)) WITHOUT ROWID;
        CREATE INDEX works_set ON works (slot) WHERE source = 'set';
        """,
    )
