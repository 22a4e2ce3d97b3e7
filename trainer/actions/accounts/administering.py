"""What an administrator does. Each act is logged in its own transaction."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from trainer.access.ownership import account_in_use, or_404
from trainer.access.visitor import Visitor
from trainer.actions.accounts.erasing import delete_learner
from trainer.actions.accounts.invites import add_invite_link, invite_colleague
from trainer.actions.accounts.teachers import WrongPassword, check_password, hand_over_classes
from trainer.queries.accounts.administration import admin_account, long_gone_guests
from trainer.school.administration import Account, Act, LoggedAct, Switch
from trainer.store import backups, demonstrations, settings
from trainer.store.accounts import admins, learners, logins
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _

# Others wait while guests are erased, so one press takes only so many.
GUESTS_ERASED_AT_ONCE = 200


def invite_teacher(visitor: Visitor, address: str) -> str:
    """Make a link by which a teacher signs up."""
    admin_account(visitor)
    link = invite_colleague(visitor, address)
    _log(visitor, Act.INVITED)
    return link


def make_reset_link(visitor: Visitor, teacher_id: int | None, address: str) -> tuple[Account, str]:
    """Make a link by which a teacher chooses a new password. Returns her account too."""
    with visitor.db.writing():
        account = _account_to_change(visitor, teacher_id)
        _log(visitor, Act.RESET_LINK, account.username)
        return account, add_invite_link(visitor.db, address, visitor.now, account.id)


def close_account(visitor: Visitor, teacher_id: int | None, heir_id: int | None) -> None:
    """Close a teacher's account, log her out everywhere, and give her classes to another."""
    db = visitor.db
    with db.writing():
        account = _account_to_change(visitor, teacher_id)
        heir = admins.open_account(db, heir_id)
        if heir is None or heir.id == account.id:
            raise InputError(_("Choose another teacher to take over the classes."))
        _refuse_to_lose_the_last_admin(db, account)
        _log(visitor, Act.CLOSED, f"{account.username} → {heir.username}")
        hand_over_classes(db, account.id, heir.id)
        logins.end_all_of_teacher(db, account.id)
        admins.close(db, account.id, heir.id, visitor.now)


def set_admin(visitor: Visitor, teacher_id: int | None, is_admin: bool) -> None:
    """Make a teacher an administrator, or an ordinary teacher again."""
    with visitor.db.writing():
        account = _account_to_change(visitor, teacher_id)
        if account.is_admin == is_admin:
            return
        if is_admin:
            _log(visitor, Act.NAMED_ADMIN, account.username)
        else:
            _refuse_to_lose_the_last_admin(visitor.db, account)
            _log(visitor, Act.REMOVED_ADMIN, account.username)
        admins.set_admin(visitor.db, account.id, is_admin)


def name_admin_by_command(db: Db, teacher_id: int, now: float) -> None:
    """Make a teacher an administrator, for someone who has the data folder itself."""
    with db.writing():
        account = account_in_use(db, teacher_id)
        admins.set_admin(db, teacher_id, True)
        admins.log(db, LoggedAct(now, "", Act.NAMED_ADMIN, account.username))


def fresh_backup(visitor: Visitor, password: str, known_cookies: Sequence[str]) -> BinaryIO:
    """Check the administrator's password again, and return a new backup as an open file that leaves no trace."""
    try:
        check_password(visitor, admin_account(visitor).username, password, known_cookies)
    except WrongPassword:
        raise InputError(_("That is not your password.")) from None
    copy = tempfile.TemporaryFile(dir=visitor.folder.path)  # noqa: SIM115
    with tempfile.TemporaryDirectory(dir=visitor.folder.path) as folder:
        backup = Path(folder) / "backup.db"
        backups.back_up(visitor.folder.database, backup)
        with backup.open("rb") as source:
            shutil.copyfileobj(source, copy)
    copy.seek(0)
    _log(visitor, Act.DOWNLOADED_BACKUP)
    return copy


def erase_long_gone_guests(visitor: Visitor) -> int:
    """Erase guests who have not been seen for a year, and return how many."""
    admin_account(visitor)
    erased = 0
    for guest_id in long_gone_guests(visitor)[:GUESTS_ERASED_AT_ONCE]:
        with visitor.db.writing():
            if guest := learners.by_id(visitor.db, guest_id):
                delete_learner(visitor.db, guest, sure=True)
                erased += 1
    if erased:
        _log(visitor, Act.ERASED_GUESTS, str(erased))
    return erased


def turn_switch(visitor: Visitor, switch: Switch, on: bool) -> None:
    """Turn the demonstration class, or the classroom's way in, on or off."""
    with visitor.db.writing():
        admin_account(visitor)
        if settings.is_on(visitor.db, switch) == on:
            return
        settings.turn(visitor.db, switch, on)
        if on:
            _log(visitor, Act.TURNED_ON, switch)
        else:
            _log(visitor, Act.TURNED_OFF, switch)
    if switch is Switch.DEMONSTRATIONS:
        demonstrations.delete_all(visitor.folder.path)


def _account_to_change(visitor: Visitor, teacher_id: int | None) -> Account:
    admin_account(visitor)
    return or_404(admins.open_account(visitor.db, teacher_id))


def _refuse_to_lose_the_last_admin(db: Db, account: Account) -> None:
    if account.is_admin and admins.count(db) == 1:
        raise InputError(_("This is the last administrator. Name another one first."))


def _log(visitor: Visitor, act: Act, subject: str = "") -> None:
    admins.log(visitor.db, LoggedAct(visitor.now, admin_account(visitor).username, act, subject))
