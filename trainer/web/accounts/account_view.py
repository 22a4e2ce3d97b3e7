"""What a learner's own page shows, and the pages for logging in by a code."""

from dataclasses import dataclass
from typing import Literal

from trainer.access.visitor import Visitor
from trainer.queries.accounts.accounts import History, Merge, guests_left_here, history_of, merges_into
from trainer.school.codes import grouped
from trainer.school.people import Learner
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class OwnerView:
    """The learner who is logged in."""

    is_guest: bool
    introduction: Phrase
    # A pupil's code is on their card, and is never shown here.
    code: str
    after_logging_out: Phrase
    merges: list[Merge]


@dataclass(frozen=True)
class MeView:
    """The page that says whose work this is. There is no owner until the first answer."""

    owner: OwnerView | None
    guests: list[Learner]
    zone: str


def me_view(visitor: Visitor) -> MeView:
    """Build the page that says whose work this is."""
    owner = None
    if visitor.learner:
        owner = _owner_view(visitor, visitor.learner)
    return MeView(owner=owner, guests=guests_left_here(visitor), zone=visitor.zone)


def _owner_view(visitor: Visitor, learner: Learner) -> OwnerView:
    merges = merges_into(visitor, learner)
    if learner.class_id:
        return OwnerView(
            is_guest=False,
            introduction=_(
                "Answers on this computer go to {name}, of class {school_class}.",
                name=learner.name,
                school_class=learner.class_name,
            ),
            code="",
            after_logging_out=_("After you log out, the card's code opens this work again."),
            merges=merges,
        )
    return OwnerView(
        is_guest=True,
        introduction=_(
            "This is your code. Write it down: it brings your progress to any other device, and back to this one."
        ),
        code=grouped(learner.code),
        after_logging_out=_("After you log out, only the code above opens this work again."),
        merges=merges,
    )


@dataclass(frozen=True)
class JoinView:
    """The page that asks for a code."""

    is_teacher: bool
    # What the page's script does with a code that came in a card's link.
    code_from_link: Literal["fill", "send"]
    guests: list[Learner]


def join_view(visitor: Visitor) -> JoinView:
    """Build the page that asks for a code. A teacher who opens a card's link is asked before she is logged out."""
    guests = guests_left_here(visitor)
    if visitor.teacher_id:
        return JoinView(is_teacher=True, code_from_link="fill", guests=guests)
    return JoinView(is_teacher=False, code_from_link="send", guests=guests)


@dataclass(frozen=True)
class BringView:
    """The page that asks whether a guest's work belongs to the learner who is logging in."""

    question: Phrase
    history: History
    code: str
    reassurance: Phrase


def bring_view(visitor: Visitor, guest: Learner, learner: Learner, code: str) -> BringView:
    """Build the offer to bring a guest's work along. Its form sends the code again."""
    question = _(
        "Someone has been solving puzzles on this computer as {guest}. "
        "If that was you, bring the progress along to {name}.",
        guest=guest.shown_name,
        name=learner.shown_name,
    )
    reassurance = _(
        "If you bring it, you can undo that in your profile. If you leave it, it waits in this browser for its owner."
    )
    return BringView(question=question, history=history_of(visitor, guest), code=code, reassurance=reassurance)
