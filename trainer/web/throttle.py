"""Slowing down guesses. Only wrong ones count, so a class behind one address all get in."""

import ipaddress
import math
import time
from collections.abc import Sequence

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from trainer.text.errors import InputError
from trainer.text.translation import n_

# docs/safety.md has the arithmetic behind these.
CODES_A_BROWSER = RateLimitItemPerMinute(10, 5, "code-browser")
CODES_AN_ADDRESS = RateLimitItemPerMinute(200, 10, "code-address")
CODES_IN_ALL = RateLimitItemPerMinute(1000, 10, "code")
PASSWORDS_A_BROWSER = RateLimitItemPerMinute(5, 5, "password-browser")
PASSWORDS_AN_ACCOUNT = RateLimitItemPerMinute(30, 60, "password-account")
PASSWORDS_AN_ADDRESS = RateLimitItemPerMinute(60, 60, "password-address")

Allowances = Sequence[tuple[RateLimitItem, str]]


class TooManyGuesses(InputError):
    pass


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def admit(self, allowances: Allowances) -> None:
        for limit, who in allowances:
            if not self._limiter.test(limit, who):
                wait = self._limiter.get_window_stats(limit, who).reset_time - time.time()
                raise TooManyGuesses(
                    n_(
                        "Too many wrong tries. Wait {n} minute and try again.",
                        "Too many wrong tries. Wait {n} minutes and try again.",
                        max(1, math.ceil(wait / 60)),
                    )
                )

    def count_wrong(self, allowances: Allowances) -> None:
        for limit, who in allowances:
            self._limiter.hit(limit, who)


def network_of(address: str | None) -> str:
    """One IPv6 customer has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.ip_address(address or "")
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return str(parsed)
