"""What the pages show on which a teacher logs in or signs up."""

from dataclasses import dataclass

from flask import request, session

from trainer.access.visitor import Visitor
from trainer.actions.accounts.teachers import MIN_PASSWORD
from trainer.text.translation import Phrase, _, n_

# The fields whose text a teacher would know her form by.
_SHOWN_FIELDS = ("name", "title", "names", "text")


@dataclass(frozen=True)
class LoginView:
    """Why a teacher is being asked to log in."""

    login_has_ended: bool
    form_was_not_saved: bool


def login_view(visitor: Visitor, form_was_not_saved: bool = False) -> LoginView:
    """Build the login page. The cookie remembers that a teacher was here, even after her login has ended."""
    login_has_ended = bool(session.get("teacher")) and not visitor.teacher_id
    return LoginView(login_has_ended, form_was_not_saved)


@dataclass(frozen=True)
class SignUpView:
    """The page that a one-time link opens."""

    title: Phrase
    button: Phrase
    asks_for_username: bool
    url: str
    shortest_password: int
    password_note: Phrase


def sign_up_view(reset: bool) -> SignUpView:
    """Build the page for signing up, or with `reset` for choosing a new password."""
    if reset:
        title = _("Choose a new password")
        button = _("Save")
    else:
        title = _("Sign up as a teacher")
        button = _("Sign up")
    return SignUpView(
        title=title,
        button=button,
        asks_for_username=not reset,
        url=request.script_root + request.path,
        shortest_password=MIN_PASSWORD,
        password_note=n_("At least {n} character.", "At least {n} characters.", MIN_PASSWORD),
    )


@dataclass(frozen=True)
class HeldField:
    """One field of a form that was sent after the login had ended."""

    name: str
    value: str
    is_shown: bool


@dataclass(frozen=True)
class ResumeView:
    """The page that offers to send a form again, now that its teacher is logged in."""

    url: str
    fields: list[HeldField]


def resume_view(url: str, fields: list[tuple[str, str]]) -> ResumeView:
    """Build the page that holds an unsaved form, and shows the text that was typed into it."""
    held = []
    for name, value in fields:
        is_shown = name in _SHOWN_FIELDS and bool(value)
        held.append(HeldField(name, value, is_shown))
    return ResumeView(url, held)
