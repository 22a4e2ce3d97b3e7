-- What missing work counts as: 'zero' or 'left-out'. An assignment follows its class until it is closed.
-- Those that were closed under the earlier rule have 'as-it-stood', so that their figures stay.
ALTER TABLE classes ADD COLUMN missing TEXT NOT NULL DEFAULT 'left-out';
ALTER TABLE assignments ADD COLUMN missing TEXT NOT NULL DEFAULT 'left-out';
UPDATE assignments SET missing = 'as-it-stood' WHERE closed_at IS NOT NULL;

-- Whether the path may go beyond the class's signs.
ALTER TABLE classes ADD COLUMN may_go_ahead INTEGER NOT NULL DEFAULT 0;

-- What a button asked for, so that a second press finds this set. And the set that this one follows.
ALTER TABLE assignments ADD COLUMN origin TEXT;
ALTER TABLE assignments ADD COLUMN follows_id INTEGER;

-- When the pupil last left the class.
ALTER TABLE assignees ADD COLUMN left_at REAL;

-- The best that the work had come to when a teacher reopened it.
ALTER TABLE works ADD COLUMN mark_before TEXT;
-- For work that went on after its set had closed: what it had come to then.
ALTER TABLE works ADD COLUMN mark_at_close TEXT;

-- For a term that is a whole year: when its assignments were closed. They belong to it, whatever their dates.
ALTER TABLE terms ADD COLUMN closed_at REAL;
UPDATE terms SET closed_at = (
    SELECT max(assignments.closed_at) FROM assignments JOIN classes ON classes.id = assignments.class_id
    WHERE classes.id = terms.class_id AND assignments.closed_at <= moved_up_at
        AND abs(julianday(assignments.closed_at, 'unixepoch') - julianday(last_day, '12:00')) < 1.1
) WHERE name LIKE '% (' || last_day || ')';
