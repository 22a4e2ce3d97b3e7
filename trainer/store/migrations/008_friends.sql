-- A game between two devices is a match, and a row of `games` for each player.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, code TEXT UNIQUE, state TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0, created_at REAL NOT NULL, expires_at REAL NOT NULL,
    host_id INTEGER REFERENCES learners ON DELETE SET NULL, invited_id INTEGER REFERENCES learners ON DELETE CASCADE,
    blue_seconds REAL, red_seconds REAL, turn_began_at REAL NOT NULL,
    offer TEXT, offered_by TEXT, offered_at_ply INTEGER, phrase TEXT, phrase_by TEXT, rematch_key TEXT);
CREATE INDEX matches_host ON matches (host_id, created_at);
CREATE INDEX matches_invited ON matches (invited_id) WHERE invited_id IS NOT NULL;
CREATE INDEX matches_timed ON matches (turn_began_at) WHERE state = 'playing' AND blue_seconds IS NOT NULL;

ALTER TABLE games ADD COLUMN match_id INTEGER REFERENCES matches ON DELETE CASCADE;
CREATE INDEX games_match ON games (match_id) WHERE match_id IS NOT NULL;
ALTER TABLE games ADD COLUMN opponent TEXT;
ALTER TABLE games ADD COLUMN from_analysis INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN ended_at REAL;
-- Empty for a game that is not rated.
ALTER TABLE games ADD COLUMN rival_rating INTEGER;
ALTER TABLE games ADD COLUMN review_done INTEGER NOT NULL DEFAULT 0;

ALTER TABLE classes ADD COLUMN play TEXT NOT NULL DEFAULT 'classmates';
CREATE TABLE presence (learner_id INTEGER PRIMARY KEY REFERENCES learners ON DELETE CASCADE, seen_at REAL NOT NULL);

ALTER TABLE works ADD COLUMN rush_at INTEGER;
CREATE UNIQUE INDEX works_rush ON works (learner_id, rush_at, number) WHERE rush_at IS NOT NULL AND NOT superseded;
