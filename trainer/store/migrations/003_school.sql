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
