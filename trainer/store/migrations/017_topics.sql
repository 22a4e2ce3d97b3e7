-- By whose school years the topics are listed.
ALTER TABLE classes ADD COLUMN curriculum TEXT;

-- Work is given to the pupils who are in a group at that time, so a group can change and nobody's work does.
CREATE TABLE pupil_groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT, class_id INTEGER NOT NULL REFERENCES classes, name TEXT NOT NULL,
    UNIQUE (class_id, name));
CREATE TABLE group_members (
    group_id INTEGER REFERENCES pupil_groups ON DELETE CASCADE, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    PRIMARY KEY (group_id, learner_id)) WITHOUT ROWID;
CREATE INDEX group_members_by_learner ON group_members (learner_id);

-- What a teacher says to a pupil: about the markbook's column with this key, or with '' in general.
CREATE TABLE comments (
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE, about TEXT, title TEXT NOT NULL, text TEXT NOT NULL,
    at REAL NOT NULL, PRIMARY KEY (learner_id, about)) WITHOUT ROWID;

-- A check-up's time limit, a pupil's own limit, and when she began.
ALTER TABLE assignments ADD COLUMN minutes INTEGER;
ALTER TABLE assignees ADD COLUMN minutes INTEGER;
ALTER TABLE assignees ADD COLUMN started_at REAL;
