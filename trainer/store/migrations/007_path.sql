ALTER TABLE works ADD COLUMN path_step TEXT;
CREATE UNIQUE INDEX works_path ON works (learner_id, path_step, number) WHERE path_step IS NOT NULL AND NOT superseded;
ALTER TABLE games ADD COLUMN path_step TEXT;
ALTER TABLE games ADD COLUMN signs TEXT NOT NULL DEFAULT '+-*:^';

-- Stars are earned by earlier work too.
ALTER TABLE works ADD COLUMN stars INTEGER NOT NULL DEFAULT 0;
UPDATE works SET stars = 1 WHERE outcome IN ('solved', 'missed');
CREATE INDEX works_stars ON works (learner_id, stars);
CREATE TABLE purchases (
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE, good TEXT, price INTEGER NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (learner_id, good)) WITHOUT ROWID;
ALTER TABLE learners ADD COLUMN character TEXT;
ALTER TABLE learners ADD COLUMN ring_look TEXT;
ALTER TABLE learners ADD COLUMN board_look TEXT;

-- Tier 3 is the daily five as it was before there were tiers. Earlier days have only that one.
ALTER TABLE classes ADD COLUMN tier INTEGER;
CREATE TABLE new_dailies (
    day TEXT, board TEXT, tier INTEGER, place INTEGER, puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    PRIMARY KEY (day, board, tier, place)) WITHOUT ROWID;
INSERT INTO new_dailies SELECT day, board, 3, place, puzzle_id FROM dailies;
INSERT INTO settings SELECT 'last_day_without_tiers', day FROM dailies ORDER BY day DESC LIMIT 1;
DROP TABLE dailies;
ALTER TABLE new_dailies RENAME TO dailies;
INSERT INTO lessons SELECT learner_id, 'knew-the-game', 0 FROM works
    WHERE outcome = 'solved' AND source != 'lesson' GROUP BY learner_id HAVING count(*) >= 10;
