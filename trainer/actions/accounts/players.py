"""Sharing a device: remembering children on it, giving it over to a class, and taking turns."""

from collections.abc import Mapping
from typing import Any

from trainer.access.ownership import NotFound, or_404, own_class
from trainer.access.visitor import Visitor, new_token
from trainer.actions.accounts.logins import ensure_learner, keep_in_browser, switch_login
from trainer.arithmetic.topics import topic_named
from trainer.queries.accounts.players import as_remembered_child, class_device, players_here, remembered_here
from trainer.school.people import Learner
from trainer.store.accounts import devices, learners, logins
from trainer.text.errors import InputError
from trainer.text.translation import _

# A cookie has little room.
_MOST_REMEMBERED = 8
_PAUSE_MINUTES = 30


def remember_player(visitor: Visitor) -> None:
    """Let the child who is logged in come back to this device with a tap."""
    child = or_404(visitor.learner)
    # Otherwise a tapped name would become a full login.
    if visitor.by_tapped_name:
        raise NotFound
    remembered = remembered_here(visitor)
    if child.id in {other.id for other in remembered.values()}:
        return
    _check_room(remembered)
    token = new_token()
    logins.save(visitor.db, token, child.id, None, visitor.now)
    visitor.cookie["remembered"] = [*remembered, token]


def _check_room(remembered: dict[str, Learner]) -> None:
    if len(remembered) >= _MOST_REMEMBERED:
        raise InputError(_("This device can remember no more children. Forget one first."))


def add_player(visitor: Visitor, name: str) -> None:
    """Make a guest with a nickname, remember her on this device, and give her the turn."""
    if class_device(visitor):
        raise NotFound
    _check_room(remembered_here(visitor))
    take_turn(visitor, None)
    visitor.read_login()
    with visitor.db.writing():
        learners.change(visitor.db, ensure_learner(visitor), name=name)
        remember_player(visitor)


def choose_home_topic(visitor: Visitor, learner_id: int | None, topic_key: str) -> None:
    """Put a topic on the front page of a child whom this device remembers. An empty key takes it off."""
    child = as_remembered_child(visitor, or_404(learner_id))
    if topic_key:
        topic_key = topic_named(topic_key).key
    learners.change(visitor.db, child.learner_id, home_topic=topic_key)


def forget_player(visitor: Visitor, learner_id: int | None) -> None:
    """Stop remembering a child. A guest who may not know her code stays within reach, so that no work is lost."""
    remembered = remembered_here(visitor)
    for token, child in list(remembered.items()):
        if child.id == learner_id:
            if child.knows_no_code and child.id != visitor.learner_id:
                keep_in_browser(visitor, child)
            logins.delete(visitor.db, token)
            del remembered[token]
    visitor.cookie["remembered"] = list(remembered)


def take_turn(visitor: Visitor, learner_id: int | None) -> None:
    """Log in as one of the device's children, or with no id as nobody, so that a new child can begin."""
    if learner_id and learner_id not in {child.id for child in players_here(visitor)}:
        raise NotFound
    device_id = None
    if device := class_device(visitor):
        device_id = device.id
    with visitor.db.writing():
        _keep_present_guest(visitor)
        switch_login(visitor, learner_id, device_id=device_id)
    note_activity(visitor)


def give_device_to_class(visitor: Visitor, class_id: int) -> None:
    """Make this browser a class's device. The teacher is logged out of it, and it forgets whom it remembered."""
    school_class = own_class(visitor, class_id)
    token = new_token()
    with visitor.db.writing():
        for child in remembered_here(visitor).values():
            forget_player(visitor, child.id)
        _keep_present_guest(visitor)
        devices.add(visitor.db, token, school_class.id, visitor.now)
        switch_login(visitor)
    visitor.cookie["class_device"] = token


def end_class_device(visitor: Visitor, class_id: int, device_id: int | None) -> None:
    """End one of a class's devices, from anywhere."""
    devices.delete(visitor.db, own_class(visitor, class_id).id, device_id)


def is_shared(cookie: Mapping[str, Any]) -> bool:
    """Whether several children may be taking turns on the device that keeps this cookie."""
    return "class_device" in cookie or len(cookie.get("remembered", ())) > 1


def has_paused(visitor: Visitor) -> bool:
    """Whether the device has lain unused for so long that another child may have picked it up."""
    minute = visitor.now // 60
    return bool(minute - visitor.cookie.get("minute", minute) > _PAUSE_MINUTES)


def note_activity(visitor: Visitor) -> None:
    """Note in the cookie that the device is in use."""
    if visitor.cookie.get("minute") != visitor.now // 60:
        visitor.cookie["minute"] = visitor.now // 60


def _keep_present_guest(visitor: Visitor) -> None:
    guest = visitor.learner
    remembered_ids = {child.id for child in remembered_here(visitor).values()}
    if guest and guest.knows_no_code and guest.id not in remembered_ids:
        keep_in_browser(visitor, guest)
