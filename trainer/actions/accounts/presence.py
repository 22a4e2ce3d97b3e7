"""Noting that a learner is on the site."""

from contextlib import suppress

from trainer.access.visitor import Visitor
from trainer.store.accounts import presence
from trainer.store.faults import StorageError


def ensure_present(visitor: Visitor) -> None:
    """Note that the learner, if there is one, is on the site now."""
    # A page must still open with a full disk.
    with suppress(StorageError):
        if visitor.learner:
            presence.note(visitor.db, visitor.learner.id, visitor.now)
