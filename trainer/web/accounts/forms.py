"""Logging in and signing up. These are read from a request's body alone, as an address would be logged."""

from trainer.text.translation import _
from trainer.web.helpers.fields import Form, Text, Tick


class LoginForm(Form):
    """A teacher's user name and password."""

    username = Text(_("User name"), default="")
    password = Text(_("Password"), default="")
    # Signed: the address that was asked for before the login, and any form that was sent to it.
    resume = Text(default="")


class SignUpForm(LoginForm):
    """A new account or a new password, with the one-time link that allows it."""

    link = Text(_("Paste your one-time link"), default="")
    # Only say whether the link still works.
    link_only = Tick()
