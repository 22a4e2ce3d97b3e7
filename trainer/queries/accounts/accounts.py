"""Whose work is whose: guests left in a browser, and merges."""

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.school.people import Learner
from trainer.store.accounts import learners, logins, merges
from trainer.store.accounts.merges import History, Merge


def guest_to_bring(visitor: Visitor, arriving: Learner) -> Learner | None:
    """A guest who was made in this browser and has never logged in by code. Nobody else's work is offered."""
    present = visitor.learner
    if present and present.knows_no_code and present.id != arriving.account_id:
        return present
    return None


def guests_left_here(visitor: Visitor) -> list[Learner]:
    """Those whom someone's login has set aside. They may never have seen their code."""
    left = (logins.find(visitor.db, token, visitor.now).learner for token in visitor.cookie.get("guests", ()))
    return [guest for guest in left if guest and guest.knows_no_code and guest.id != visitor.learner_id]


def history_of(visitor: Visitor, learner: Learner) -> History:
    return merges.history_of(visitor.db, learner.id)


def merges_into(visitor: Visitor, learner: Learner) -> list[Merge]:
    return merges.into(visitor.db, learner.id)


def account_of(visitor: Visitor, learner_id: int) -> Learner:
    return or_404(learners.account_of(visitor.db, learner_id))
