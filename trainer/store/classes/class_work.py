"""What each pupil of a class has done, read for all of them at once."""

from collections import Counter, defaultdict

from trainer.learning.path_progress import PathProgress
from trainer.store.connection import Db
from trainer.store.learn.path import IS_STEP
from trainer.store.learn.tallies import RECENT_ATTEMPTS

_PUPILS = "SELECT id FROM learners WHERE class_id = ?1"


def last_seen(db: Db, class_id: int) -> dict[int, float | None]:
    """When each pupil last made an attempt. A teacher's reopening of a puzzle is not one."""
    sql = """SELECT id, (
            SELECT at FROM attempts WHERE learner_id = learners.id AND action != 'reopen' ORDER BY id DESC LIMIT 1
        ) FROM learners WHERE class_id = ?"""
    return dict(db.tuples(sql, [class_id]))


def recent_slips(db: Db, class_id: int) -> dict[int, Counter[str]]:
    """How often each pupil made each slip in their latest attempts. A pupil with none is left out."""
    # CROSS JOIN makes SQLite go pupil by pupil, and so read only the recent end of each one's history.
    sql = """SELECT learners.id, slip FROM learners CROSS JOIN attempts
        WHERE class_id = ? AND learner_id = learners.id AND slip IS NOT NULL AND attempts.id > coalesce(
            (SELECT id FROM attempts WHERE learner_id = learners.id ORDER BY id DESC LIMIT 1 OFFSET ?), 0
        ) ORDER BY attempts.id DESC"""
    slips: dict[int, Counter[str]] = {}
    for learner_id, slip in db.tuples(sql, [class_id, RECENT_ATTEMPTS]):
        slips.setdefault(learner_id, Counter())[slip] += 1
    return slips


def path_progress(db: Db, class_id: int) -> dict[int, PathProgress]:
    """How far along the path each pupil is."""
    sql = f"""SELECT learner_id, path_step, number FROM works
        WHERE learner_id IN ({_PUPILS}) AND {IS_STEP} AND NOT superseded AND outcome = 'solved'
        UNION SELECT learner_id, path_step, 0 FROM games
        WHERE learner_id IN ({_PUPILS}) AND path_step IS NOT NULL AND winner = side"""
    solved: dict[int, set[tuple[str, int]]] = defaultdict(set)
    for learner_id, step_key, round_number in db.tuples(sql, [class_id]):
        solved[learner_id].add((step_key, round_number))

    sql = f"SELECT learner_id, slug, times_done FROM lessons WHERE learner_id IN ({_PUPILS})"
    lessons: dict[int, dict[str, int]] = defaultdict(dict)
    for learner_id, slug, times_done in db.tuples(sql, [class_id]):
        lessons[learner_id][slug] = times_done

    tables_to = db.value("SELECT tables_to FROM classes WHERE id = ?", [class_id])
    return {pupil: PathProgress(solved[pupil], lessons[pupil], tables_to) for pupil in db.column(_PUPILS, [class_id])}
