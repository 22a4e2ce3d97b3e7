"""Logging in and signing up. These are read from a request's body alone, as an address would be logged."""

from trainer.text.translation import _
from trainer.web.helpers.fields import Form, Text, Tick


class LoginForm(Form):
    username = Text(_("User name"), default="")
    password = Text(_("Password"), default="")
    resume = Text(default="")


class SignUpForm(LoginForm):
    link = Text(_("Paste your one-time link"), default="")
    # Only say whether the link still works.
    link_only = Tick()
