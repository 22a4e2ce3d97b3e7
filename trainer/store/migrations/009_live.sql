CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT, class_id INTEGER NOT NULL REFERENCES classes, kind TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '', phase TEXT NOT NULL, number INTEGER NOT NULL DEFAULT 0,
    begun_at REAL NOT NULL, touched_at REAL NOT NULL, seconds INTEGER, deadline REAL, teams INTEGER NOT NULL DEFAULT 1,
    board TEXT, signs TEXT, start TEXT, opponent TEXT, pairs_by_itself INTEGER NOT NULL DEFAULT 1,
    practice_set_id INTEGER REFERENCES assignments);
CREATE INDEX activities_class ON activities (class_id);
CREATE UNIQUE INDEX activities_running ON activities (class_id) WHERE phase != 'ended';

-- Attempts with a higher id than `closed_after` came after the reveal.
CREATE TABLE questions (
    activity_id INTEGER REFERENCES activities, number INTEGER, puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    closed_after INTEGER, PRIMARY KEY (activity_id, number)) WITHOUT ROWID;
CREATE TABLE participants (
    activity_id INTEGER REFERENCES activities, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    joined_at REAL NOT NULL, team INTEGER NOT NULL, PRIMARY KEY (activity_id, learner_id)) WITHOUT ROWID;
CREATE INDEX participants_learner ON participants (learner_id);
CREATE TABLE class_turns (
    activity_id INTEGER REFERENCES activities, ply INTEGER, move TEXT NOT NULL, partner TEXT NOT NULL, sum TEXT NOT NULL,
    PRIMARY KEY (activity_id, ply)) WITHOUT ROWID;
CREATE TABLE hidden_sums (class_id INTEGER REFERENCES classes, sum TEXT, PRIMARY KEY (class_id, sum)) WITHOUT ROWID;

ALTER TABLE works ADD COLUMN activity_id INTEGER;
CREATE UNIQUE INDEX works_live ON works (activity_id, number, learner_id) WHERE activity_id IS NOT NULL AND NOT superseded;
ALTER TABLE games ADD COLUMN activity_id INTEGER REFERENCES activities;
CREATE INDEX games_activity ON games (activity_id) WHERE activity_id IS NOT NULL;
