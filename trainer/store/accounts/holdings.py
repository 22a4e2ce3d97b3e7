"""Everything that is stored about one learner. A test holds these lists to the database's own tables."""

from trainer.store.connection import Db, Row

# She, and those whose work was merged into hers.
_HER = "(SELECT id FROM learners WHERE id = ?1 OR merged_into = ?1)"
_WITH_LEARNER_ID = (
    "attempts",
    "memories",
    "mastery",
    "tallies",
    "lessons",
    "rounds",
    "purchases",
    "works",
    "games",
    "assignees",
    "variants",
    "overrides",
    "comments",
    "group_members",
    "participants",
    "presence",
    "listings",
    "logins",
    "jobs",
)
_PLATFORM_MEMBER = f"learner_id IN {_HER} OR match_id IN {_HER}"
# Which rows of each table are hers.
HER_ROWS = {
    "learners": f"id IN {_HER}",
    **dict.fromkeys(_WITH_LEARNER_ID, f"learner_id IN {_HER}"),
    "turns": f"game_id IN (SELECT id FROM games WHERE learner_id IN {_HER})",
    "matches": f"host_id IN {_HER} OR invited_id IN {_HER}",
    "merges": f"source_id IN {_HER}",
    "merged_rows": f"source_id IN {_HER}",
    "lti_members": _PLATFORM_MEMBER,
    "lti_marks": f"member_id IN (SELECT id FROM lti_members WHERE {_PLATFORM_MEMBER})",
}
# A download gets passed around, so it holds nothing that would open her account or a game of hers.
_SECRETS = {
    "learners": ("code",),
    "logins": ("token",),
    "matches": ("key", "code", "rematch_key"),
    "games": ("key",),
    "jobs": ("arguments", "result"),
}


def of_learner(db: Db, learner_id: int) -> dict[str, list[Row]]:
    """Read a learner's rows in every table, by the table's name."""
    held = {}
    for table, condition in HER_ROWS.items():
        rows = db.all(f"SELECT * FROM {table} WHERE {condition}", [learner_id])
        secrets = _SECRETS.get(table, ())
        held[table] = [{name: value for name, value in row.items() if name not in secrets} for row in rows]
    return held
