CREATE TABLE receipts (id INTEGER PRIMARY KEY, form_key TEXT NOT NULL UNIQUE, result TEXT NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL UNIQUE);
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, lane TEXT NOT NULL,
    teacher_id INTEGER REFERENCES teachers, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    created_at REAL NOT NULL, runner INTEGER, done INTEGER NOT NULL DEFAULT 0, total INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0, arguments TEXT NOT NULL, refusal TEXT, result TEXT NOT NULL DEFAULT 'null');
CREATE INDEX jobs_unfinished ON jobs (lane) WHERE NOT finished;
ALTER TABLE games ADD COLUMN players_version INTEGER NOT NULL DEFAULT 0;
UPDATE games SET players_version = version;
-- Games that were waiting for the computer's move, or for a hint, go on.
INSERT INTO jobs (kind, lane, created_at, arguments)
    SELECT 'computer-move', 'pupils', strftime('%s'), json_object('game', key, 'version', version) FROM games
    WHERE ending IS NULL AND (hint = '["--", 1]' OR level > 0 AND (substr(start, -1) = side)
        = (SELECT count(*) % 2 FROM turns WHERE game_id = games.id AND NOT taken_back));
