CREATE TABLE new_works (
    id INTEGER PRIMARY KEY AUTOINCREMENT, learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    source TEXT NOT NULL, puzzle_id INTEGER NOT NULL REFERENCES puzzles,
    kind TEXT NOT NULL, stage TEXT NOT NULL, steps INTEGER NOT NULL, mistakes INTEGER NOT NULL,
    sum_mistakes INTEGER NOT NULL, hints INTEGER NOT NULL, stage_hints INTEGER NOT NULL,
    stage_mistakes INTEGER NOT NULL, outcome TEXT, score REAL, skill_after REAL,
    begun_at REAL NOT NULL, touched_at REAL NOT NULL, day TEXT NOT NULL, zone TEXT NOT NULL,
    -- The place: trainer/learning/places.py says which of these each source fills.
    daily_date TEXT, lesson TEXT, lesson_round INTEGER, topic_kind TEXT, topic_level INTEGER, topic_fact TEXT,
    assignment_id INTEGER, item_id INTEGER, replay_of INTEGER, game_id INTEGER, number INTEGER, puzzle_tag TEXT,
    superseded INTEGER NOT NULL DEFAULT 0);
-- The ids of erased work are not used again.
INSERT INTO sqlite_sequence SELECT 'new_works', seq FROM sqlite_sequence WHERE name = 'works';
