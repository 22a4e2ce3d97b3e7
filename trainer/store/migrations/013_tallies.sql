-- Running counts over each learner's history, so that a page need not read it all.
-- The two views say what one row adds to them. Triggers, made in tallies.py, keep them in step with every write.
CREATE TABLE tallies (
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE, name TEXT, key TEXT,
    total INTEGER NOT NULL, hits INTEGER NOT NULL, PRIMARY KEY (learner_id, name, key)) WITHOUT ROWID;

-- The run of recall that it is in.
ALTER TABLE works ADD COLUMN recall_run TEXT;
-- The date on which it was begun, in the zone of the learner's class. Routines go by it.
ALTER TABLE works ADD COLUMN class_day TEXT;

CREATE VIEW works_tallied (id, learner_id, name, key, total, hits) AS
    SELECT id, learner_id, 'stars', '', stars, 0 FROM works WHERE stars > 0
    UNION ALL
    SELECT id, learner_id, 'days of ' || source || coalesce(' ' || recall_run, ''), coalesce(class_day, day), 1,
        coalesce(outcome IN ('solved', 'missed'), 0) FROM works
        WHERE source IN ('daily', 'practice', 'recall') OR (source = 'path' AND path_step NOT GLOB '*#*')
    UNION ALL
    SELECT id, learner_id, 'finished in set', assignment_id, 1, 0 FROM works
        WHERE assignment_id IS NOT NULL AND outcome IS NOT NULL AND NOT superseded
    UNION ALL
    SELECT id, learner_id, 'first meetings', json_array(kind, outcome, mistakes > 0, hints > 0, reopened > 0), 1, 0
        FROM works WHERE outcome IS NOT NULL AND NOT superseded AND source != 'replay' AND coalesce(lesson_round, 0) = 0;

CREATE VIEW attempts_tallied (id, learner_id, name, key, total, hits) AS
    SELECT id, learner_id, 'answers', day, 1, 0 FROM attempts WHERE action = 'answer'
    UNION ALL
    SELECT id, learner_id, 'sums', operation, 1, known FROM attempts WHERE operation IS NOT NULL;

INSERT INTO tallies SELECT learner_id, name, key, sum(total), sum(hits) FROM works_tallied GROUP BY 1, 2, 3;
INSERT INTO tallies SELECT learner_id, name, key, sum(total), sum(hits) FROM attempts_tallied GROUP BY 1, 2, 3;

-- The learner's count of rated puzzles after this one, by which the rating's curve is sampled.
ALTER TABLE works ADD COLUMN rated_number INTEGER;
CREATE TEMP TABLE numbered (id INTEGER PRIMARY KEY, number INTEGER);
INSERT INTO numbered SELECT id, row_number() OVER (PARTITION BY learner_id ORDER BY rated_attempt_id) FROM works
    WHERE skill_after IS NOT NULL;
UPDATE works SET rated_number = (SELECT number FROM numbered WHERE numbered.id = works.id) WHERE skill_after IS NOT NULL;
DROP TABLE numbered;

DROP INDEX works_stars;
DROP INDEX works_recent;
DROP INDEX attempts_learner;
CREATE INDEX attempts_learner ON attempts (learner_id);
CREATE INDEX works_learner ON works (learner_id);
CREATE INDEX works_rated ON works (learner_id, rated_number) WHERE rated_number IS NOT NULL;
CREATE INDEX works_puzzle ON works (learner_id, puzzle_id);
CREATE INDEX works_failed ON works (learner_id) WHERE score = 0 OR (source = 'replay' AND outcome IS NULL);
CREATE INDEX works_days ON works (learner_id, daily_date) WHERE daily_date IS NOT NULL;
