-- A pupil's number among namesakes. It is stored, since it is printed on their card.
ALTER TABLE learners ADD COLUMN namesake INTEGER;
UPDATE learners SET namesake = (
    SELECT count(*) FROM learners AS other
    WHERE other.class_id = learners.class_id AND other.name = learners.name AND other.id <= learners.id
    AND other.merged_into IS NULL)
    WHERE merged_into IS NULL AND EXISTS (
    SELECT 1 FROM learners AS other
    WHERE other.class_id = learners.class_id AND other.name = learners.name AND other.id != learners.id
    AND other.merged_into IS NULL);
ALTER TABLE classes ADD COLUMN list_order TEXT NOT NULL DEFAULT 'added';
-- How a class's lists have known a pupil. `kind` is 'name', or 'key' for the keyed hash of an id or address.
CREATE TABLE listings (
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE, class_id INTEGER REFERENCES classes, kind TEXT, value TEXT,
    PRIMARY KEY (learner_id, class_id, kind, value)) WITHOUT ROWID;
