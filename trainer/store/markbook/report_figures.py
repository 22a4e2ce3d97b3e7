"""What reports say of pupils' sums, read for many pupils at once."""

import json
from collections.abc import Sequence

from trainer.store.connection import Db

_UNAIDED_SUM = "learner_id = pupil.value AND asked IS NOT NULL AND NOT aided"


def latest_sums(db: Db, learner_ids: Sequence[int], count: int) -> dict[int, dict[str, list[bool]]]:
    """Tell whether each of a learner's latest unaided sums was right: by learner, by operation, and oldest first."""
    # CROSS JOIN makes SQLite go pupil by pupil, and so read only the recent end of each one's history.
    sql = f"""SELECT learner_id, trim(asked, '0123456789'), is_right FROM json_each(?) AS pupil CROSS JOIN attempts
        WHERE attempts.id IN (SELECT id FROM attempts WHERE {_UNAIDED_SUM} ORDER BY id DESC LIMIT ?)
        ORDER BY attempts.id"""
    results: dict[int, dict[str, list[bool]]] = {learner_id: {} for learner_id in learner_ids}
    for learner_id, operation, known in db.tuples(sql, [json.dumps(learner_ids), count]):
        results[learner_id].setdefault(operation, []).append(bool(known))
    return results
