"""The one mechanism that makes a form act once, however often it is sent."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from trainer.access.visitor import Visitor
from trainer.learning.verdicts import answer_in_words
from trainer.puzzles.kind import Answer
from trainer.store import receipts
from trainer.store.receipts import Receipt
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class StaleForm(InputError):
    """The form was for a step that has passed, and nothing was done."""

    def __init__(self, typed: Answer) -> None:
        notice = _("That page was out of date, so nothing was counted. This is where you are now.")
        if str(typed):
            notice = _("{notice} You had typed: {text}", notice=notice, text=excerpt(answer_in_words(typed), 200))
        super().__init__(notice)


def earlier_receipt(visitor: Visitor) -> Receipt | None:
    """What this very form led to, if it has been sent before."""
    if not visitor.form_key:
        return None
    receipt = receipts.find(visitor.db, visitor.form_key)
    if receipt:
        # The first sending may have stored a guest, after this request had looked.
        visitor.read_login()
    return receipt


def acts_once(action: Callable[Concatenate[Visitor, Arguments], T]) -> Callable[Concatenate[Visitor, Arguments], T]:
    """Run an action in one transaction with its receipt. A repeat gets the first result, which must suit JSON."""

    @wraps(action)
    def run(visitor: Visitor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> T:
        with visitor.db.writing():
            if receipt := earlier_receipt(visitor):
                return cast(T, receipt.result)
            result = action(visitor, *args, **kwargs)
            if visitor.form_key:
                receipts.add(visitor.db, visitor.form_key, result)
            return result

    return run
