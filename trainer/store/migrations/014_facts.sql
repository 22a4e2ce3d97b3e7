-- What an attempt shows about the sum that was typed. `fact_key` is NULL for a sum outside every topic.
ALTER TABLE attempts ADD COLUMN asked TEXT;
ALTER TABLE attempts ADD COLUMN fact_key TEXT;
ALTER TABLE attempts ADD COLUMN result_typed TEXT;
ALTER TABLE attempts ADD COLUMN is_right INTEGER;
ALTER TABLE attempts ADD COLUMN is_recall INTEGER;
CREATE INDEX attempts_missed ON attempts (learner_id, fact_key) WHERE is_right = 0;

-- It follows from the attempts. Days are ordinals of the learner's own dates.
CREATE TABLE memories (
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE, key TEXT,
    tries INTEGER NOT NULL, misses INTEGER NOT NULL, is_weak INTEGER NOT NULL, owes_a_day INTEGER NOT NULL,
    days INTEGER NOT NULL, rung INTEGER NOT NULL, due_day INTEGER, last_day INTEGER NOT NULL, last_at REAL NOT NULL,
    times TEXT NOT NULL, first_known_day INTEGER, is_known INTEGER NOT NULL,
    PRIMARY KEY (learner_id, key)) WITHOUT ROWID;

ALTER TABLE works ADD COLUMN coaching TEXT;
CREATE UNIQUE INDEX works_recall ON works (learner_id, recall_run, number)
    WHERE recall_run IS NOT NULL AND NOT superseded;
ALTER TABLE games ADD COLUMN coaching TEXT;
ALTER TABLE rounds ADD COLUMN topic TEXT NOT NULL DEFAULT '';

ALTER TABLE classes ADD COLUMN tables_to INTEGER NOT NULL DEFAULT 12;
ALTER TABLE classes ADD COLUMN fluent_seconds INTEGER NOT NULL DEFAULT 6;

-- Those who had sums called known under the old rule, and are told once why the figure has changed.
ALTER TABLE learners ADD COLUMN knew_by_old_rule INTEGER NOT NULL DEFAULT 0;
UPDATE learners SET knew_by_old_rule = 1 WHERE id IN (SELECT learner_id FROM mastery WHERE due IS NULL AND run);

DROP VIEW attempts_tallied;
CREATE VIEW attempts_tallied (id, learner_id, name, key, total, hits) AS
    SELECT id, learner_id, 'answers', day, 1, 0 FROM attempts WHERE action = 'answer'
    UNION ALL
    SELECT id, learner_id, 'sums', trim(asked, '0123456789'), 1, is_right FROM attempts
        WHERE asked IS NOT NULL AND NOT aided;
