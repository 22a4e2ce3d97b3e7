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
# Guests who were set aside, children who are remembered, and the class whose device this is.
_KEPT_BY_THE_DEVICE = ("guests", "remembered", "class_device")
_CODE_LIMITS = (guess_limits.CODES_A_BROWSER, guess_limits.CODES_AN_ADDRESS, guess_limits.CODES_IN_ALL)


def ensure_learner(visitor: Visitor) -> int:
    """Return the learner's id. A new guest is stored here, in the transaction of their first piece of work."""
    visitor.follow_merges()
    if visitor.learner:
        return visitor.learner.id
    db = visitor.db
    # A racing request from the same browser may have got here first.
    login = logins.find(db, visitor.token, visitor.now)
    if login.learner is None:
        guess_limits.count_new_guest(visitor)
        learner_id = learners.add(db, visitor.now)
        since = visitor.now
        if login.teacher_id:
            # Solving a puzzle does not make a teacher's login last longer.
            since = login.since
        logins.save(db, visitor.token, learner_id, login.teacher_id, since)
        for slug in visitor.cookie.get("skipped", ()):
            lessons.mark(db, learner_id, slug, 0)
    visitor.read_login()
    return visitor.learner_id


def switch_login(
    visitor: Visitor, learner_id: int | None = None, teacher_id: int | None = None, device_id: int | None = None
) -> None:
    """Log this browser in as someone else, or as nobody. It gets a new token, so earlier pages and cookies are void."""
    token = new_token()
    with visitor.db.writing():
        logins.delete(visitor.db, visitor.token)
        if learner_id or teacher_id:
            logins.save(visitor.db, token, learner_id, teacher_id, visitor.now, device_id)
    _replace_cookie(visitor, token)
    if teacher_id:
        # It grants nothing. With the database unreadable, it is the only way to tell whom to give advice to.
        visitor.cookie["teacher"] = True


def _replace_cookie(visitor: Visitor, token: str, **values: object) -> None:
    """Start the cookie afresh, keeping only what belongs to the device."""
    for name in _KEPT_BY_THE_DEVICE:
        if name in visitor.cookie:
            values[name] = visitor.cookie[name]
    visitor.cookie.clear()
    visitor.cookie.update(browser=token, **values)


def log_out(visitor: Visitor, guest_too: bool) -> None:
    """End this browser's login.

    When a teacher logs out, a guest stays unless `guest_too`, since this browser is their only way back to their work.
    """
    staying_id = None
    if visitor.teacher_id and visitor.learner and not guest_too:
        staying_id = visitor.learner.id
    try:
        switch_login(visitor, staying_id)
    except StorageError:
        # Even with a full disk, the next person at a shared computer must not find this login.
        if staying_id:
            _replace_cookie(visitor, visitor.token, teacher_left=True)
        else:
            _replace_cookie(visitor, new_token())


def owner_of_code(visitor: Visitor, typed: str) -> Learner:
    """The learner whose code was typed. A wrong code is refused, and counted against the guess limits."""
    codes = readings(typed)
    if not codes:
        raise InputError(_("A code has nine letters and digits, like ACD-EFH-347. Look at it once more."))
    owner = guess_limits.look_up_code(visitor, _CODE_LIMITS, codes, lambda code: learners.by_code(visitor.db, code))
    if owner is None:
        raise InputError(_("Nobody has this code. Check each letter, or ask your teacher for a new card."))
    return owner


def keep_in_browser(visitor: Visitor, guest: Learner) -> None:
    """Set a guest's login aside in this browser, since one who has never used their code may not know it."""
    token = new_token()
    logins.save(visitor.db, token, guest.id, None, visitor.now)
    tokens = [*visitor.cookie.get("guests", ()), token]
    visitor.cookie["guests"] = tokens[-_MOST_GUESTS_KEPT:]


def return_to_guest(visitor: Visitor, guest_id: int | None) -> None:
    """Log in as a guest who was set aside in this browser. A present guest is set aside in turn."""
    guests = {guest.id: guest for guest in guests_left_here(visitor)}
    guest = or_404(guests.get(or_404(guest_id)))
    with visitor.db.writing():
        _stop_keeping(visitor, guest)
        if visitor.learner and visitor.learner.knows_no_code:
            keep_in_browser(visitor, visitor.learner)
        switch_login(visitor, guest.id)


def _stop_keeping(visitor: Visitor, guest: Learner) -> None:
    other_tokens = []
    for token in visitor.cookie["guests"]:
        if logins.find(visitor.db, token, visitor.now).learner == guest:
            logins.delete(visitor.db, token)
        else:
            other_tokens.append(token)
    visitor.cookie["guests"] = other_tokens


@acts_once
def save_nickname(visitor: Visitor, name: str) -> None:
    """Rename the guest who is logged in. A pupil's name is their teacher's to change."""
    if visitor.learner and not visitor.learner.class_id:
        learners.change(visitor.db, visitor.learner.id, name=name)
