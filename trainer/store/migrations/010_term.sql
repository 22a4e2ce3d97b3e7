-- `target` is a world or step of the path, an opponent, or what a routine asks for each day.
ALTER TABLE assignments ADD COLUMN kind TEXT NOT NULL DEFAULT 'set';
ALTER TABLE assignments ADD COLUMN target TEXT;
ALTER TABLE assignments ADD COLUMN days_a_week INTEGER;
ALTER TABLE assignments ADD COLUMN first_given_at REAL;
-- When its class moved up or was archived.
ALTER TABLE assignments ADD COLUMN closed_at REAL;
UPDATE assignments SET first_given_at = coalesce(
    (SELECT min(begun_at) FROM works WHERE assignment_id = assignments.id), opens_at, 0 + strftime('%s'))
    WHERE state != 'draft';

-- `week` is a routine's Monday, and otherwise empty.
CREATE TABLE overrides (
    assignment_id INTEGER REFERENCES assignments, week TEXT, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    percent INTEGER, excused INTEGER NOT NULL, note TEXT NOT NULL, PRIMARY KEY (assignment_id, week, learner_id)) WITHOUT ROWID;
CREATE INDEX overrides_learner ON overrides (learner_id);
CREATE TABLE terms (
    class_id INTEGER REFERENCES classes, name TEXT, first_day TEXT NOT NULL, last_day TEXT NOT NULL,
    PRIMARY KEY (class_id, name)) WITHOUT ROWID;

-- A class's teachers besides the one in `classes`.
CREATE TABLE colleagues (
    class_id INTEGER REFERENCES classes, teacher_id INTEGER REFERENCES teachers, PRIMARY KEY (class_id, teacher_id)) WITHOUT ROWID;
CREATE INDEX colleagues_teacher ON colleagues (teacher_id);

ALTER TABLE classes ADD COLUMN signs TEXT;
ALTER TABLE classes ADD COLUMN scale TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD COLUMN lesson_days TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD COLUMN moved_up_at REAL NOT NULL DEFAULT 0;
