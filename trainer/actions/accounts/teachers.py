"""Teachers' accounts: one-time links, passwords and logging in."""

import base64
import hmac
import secrets
import threading
import unicodedata
from collections.abc import Sequence

from werkzeug.security import check_password_hash, generate_password_hash

from trainer.access import guess_limits
from trainer.access.guess_limits import Guess, Limit
from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor, new_token
from trainer.actions.accounts.logins import switch_login
from trainer.actions.once import acts_once, earlier_receipt
from trainer.store.accounts import logins, teachers
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import tidy_name

MIN_PASSWORD = 10
MAX_PASSWORD = 200
MAX_USERNAME = 100
LINK_DAYS = teachers.INVITE_DAYS
# Each hash takes 32 MB, so a process works out one at a time.
_HASHING = threading.Lock()


def add_invite_link(db: Db, address: str, now: float, teacher_id: int | None = None) -> str:
    """To sign up, or with a `teacher_id` to choose that teacher a new password."""
    token = new_token()
    teachers.add_invite(db, token, now, teacher_id)
    return _link(address, "reset" if teacher_id else "signup", token)


def _link(address: str, page: str, token: str) -> str:
    # A browser never sends what follows the #, so no server or proxy can log it.
    return f"{address.rstrip('/')}/teach/{page}#{token}"


def invite_colleague(visitor: Visitor, address: str) -> str:
    # A repeat has to show the same link, and no receipt may hold it. So it is worked out from the browser's token.
    seed = _add_invite(visitor)
    return _link(address, "signup", _invite_token(visitor, seed))


@acts_once
def _add_invite(visitor: Visitor) -> str:
    seed = secrets.token_hex(16)
    teachers.add_invite(visitor.db, _invite_token(visitor, seed), visitor.now, None)
    return seed


def _invite_token(visitor: Visitor, seed: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(visitor.token.encode(), seed.encode(), "sha256")[:24]).decode()


def accept_invite(visitor: Visitor, link: str, username: str, password: str) -> str:
    """Sign up or set a new password, and log in. Returns the value of the browser's `known` cookie."""
    if receipt := earlier_receipt(visitor):
        return enter_as_teacher(visitor, receipt.result)
    # Before the password is hashed, so that a stranger cannot keep the server busy.
    check_invite(visitor, link)
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(_("A password needs from {low} to {high} characters.", low=MIN_PASSWORD, high=MAX_PASSWORD))
    with _HASHING:
        hashed = generate_password_hash(unicodedata.normalize("NFC", password))
    return enter_as_teacher(visitor, _use_invite(visitor, link, tidy_name(username[: 10 * MAX_USERNAME]), hashed))


def _token_in(link: str) -> str:
    return link.rpartition("#")[2].strip()


def check_invite(visitor: Visitor, link: str) -> int | None:
    """The teacher whose password it resets, if any."""
    invite = teachers.open_invite(visitor.db, _token_in(link), visitor.now)
    if invite is None:
        raise InputError(_("This link has been used, or is too old. Ask for a new one."))
    teacher: int | None = invite["teacher_id"]
    return teacher


@acts_once
def _use_invite(visitor: Visitor, link: str, username: str, hashed_password: str) -> int:
    db, teacher = visitor.db, check_invite(visitor, link)
    teachers.delete_invite(db, _token_in(link))
    if teacher:
        teachers.change_password(db, teacher, hashed_password)
        logins.end_all_of_teacher(db, teacher)
        return teacher
    if not 0 < len(username) <= MAX_USERNAME:
        raise InputError(_("Type a name of at most {limit} characters.", limit=MAX_USERNAME))
    if teachers.id_of(db, username):
        raise InputError(_("Another teacher has this user name. Choose a different one."))
    return teachers.add(db, username, hashed_password, visitor.now)


def log_in_teacher(visitor: Visitor, username: str, password: str, known_cookies: Sequence[str]) -> str:
    """Returns the value of the browser's `known` cookie."""
    return enter_as_teacher(visitor, _check_password(visitor, username, password, known_cookies))


def link_account(visitor: Visitor, username: str, password: str) -> None:
    """An account that a platform's launch made becomes one with the account that has this password."""
    db, own = visitor.db, teacher_id(visitor)
    heir = _check_password(visitor, username, password, ())
    with db.writing():
        if teachers.password_hash(db, own) != teachers.NO_PASSWORD:
            raise InputError(_("This account has a password of its own, so it cannot be linked to another."))
        for school_class in classes.of_teacher(db, own):
            classes.set_teachers(
                db, school_class.id, [heir if one == own else one for one in classes.teacher_ids(db, school_class.id)]
            )
        logins.end_all_of_teacher(db, own)
        teachers.hand_everything_to(db, own, heir)
        enter_as_teacher(visitor, heir)
    visitor.read_login()


def _check_password(visitor: Visitor, username: str, password: str, known_cookies: Sequence[str]) -> int:
    username = username[: 10 * MAX_USERNAME]
    guess = Guess(visitor, _allowances(visitor, username, known_cookies))
    guess.count()
    teacher = teachers.id_of(visitor.db, username)
    password = unicodedata.normalize("NFC", password[: MAX_PASSWORD + 1])
    with _HASHING:
        if teacher is None:
            # The same work either way, so that timing does not tell which names exist.
            generate_password_hash(password)
        elif not check_password_hash(teachers.password_hash(visitor.db, teacher), password):
            teacher = None
    if teacher is None:
        raise InputError(_("The user name or the password is wrong."))
    guess.was_right()
    return teacher


def _account(visitor: Visitor, username: str) -> str:
    return visitor.signer.keyed_hash(teachers.tidy_username(username))


def _allowances(visitor: Visitor, username: str, known_cookies: Sequence[str]) -> list[tuple[Limit, str]]:
    account = _account(visitor, username)
    for cookie in known_cookies:
        known_to, browser = visitor.signer.read("known", cookie) or ("", "")
        # Where a teacher has logged in before, pupils' guesses at their password cannot lock them out.
        if known_to == account:
            return [(guess_limits.PASSWORDS_A_BROWSER, browser)]
    return [
        (guess_limits.PASSWORDS_A_BROWSER, visitor.token),
        (guess_limits.PASSWORDS_AN_ACCOUNT, account),
        (guess_limits.PASSWORDS_AN_ADDRESS, guess_limits.network_of(visitor.address)),
    ]


def enter_as_teacher(visitor: Visitor, teacher: int) -> str:
    # A guest's work would be lost without its login; a pupil has a card.
    guest = visitor.learner if visitor.learner and not visitor.learner.class_id else None
    switch_login(visitor, guest.id if guest else None, teacher)
    account = _account(visitor, teachers.username_of(visitor.db, teacher))
    return visitor.signer.sign("known", [account, secrets.token_hex(8)])
