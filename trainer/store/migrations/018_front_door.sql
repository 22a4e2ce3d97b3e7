-- A school that upgrades has no administrator until a command names one.
ALTER TABLE teachers ADD COLUMN is_admin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE teachers ADD COLUMN closed_at REAL;

-- What administrators have done. It holds teachers' user names, and never a child's.
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, done_by TEXT NOT NULL, act TEXT NOT NULL, subject TEXT NOT NULL);

-- A tablet on which a class's pupils tap their names. Ending it ends the logins that were made on it.
CREATE TABLE class_devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, created_at REAL NOT NULL);
ALTER TABLE logins ADD COLUMN device_id INTEGER REFERENCES class_devices ON DELETE CASCADE;
CREATE INDEX logins_by_device ON logins (device_id) WHERE device_id IS NOT NULL;

-- Strangers can open a demonstration class only in a new school, until an administrator says otherwise.
INSERT INTO settings SELECT 'demonstrations', 'on'
    WHERE NOT EXISTS (SELECT 1 FROM teachers) AND NOT EXISTS (SELECT 1 FROM learners);

-- In a tournament, a player's clock starts with her first move, and one who stays away loses by a walkover.
ALTER TABLE matches ADD COLUMN in_tournament INTEGER NOT NULL DEFAULT 0;

-- Canvas is told of a hand-in once, with the first finished mark.
ALTER TABLE lti_marks ADD COLUMN handed_in INTEGER NOT NULL DEFAULT 0;
UPDATE lti_marks SET handed_in = 1 WHERE finished AND ever_sent;

-- When a page last asked after a job. A review stops once nobody waits for it.
ALTER TABLE jobs ADD COLUMN wanted_at REAL NOT NULL DEFAULT 0;

-- The topic that a parent has chosen for a child.
ALTER TABLE learners ADD COLUMN home_topic TEXT NOT NULL DEFAULT '';

-- A class's latest slips are read from this alone, so their cost does not grow with the school.
CREATE INDEX attempts_slips ON attempts (learner_id, id, slip) WHERE slip IS NOT NULL;
