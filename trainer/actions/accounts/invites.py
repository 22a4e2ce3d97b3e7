"""One-time links, by which a teacher signs up or chooses a new password."""

import base64
import hmac
import secrets

from trainer.access.visitor import Visitor, new_token
from trainer.actions.accounts.teachers import MAX_USERNAME, enter_as_teacher, hash_new_password, shortened_username
from trainer.actions.once import acts_once, earlier_receipt
from trainer.store.accounts import admins, logins, teachers
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import tidy_name

LINK_DAYS = teachers.INVITE_DAYS


def add_invite_link(db: Db, address: str, now: float, teacher_id: int | None = None) -> str:
    """Make a link to sign up, or with a `teacher_id` to choose that teacher a new password."""
    token = new_token()
    teachers.add_invite(db, token, now, teacher_id)
    if teacher_id:
        return _link(address, "reset", token)
    return _link(address, "signup", token)


def _link(address: str, page: str, token: str) -> str:
    # A browser never sends what follows the #, so no server or proxy can log it.
    return f"{address.rstrip('/')}/teach/{page}#{token}"


def _token_in(link: str) -> str:
    return link.rpartition("#")[2].strip()


def invite_colleague(visitor: Visitor, address: str) -> str:
    """Make a link by which another teacher can sign up."""
    # A repeat has to show the same link, and no receipt may hold it. So it is worked out from the browser's token.
    seed = _add_invite(visitor)
    return _link(address, "signup", _invite_token(visitor, seed))


@acts_once
def _add_invite(visitor: Visitor) -> str:
    seed = secrets.token_hex(16)
    teachers.add_invite(visitor.db, _invite_token(visitor, seed), visitor.now, teacher_id=None)
    return seed


def _invite_token(visitor: Visitor, seed: str) -> str:
    digest = hmac.digest(visitor.token.encode(), seed.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


def check_invite(visitor: Visitor, link: str) -> int | None:
    """Refuse a link that no longer works. Returns the id of the teacher whose password it resets, if any."""
    invite = teachers.open_invite(visitor.db, _token_in(link), visitor.now)
    if invite is None:
        raise InputError(_("This link has been used, or is too old. Ask for a new one."))
    return invite.teacher_id


def whose_password(visitor: Visitor, link: str) -> str | None:
    """Return the user name whose password a link sets, or None for a link to sign up. A used link is refused."""
    teacher_id = check_invite(visitor, link)
    if teacher_id is None:
        return None
    return teachers.username_of(visitor.db, teacher_id)


def accept_invite(visitor: Visitor, link: str, username: str, password: str) -> str:
    """Sign up or set a new password, and log in. Returns the value of the browser's `known` cookie."""
    if receipt := earlier_receipt(visitor):
        return enter_as_teacher(visitor, receipt.result)
    # Before the password is hashed, so that a stranger cannot keep the server busy.
    check_invite(visitor, link)
    hashed_password = hash_new_password(password)
    username = tidy_name(shortened_username(username))
    teacher_id = _use_invite(visitor, link, username, hashed_password)
    return enter_as_teacher(visitor, teacher_id)


@acts_once
def _use_invite(visitor: Visitor, link: str, username: str, hashed_password: str) -> int:
    db = visitor.db
    teacher_id = check_invite(visitor, link)
    teachers.delete_invite(db, _token_in(link))
    if teacher_id:
        teachers.change_password(db, teacher_id, hashed_password)
        logins.end_all_of_teacher(db, teacher_id)
        return teacher_id
    if not 0 < len(username) <= MAX_USERNAME:
        raise InputError(_("Type a name of at most {limit} characters.", limit=MAX_USERNAME))
    if teachers.id_of(db, username):
        raise InputError(_("Another teacher has this user name. Choose a different one."))
    is_first = not teachers.usernames(db)
    teacher_id = teachers.add(db, username, hashed_password, visitor.now)
    admins.set_admin(db, teacher_id, is_first)
    return teacher_id
