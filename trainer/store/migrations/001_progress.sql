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
