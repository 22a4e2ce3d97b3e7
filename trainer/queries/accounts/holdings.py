"""Reading everything that is held about one child, for her teacher or for a guest herself."""

from typing import Any

from trainer.access.ownership import NotFound, or_404, own_pupil
from trainer.access.visitor import Visitor
from trainer.store.accounts import holdings

Holdings = dict[str, list[dict[str, Any]]]


def pupils_holdings(visitor: Visitor, pupil_id: int) -> Holdings:
    """Read all that is held about one of the teacher's pupils."""
    pupil, _school_class = own_pupil(visitor, pupil_id)
    return holdings.of_learner(visitor.db, pupil.id)


def own_holdings(visitor: Visitor) -> Holdings:
    """Read all that is held about the guest who is logged in. A pupil's has her teacher's notes, so she asks her."""
    guest = or_404(visitor.learner)
    if guest.class_id:
        raise NotFound
    return holdings.of_learner(visitor.db, guest.id)
