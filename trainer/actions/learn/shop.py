"""Buying a look or a character, and choosing among those owned."""

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.learning.shop import GARDEN, GOODS, SHELVES
from trainer.store.accounts import learners
from trainer.store.learn import stars
from trainer.text.errors import InputError
from trainer.text.translation import n_


@acts_once
def take_good(visitor: Visitor, name: str) -> None:
    """Put it to use, paying for it only the first time."""
    db = visitor.db
    good = or_404(GOODS.get(name))
    if name not in stars.owned(db, visitor.learner_id):
        short = good.price - stars.balance(db, visitor.learner_id)
        if short > 0:
            raise InputError(n_("You need {n} more star.", "You need {n} more stars.", short))
        stars.add_purchase(db, visitor.learner_id, name, good.price, visitor.now)
    if good.shelf != GARDEN:
        learners.change(db, visitor.learner_id, **{good.shelf: name})


@acts_once
def use_plain_look(visitor: Visitor, shelf: str) -> None:
    """Stop using whatever is in use from one shelf."""
    if shelf not in SHELVES or shelf == GARDEN:
        raise NotFound
    learners.change(visitor.db, or_404(visitor.learner).id, **{shelf: None})
