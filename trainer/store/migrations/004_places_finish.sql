DROP TABLE works;
ALTER TABLE new_works RENAME TO works;
CREATE INDEX works_recent ON works (learner_id, id, kind, score, skill_after, day);
CREATE UNIQUE INDEX works_daily ON works (learner_id, daily_date, number)
    WHERE daily_date IS NOT NULL AND NOT superseded;
CREATE UNIQUE INDEX works_lesson ON works (learner_id, lesson, lesson_round, number)
    WHERE lesson IS NOT NULL AND NOT superseded;
CREATE UNIQUE INDEX works_practice ON works (learner_id, topic_kind, topic_level, topic_fact, number, puzzle_tag)
    WHERE topic_kind IS NOT NULL AND NOT superseded;
CREATE UNIQUE INDEX works_set ON works (assignment_id, learner_id, item_id)
    WHERE assignment_id IS NOT NULL AND NOT superseded;
CREATE UNIQUE INDEX works_replay ON works (learner_id, replay_of) WHERE replay_of IS NOT NULL AND NOT superseded;
CREATE UNIQUE INDEX works_moment ON works (learner_id, game_id, puzzle_tag)
    WHERE game_id IS NOT NULL AND NOT superseded;
