"""Teachers' accounts as an administrator sees them, and the acts that are logged."""

from enum import StrEnum
from typing import NamedTuple


class Account(NamedTuple):
    id: int
    username: str
    is_admin: bool
    is_closed: bool


class Switch(StrEnum):
    """What an administrator can turn on and off. The values are stored."""

    DEMONSTRATIONS = "demonstrations"
    CLASSROOM = "classroom"


class Act(StrEnum):
    INVITED = "invited"
    RESET_LINK = "reset-link"
    CLOSED = "closed"
    NAMED_ADMIN = "named-admin"
    REMOVED_ADMIN = "removed-admin"
    DOWNLOADED_BACKUP = "downloaded-backup"
    ERASED_GUESTS = "erased-guests"
    TURNED_ON = "turned-on"
    TURNED_OFF = "turned-off"


class LoggedAct(NamedTuple):
    at: float
    # A user name. It is empty for what was done by a command.
    done_by: str
    act: Act
    subject: str
