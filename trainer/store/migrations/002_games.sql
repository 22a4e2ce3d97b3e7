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
