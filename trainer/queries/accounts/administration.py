"""What an administrator sees of the school."""

import shutil
from dataclasses import dataclass
from datetime import date

from trainer.access.ownership import NotFound, or_404, teacher_id
from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import damage_warning
from trainer.school.administration import Account, LoggedAct, Switch
from trainer.store import settings
from trainer.store.accounts import admins
from trainer.store.backup_history import latest_daily
from trainer.store.folder import DataFolder
from trainer.text.translation import Phrase

_YEAR = 365 * 86400


@dataclass(frozen=True, kw_only=True)
class SchoolState:
    accounts: list[Account]
    acts: list[LoggedAct]
    database_bytes: int
    free_bytes: int
    backed_up: date | None
    damage: Phrase | None
    long_gone_guests: int
    switches_on: set[Switch]


def is_admin(visitor: Visitor) -> bool:
    """Whether an administrator is logged in."""
    account = admins.open_account(visitor.db, visitor.teacher_id)
    return account is not None and bool(account.is_admin)


def admin_account(visitor: Visitor) -> Account:
    """Return the account of the administrator who is logged in. To anyone else, her pages do not exist."""
    account = or_404(admins.open_account(visitor.db, teacher_id(visitor)))
    if not account.is_admin:
        raise NotFound
    return account


def long_gone_guests(visitor: Visitor) -> list[int]:
    """List the ids of the guests who have not been seen for a year."""
    return admins.guests_unseen_since(visitor.db, visitor.now - _YEAR)


def classroom_addresses(folder: DataFolder) -> list[str]:
    """List the addresses at which the administrator's switch lets other devices in."""
    return settings.classroom_addresses(folder.db)


def school_state(visitor: Visitor) -> SchoolState:
    """Read what the administrator's page shows."""
    admin_account(visitor)
    folder = visitor.folder
    return SchoolState(
        accounts=admins.accounts(visitor.db),
        acts=admins.latest_acts(visitor.db),
        database_bytes=folder.database.stat().st_size,
        free_bytes=shutil.disk_usage(folder.path).free,
        backed_up=latest_daily(folder.path),
        damage=damage_warning(folder),
        long_gone_guests=len(long_gone_guests(visitor)),
        switches_on={switch for switch in Switch if settings.is_on(visitor.db, switch)},
    )
