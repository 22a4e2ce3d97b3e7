"""Slowing down guesses. Only wrong ones count, so a class behind one address all get in."""

import ipaddress
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from trainer.access.visitor import Visitor
from trainer.store.accounts import guesses
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_


class Limit(NamedTuple):
    name: str
    amount: int
    minutes: int


# docs/safety.md has the arithmetic behind these.
CODES_A_BROWSER = Limit("code-browser", 10, 5)
CODES_AN_ADDRESS = Limit("code-address", 200, 10)
CODES_IN_ALL = Limit("code", 1000, 10)
INVITATIONS_A_BROWSER = Limit("invitation-browser", 10, 5)
INVITATIONS_AN_ADDRESS = Limit("invitation-address", 100, 10)
INVITATIONS_IN_ALL = Limit("invitation", 300, 10)
PASSWORDS_A_BROWSER = Limit("password-browser", 5, 5)
PASSWORDS_AN_ACCOUNT = Limit("password-account", 30, 60)
PASSWORDS_AN_ADDRESS = Limit("password-address", 60, 60)
# Enough for a whole school behind one address.
NEW_GUESTS_AN_ADDRESS = Limit("guest-address", 2000, 60)
# Enough for a room of teachers behind one address.
DEMONSTRATIONS_AN_ADDRESS = Limit("demonstration-address", 60, 60)


T = TypeVar("T")


class TooManyGuesses(InputError):
    pass


class Guess:
    """One guess, against some limits, each with whom it counts for."""

    def __init__(self, visitor: Visitor, allowances: Sequence[tuple[Limit, str]], weight: int = 1) -> None:
        self._folder, self._now, self._weight = visitor.folder.path, visitor.now, weight
        self._counters = [(limit, visitor.signer.keyed_hash(limit.name, who)) for limit, who in allowances]

    def count(self) -> None:
        """Before the guess is checked, so that many sent at once cannot all slip under a limit."""
        with guesses.opened(self._folder, self._now) as db:
            for limit, who in self._counters:
                expiries = guesses.expiry_times(db, who)
                if len(expiries) >= limit.amount:
                    minutes = math.ceil((expiries[-limit.amount] - self._now) / 60)
                    raise TooManyGuesses(_wait(max(1, minutes)))
            for limit, who in self._counters * self._weight:
                guesses.add(db, who, self._now + 60 * limit.minutes)

    def was_right(self) -> None:
        with guesses.opened(self._folder, self._now) as db:
            for limit, who in self._counters * self._weight:
                guesses.remove(db, who, self._now + 60 * limit.minutes)


def look_up_code(
    visitor: Visitor, limits: tuple[Limit, Limit, Limit], codes: Sequence[str], find: Callable[[str], T | None]
) -> T | None:
    """What one of a typed code's readings opens. A miss counts for the browser, for its address and for everyone."""
    guess = Guess(
        visitor, list(zip(limits, (visitor.token, network_of(visitor.address), "all"), strict=True)), len(codes)
    )
    guess.count()
    for code in codes:
        if opened := find(code):
            guess.was_right()
            return opened
    return None


def count_new_guest(visitor: Visitor) -> None:
    """Count a new guest against her address, and refuse her if too many have come from it."""
    refusal = _("Too many new players have come from this network. Try again in an hour.")
    _count_against_address(visitor, NEW_GUESTS_AN_ADDRESS, refusal)


def count_demonstration(visitor: Visitor) -> None:
    """Count a new demonstration class against its address, and refuse it if too many have come from there."""
    refusal = _("Too many demonstration classes have been opened from this network. Try again in an hour.")
    _count_against_address(visitor, DEMONSTRATIONS_AN_ADDRESS, refusal)


def _count_against_address(visitor: Visitor, limit: Limit, refusal: Phrase) -> None:
    try:
        Guess(visitor, [(limit, network_of(visitor.address))]).count()
    except TooManyGuesses:
        raise TooManyGuesses(refusal) from None


def _wait(minutes: int) -> Phrase:
    return n_(
        "Too many wrong tries. Wait {n} minute and try again.",
        "Too many wrong tries. Wait {n} minutes and try again.",
        minutes,
    )


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return str(parsed)
