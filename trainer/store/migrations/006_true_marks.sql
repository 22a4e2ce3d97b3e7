ALTER TABLE works ADD COLUMN last_wrong TEXT;
ALTER TABLE works ADD COLUMN forgiven TEXT NOT NULL DEFAULT '';
ALTER TABLE works ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;
ALTER TABLE works ADD COLUMN earlier_mistakes INTEGER NOT NULL DEFAULT 0;
-- These three are of the first finish, and stay as they are if the work is reopened.
ALTER TABLE works ADD COLUMN finished_at REAL;
ALTER TABLE works ADD COLUMN rated_attempt_id INTEGER;
ALTER TABLE works ADD COLUMN rated_score REAL;
UPDATE works SET finished_at = touched_at WHERE outcome IS NOT NULL;
UPDATE works SET rated_score = score, rated_attempt_id = (SELECT max(id) FROM attempts WHERE work_id = works.id)
    WHERE skill_after IS NOT NULL;

-- A puzzle can be replayed more than once.
UPDATE works SET number = 0 WHERE replay_of IS NOT NULL;
DROP INDEX works_replay;
CREATE UNIQUE INDEX works_replay ON works (learner_id, replay_of, number)
    WHERE replay_of IS NOT NULL AND NOT superseded;

-- Where an earlier merge let unfinished work hide finished work, they change places.
CREATE TEMP TABLE hidden AS SELECT open.id AS open_id, min(done.id) AS done_id FROM works AS done JOIN works AS open
    ON open.learner_id = done.learner_id AND open.number = done.number
    AND (open.daily_date = done.daily_date OR open.lesson = done.lesson AND open.lesson_round = done.lesson_round)
    WHERE done.superseded AND done.outcome IS NOT NULL AND NOT open.superseded AND open.outcome IS NULL GROUP BY open.id;
UPDATE works SET superseded = 1 WHERE id IN (SELECT open_id FROM hidden);
UPDATE works SET superseded = 0 WHERE id IN (SELECT done_id FROM hidden);
DROP TABLE hidden;

-- The square that a sum was for. In a move, the pick says it.
ALTER TABLE attempts ADD COLUMN square TEXT;
UPDATE attempts SET square = (
    SELECT CASE kind WHEN 'justify' THEN json_extract(body, '$.target') ELSE json_extract(body, '$.solutions[' || (
        SELECT count(*) FROM attempts AS earlier WHERE earlier.work_id = works.id AND earlier.step < attempts.step
        AND earlier.verdict = 'correct' AND earlier.sum != '') || ']') END
    FROM works JOIN puzzles ON puzzles.id = puzzle_id
    WHERE works.id = attempts.work_id AND kind IN ('justify', 'find-moves'))
    WHERE work_id IS NOT NULL AND action = 'answer' AND sum != '';

ALTER TABLE rounds ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET points = max(0, hits - misses);

-- When a puzzle joined a set, or a pupil was given it, if that was after the set itself was given.
ALTER TABLE items ADD COLUMN added_at REAL;
ALTER TABLE assignees ADD COLUMN given_at REAL;
INSERT INTO assignees (assignment_id, learner_id, given_at)
    SELECT assignments.id, learners.id, created_at FROM assignments JOIN learners USING (class_id)
    WHERE state != 'draft' AND created_at > assignments.due_at
    ON CONFLICT (assignment_id, learner_id) DO UPDATE SET given_at = excluded.given_at;

UPDATE boards SET name = name || ' (' || id || ')'
    WHERE id NOT IN (SELECT min(id) FROM boards GROUP BY teacher_id, name);

-- A merged learner stays, so that their code goes on working and the merge can be undone.
ALTER TABLE learners ADD COLUMN merged_into INTEGER REFERENCES learners ON DELETE CASCADE;
CREATE INDEX learners_merged ON learners (merged_into) WHERE merged_into IS NOT NULL;
ALTER TABLE learners ADD COLUMN code_used INTEGER NOT NULL DEFAULT 0;
UPDATE learners SET code_used = 1
    WHERE id IN (SELECT learner_id FROM logins WHERE learner_id = learners.id AND logins.created_at != learners.created_at);
CREATE TABLE merges (
    source_id INTEGER PRIMARY KEY REFERENCES learners ON DELETE CASCADE, at REAL NOT NULL, lessons_before TEXT NOT NULL);
-- `what` is the table of a row that was moved.
CREATE TABLE merged_rows (
    source_id INTEGER REFERENCES merges ON DELETE CASCADE, what TEXT, row_id INTEGER,
    PRIMARY KEY (source_id, what, row_id)) WITHOUT ROWID;
ALTER TABLE games ADD COLUMN forgiven TEXT NOT NULL DEFAULT '';
