"""Who may be playing on a shared device."""

from dataclasses import replace

from trainer.access.ownership import or_404, own_class
from trainer.access.visitor import Visitor
from trainer.arithmetic.topics import Topic, topics
from trainer.queries.classes.classes import present_pupils
from trainer.school.devices import ClassDevice
from trainer.school.people import Learner
from trainer.store.accounts import devices, learners, logins
from trainer.store.classes import classes


def remembered_here(visitor: Visitor) -> dict[str, Learner]:
    """Return the children whom this device remembers, by their tokens. A replaced card ends being remembered."""
    children = {}
    for token in visitor.cookie.get("remembered", ()):
        if child := logins.find(visitor.db, token, visitor.now).learner:
            children[token] = child
    return children


def as_remembered_child(visitor: Visitor, learner_id: int) -> Visitor:
    """Return the visitor as one of the device's children, for a parent's look. Whose turn it is does not change."""
    children = {child.id: child for child in remembered_here(visitor).values()}
    return replace(visitor, learner=or_404(children.get(learner_id)), by_ticket=True)


def class_device(visitor: Visitor) -> ClassDevice | None:
    """Return this device, if a teacher has given it over to a class."""
    if token := visitor.cookie.get("class_device"):
        return devices.find(visitor.db, token)
    return None


def players_here(visitor: Visitor) -> list[Learner]:
    """List those who can log in here with a tap: a class on its own device, or else the remembered children."""
    if device := class_device(visitor):
        return present_pupils(visitor.db, device.class_id)
    return list(remembered_here(visitor).values())


def name_of_devices_class(visitor: Visitor) -> str | None:
    """Return the name of the class that this device has been given to, if it has."""
    if device := class_device(visitor):
        return or_404(classes.find(visitor.db, device.class_id)).name
    return None


def home_topic(visitor: Visitor, child: Learner) -> Topic | None:
    """Return the topic that a parent has chosen for a child, if any."""
    return topics().get(learners.home_topic(visitor.db, child.id))


def devices_of_class(visitor: Visitor, class_id: int) -> list[ClassDevice]:
    """List the devices of one of the teacher's classes."""
    return devices.of_class(visitor.db, own_class(visitor, class_id).id)
