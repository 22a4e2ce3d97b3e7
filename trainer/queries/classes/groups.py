"""A class's saved groups, and those that its pupils' knowledge suggests."""

from trainer.access.visitor import Visitor
from trainer.arithmetic.topics import Topic, is_trivial
from trainer.queries.classes.classes import present_pupils
from trainer.school.groups import Group, by_knowledge
from trainer.school.people import SchoolClass
from trainer.store.classes import groups
from trainer.store.learn import memories


def groups_of(visitor: Visitor, school_class: SchoolClass) -> list[Group]:
    """List a class's groups, each with its present pupils."""
    names = groups.names(visitor.db, school_class.id)
    if not names:
        return []
    members = groups.members(visitor.db, school_class.id)
    pupils = present_pupils(visitor.db, school_class.id)
    return [
        Group(group_id, name, [pupil for pupil in pupils if (group_id, pupil.id) in members])
        for group_id, name in names.items()
    ]


def suggested_groups(visitor: Visitor, school_class: SchoolClass, topic: Topic) -> list[Group]:
    """Group a class's pupils by how much of a topic they know."""
    pupils = present_pupils(visitor.db, school_class.id)
    keys = [key for key in topic.followed(school_class.tables_to) if not is_trivial(key)]
    remembered = memories.of_each(visitor.db, [pupil.id for pupil in pupils], keys)
    shares = {pupil: sum(memory.is_known for memory in remembered[pupil.id].values()) / len(keys) for pupil in pupils}
    return by_knowledge(shares, topic.title)
