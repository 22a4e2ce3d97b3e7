-- A removed platform stays, switched off, so that registering it again finds its courses and people.
CREATE TABLE lti_platforms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, issuer TEXT NOT NULL, client_id TEXT NOT NULL, deployment TEXT NOT NULL,
    auth_url TEXT NOT NULL, token_url TEXT NOT NULL, keys_url TEXT NOT NULL, service_urls TEXT NOT NULL,
    active INTEGER NOT NULL DEFAULT 1, UNIQUE (issuer, client_id, deployment));
-- Nonces and tickets, each of which works once.
CREATE TABLE lti_used (token TEXT PRIMARY KEY, expires_at REAL NOT NULL) WITHOUT ROWID;
-- `person` is a keyed hash of the platform's id for them.
CREATE TABLE lti_teachers (
    platform_id INTEGER REFERENCES lti_platforms, person TEXT, teacher_id INTEGER NOT NULL REFERENCES teachers,
    PRIMARY KEY (platform_id, person)) WITHOUT ROWID;
CREATE TABLE lti_courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT, platform_id INTEGER NOT NULL REFERENCES lti_platforms,
    context_id TEXT NOT NULL, class_id INTEGER NOT NULL UNIQUE REFERENCES classes, title TEXT NOT NULL,
    members_url TEXT NOT NULL DEFAULT '', asked_at REAL NOT NULL DEFAULT 0, fault TEXT, UNIQUE (platform_id, context_id));
-- `learner_id` is whom their launch logs in. `match_id` is a pupil with a card who may be the same child.
CREATE TABLE lti_members (
    id INTEGER PRIMARY KEY AUTOINCREMENT, course_id INTEGER NOT NULL REFERENCES lti_courses, subject TEXT NOT NULL,
    name TEXT NOT NULL, learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    match_id INTEGER REFERENCES learners ON DELETE SET NULL, has_left INTEGER NOT NULL DEFAULT 0,
    UNIQUE (course_id, subject));
CREATE INDEX lti_members_learner ON lti_members (learner_id);
CREATE INDEX lti_members_match ON lti_members (match_id);
-- A keyed hash of everyone who has been a member. One with no row above was erased, and is kept out.
CREATE TABLE lti_seen (
    course_id INTEGER REFERENCES lti_courses, person TEXT, PRIMARY KEY (course_id, person)) WITHOUT ROWID;
CREATE TABLE lti_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT, course_id INTEGER NOT NULL REFERENCES lti_courses, link_id TEXT NOT NULL,
    title TEXT NOT NULL, assignment_id INTEGER REFERENCES assignments, wished TEXT NOT NULL,
    line_item_url TEXT NOT NULL, line_items_url TEXT NOT NULL, UNIQUE (course_id, link_id));
-- The queue of marks. `next_try_at` is empty once the platform has this one.
CREATE TABLE lti_marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, link_id INTEGER NOT NULL REFERENCES lti_links ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES lti_members ON DELETE CASCADE, percent INTEGER, finished INTEGER NOT NULL,
    next_try_at REAL, tries INTEGER NOT NULL DEFAULT 0, stamp INTEGER NOT NULL DEFAULT 0,
    ever_sent INTEGER NOT NULL DEFAULT 0, fault TEXT, UNIQUE (link_id, member_id));
CREATE INDEX lti_marks_member ON lti_marks (member_id);
CREATE INDEX lti_marks_waiting ON lti_marks (next_try_at) WHERE next_try_at IS NOT NULL;
