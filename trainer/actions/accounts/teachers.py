"""Teachers' passwords, and logging in with one."""

import secrets
import threading
import unicodedata
from collections.abc import Sequence

from werkzeug.security import check_password_hash, generate_password_hash

from trainer.access import guess_limits
from trainer.access.guess_limits import Guess, Limit
from trainer.access.ownership import account_in_use, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import switch_login
from trainer.store.accounts import logins, teachers
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _

MIN_PASSWORD = 10
MAX_PASSWORD = 200
MAX_USERNAME = 100
HASH_METHOD = "scrypt"
# Each hash takes 32 MB, so a process works out one at a time.
_HASHING = threading.Lock()


def shortened_username(typed: str) -> str:
    """Cut a typed user name to a length that is quick to tidy, and still far more than is allowed."""
    return typed[: 10 * MAX_USERNAME]


def hash_new_password(password: str) -> str:
    """Hash a password for storing. One that is too short or too long is refused."""
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(_("A password needs from {low} to {high} characters.", low=MIN_PASSWORD, high=MAX_PASSWORD))
    with _HASHING:
        return generate_password_hash(unicodedata.normalize("NFC", password), HASH_METHOD)


def log_in_teacher(visitor: Visitor, username: str, password: str, known_cookies: Sequence[str]) -> str:
    """Check a teacher's password, and log in. Returns the value of the browser's `known` cookie."""
    account_id = check_password(visitor, username, password, known_cookies)
    return enter_as_teacher(visitor, account_id)


def enter_as_teacher(visitor: Visitor, account_id: int) -> str:
    """Log in a teacher who has proved who she is.

    Returns the value of the `known` cookie, which shows later that she has logged in from this browser.
    """
    account = account_in_use(visitor.db, account_id)
    # A guest's work would be lost without its login; a pupil has a card.
    guest_id = None
    if visitor.learner and not visitor.learner.class_id:
        guest_id = visitor.learner.id
    switch_login(visitor, guest_id, account_id)
    browser = secrets.token_hex(8)
    return visitor.signer.sign("known", [_username_hash(visitor, account.username), browser])


def link_account(visitor: Visitor, username: str, password: str) -> None:
    """Merge the present account, which a platform's launch made, into the account that has this password."""
    db = visitor.db
    own_id = teacher_id(visitor)
    heir_id = check_password(visitor, username, password, known_cookies=())
    with db.writing():
        if teachers.has_password(db, own_id):
            raise InputError(_("This account has a password of its own, so it cannot be linked to another."))
        hand_over_classes(db, own_id, heir_id)
        logins.end_all_of_teacher(db, own_id)
        teachers.hand_everything_to(db, own_id, heir_id)
        enter_as_teacher(visitor, heir_id)
    visitor.read_login()


def hand_over_classes(db: Db, own_id: int, heir_id: int) -> None:
    """Put one teacher in another's place in every class that she has or shares."""
    for school_class in classes.of_teacher(db, own_id):
        teacher_ids = classes.teacher_ids(db, school_class.id)
        for place, listed_id in enumerate(teacher_ids):
            if listed_id == own_id:
                teacher_ids[place] = heir_id
        classes.set_teachers(db, school_class.id, teacher_ids)


class WrongPassword(InputError):
    """A user name and a password do not belong together."""


def check_password(visitor: Visitor, username: str, password: str, known_cookies: Sequence[str]) -> int:
    """Return the teacher's id. A wrong name or password is refused, and counted against the guess limits."""
    username = shortened_username(username)
    guess = Guess(visitor, _allowances(visitor, username, known_cookies))
    guess.count()
    account_id = teachers.id_of(visitor.db, username)
    is_right = _is_password_of(visitor.db, account_id, password)
    if account_id is None or not is_right:
        raise WrongPassword(_("The user name or the password is wrong."))
    guess.was_right()
    return account_id


def _is_password_of(db: Db, account_id: int | None, password: str) -> bool:
    password = unicodedata.normalize("NFC", password[: MAX_PASSWORD + 1])
    with _HASHING:
        if account_id is None:
            # The same work either way, so that timing does not tell which names exist.
            generate_password_hash(password)
            return False
        return check_password_hash(teachers.password_hash(db, account_id), password)


def _username_hash(visitor: Visitor, username: str) -> str:
    return visitor.signer.keyed_hash(teachers.tidy_username(username))


def _allowances(visitor: Visitor, username: str, known_cookies: Sequence[str]) -> list[tuple[Limit, str]]:
    """The limits that a guess at this account's password counts against, each with whose allowance it uses."""
    account = _username_hash(visitor, username)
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
