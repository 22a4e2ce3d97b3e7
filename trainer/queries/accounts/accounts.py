"""Whose work is whose: guests left in a browser, and merges."""

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.queries.live.activities import running_in
from trainer.school.people import Learner
from trainer.store.accounts import learners, logins, merges

# For the views, which take nothing from the store.
History = merges.History
Merge = merges.Merge


def guest_to_bring(visitor: Visitor, arriving: Learner) -> Learner | None:
    """The guest whose work an arriving learner may bring along, if any.

    Only a guest who was made in this browser and has never logged in by code is offered.
    """
    present = visitor.learner
    if present and present.knows_no_code and present.id != arriving.account_id:
        return present
    return None


def guests_left_here(visitor: Visitor) -> list[Learner]:
    """The guests whom someone's login has set aside in this browser, and who may never have seen their code."""
    guests = []
    for token in visitor.cookie.get("guests", ()):
        guest = logins.find(visitor.db, token, visitor.now).learner
        if guest and guest.knows_no_code and guest.id != visitor.learner_id:
            guests.append(guest)
    return guests


def history_of(visitor: Visitor, learner: Learner) -> History:
    """How much work a learner has, which is what a merge would move."""
    return merges.history_of(visitor.db, learner.id)


def merges_into(visitor: Visitor, learner: Learner) -> list[Merge]:
    """The merges that brought work to a learner, latest first."""
    return merges.into(visitor.db, learner.id)


def account_of(visitor: Visitor, learner_id: int) -> Learner:
    """The learner who now holds this one's work: themselves, unless they have been merged."""
    return or_404(learners.account_of(visitor.db, learner_id))


def arrives_in_live_lesson(visitor: Visitor, learner: Learner) -> bool:
    """Whether a learner who is logging in belongs to a class that has a live activity running."""
    if not learner.class_id:
        return False
    return running_in(visitor.db, learner.class_id, visitor.now) is not None
