"""Saving and deleting a class's groups."""

from collections.abc import Collection

from trainer.access.ownership import NotFound, own_class
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.arithmetic.topics import Topic
from trainer.queries.classes.classes import present_pupils
from trainer.queries.classes.groups import suggested_groups
from trainer.school.groups import MOST_GROUPS
from trainer.store.classes import groups
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def save_group(visitor: Visitor, class_id: int, group_id: int | None, name: str, pupil_ids: Collection[int]) -> None:
    """Change a group, or with no id add one."""
    db = visitor.db
    names = groups.names(db, own_class(visitor, class_id).id)
    if group_id and group_id not in names:
        raise NotFound
    if any(other_name == name and other_id != group_id for other_id, other_name in names.items()):
        raise InputError(_("The class has a group called “{name}” already.", name=name))
    in_class = [pupil.id for pupil in present_pupils(db, class_id) if pupil.id in pupil_ids]
    groups.change(db, group_id or _add(db, class_id, name), name, in_class)


@acts_once
def save_suggested_groups(visitor: Visitor, class_id: int, topic: Topic) -> None:
    """Save the groups that a topic suggests, in place of any with the same names."""
    db = visitor.db
    school_class = own_class(visitor, class_id)
    ids_by_name = {name: group_id for group_id, name in groups.names(db, class_id).items()}
    for group in suggested_groups(visitor, school_class, topic):
        group_id = ids_by_name.get(group.name) or _add(db, class_id, group.name)
        groups.change(db, group_id, group.name, [pupil.id for pupil in group.pupils])


def _add(db: Db, class_id: int, name: str) -> int:
    if len(groups.names(db, class_id)) >= MOST_GROUPS:
        raise InputError(_("A class may have at most {limit} groups.", limit=MOST_GROUPS))
    return groups.add(db, class_id, name)


@acts_once
def delete_group(visitor: Visitor, class_id: int, group_id: int) -> None:
    """Delete a group. Its pupils keep their work."""
    groups.delete(visitor.db, own_class(visitor, class_id).id, group_id)
