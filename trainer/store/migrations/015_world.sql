-- The weekdays, with Monday as 0, and the holidays on which a pupil's streak may pause.
ALTER TABLE classes ADD COLUMN rest_days TEXT NOT NULL DEFAULT '56';
ALTER TABLE classes ADD COLUMN holidays TEXT NOT NULL DEFAULT '';

-- Undoing a merge could leave more stars spent than earned, and new stars then did not show. Such a debt is let off.
INSERT INTO purchases
WITH RECURSIVE family (owner, id) AS (
    SELECT id, id FROM learners WHERE merged_into IS NULL
    UNION SELECT owner, learners.id FROM learners, family WHERE merged_into = family.id
), balances AS (
    SELECT owner, max(at) AS at, (SELECT total(total) FROM tallies WHERE learner_id = owner AND name = 'stars')
        + (SELECT total(CASE WHEN winner = side THEN 3 ELSE 1 END) FROM games WHERE learner_id = owner
            AND level != 0 AND NOT from_analysis AND ending IN ('landed', 'mate', 'draw'))
        - total(price) AS balance
    FROM family JOIN purchases ON learner_id = family.id GROUP BY owner
)
SELECT owner, 'debt/0', CAST(balance AS INTEGER), at FROM balances WHERE balance < 0;
