"""Becoming a guest, logging in by code, and logging out."""

from trainer.access import guess_limits
from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor, new_token
from trainer.actions.once import acts_once
from trainer.queries.accounts.accounts import guests_left_here
from trainer.school.codes import readings
from trainer.school.people import Learner
from trainer.store.accounts import learners, logins
from trainer.store.faults import StorageError
from trainer.store.learn import lessons
from trainer.text.errors import InputError
from trainer.text.translation import _

# A cookie has little room.
_MOST_GUESTS_KEPT = 10


def ensure_learner(visitor: Visitor) -> int:
    """The learner's id. A guest is stored here, in the transaction of their first piece of work."""
    if visitor.learner:
        return visitor.learner.id
    db = visitor.db
    # A racing request from the same browser may have got here first.
    login = logins.find(db, visitor.token, visitor.now)
    if login.learner is None:
        learner_id = learners.add(db, visitor.now)
        logins.save(db, visitor.token, learner_id, login.teacher_id, login.since if login.teacher_id else visitor.now)
        for slug in visitor.cookie.get("skipped", ()):
            lessons.mark(db, learner_id, slug, 0)
    visitor.read_login()
    return visitor.learner_id


def switch_login(visitor: Visitor, learner_id: int | None = None, teacher_id: int | None = None) -> None:
    """The browser gets a new token, so pages and cookies from before are void."""
    token = new_token()
    with visitor.db.writing():
        logins.delete(visitor.db, visitor.token)
        if learner_id or teacher_id:
            logins.save(visitor.db, token, learner_id, teacher_id, visitor.now)
    _replace_cookie(visitor, token)
    if teacher_id:
        # It grants nothing. With the database unreadable, it is the only way to tell whom to give advice to.
        visitor.cookie["teacher"] = True


def _replace_cookie(visitor: Visitor, token: str, **values: object) -> None:
    if "guests" in visitor.cookie:
        values["guests"] = visitor.cookie["guests"]
    visitor.cookie.clear()
    visitor.cookie.update(browser=token, **values)


def log_out(visitor: Visitor, guest_too: bool) -> None:
    """A guest's only way back to their work is this browser, so by default they outlast a teacher's visit."""
    guest = visitor.learner if visitor.teacher_id and not guest_too else None
    try:
        switch_login(visitor, guest.id if guest else None)
    except StorageError:
        # Even with a full disk, the next person at a shared computer must not find this login.
        if guest:
            _replace_cookie(visitor, visitor.token, teacher_left=True)
        else:
            _replace_cookie(visitor, new_token())


def owner_of_code(visitor: Visitor, typed: str) -> Learner:
    """A wrong code is counted against the guess limits."""
    codes = readings(typed)
    if not codes:
        raise InputError(_("A code has nine letters and digits, like ACD-EFH-347. Look at it once more."))
    limits = guess_limits.CODES_A_BROWSER, guess_limits.CODES_AN_ADDRESS, guess_limits.CODES_IN_ALL
    if learner := guess_limits.look_up_code(visitor, limits, codes, lambda code: learners.by_code(visitor.db, code)):
        return learner
    raise InputError(_("Nobody has this code. Check each letter, or ask your teacher for a new card."))


def keep_in_browser(visitor: Visitor, guest: Learner) -> None:
    """A guest who has never used their code may not know it, so their way back stays in this browser."""
    token = new_token()
    logins.save(visitor.db, token, guest.id, None, visitor.now)
    visitor.cookie["guests"] = [*visitor.cookie.get("guests", ()), token][-_MOST_GUESTS_KEPT:]


def return_to_guest(visitor: Visitor, guest_id: int | None) -> None:
    guest = or_404(next((one for one in guests_left_here(visitor) if one.id == guest_id), None))
    with visitor.db.writing():
        tokens = visitor.cookie["guests"]
        own = [token for token in tokens if logins.find(visitor.db, token, visitor.now).learner == guest]
        for token in own:
            logins.delete(visitor.db, token)
        visitor.cookie["guests"] = [token for token in tokens if token not in own]
        if visitor.learner and visitor.learner.knows_no_code:
            keep_in_browser(visitor, visitor.learner)
        switch_login(visitor, guest.id)


@acts_once
def save_nickname(visitor: Visitor, name: str) -> None:
    # A pupil's name is their teacher's to change.
    if visitor.learner and not visitor.learner.class_id:
        learners.change(visitor.db, visitor.learner.id, name=name)
