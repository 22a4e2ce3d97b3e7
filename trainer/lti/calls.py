"""Requests to a platform: only to its own addresses, never redirected, and bounded in time and size."""

import json
import re
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from trainer.lti.platform import Platform, is_on_this_computer
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 5
_MOST_BYTES = 2_000_000
_EMAIL = re.compile(r"[^\s\"']+@[^\s\"']+")


class Refused(InputError):
    """The platform answered, and said no to this one request."""

    def __init__(self, status: int, body: bytes) -> None:
        # Its words are kept for the teacher, and no e-mail address may be.
        said = _EMAIL.sub("…", " ".join(re.sub(r"<[^<>]*>", " ", body[:1000].decode(errors="replace")).split()))
        super().__init__(_("The platform answered {status}: {text}", status=status, text=excerpt(said, 200) or "—"))
        self.status = status


@dataclass(frozen=True)
class Reply:
    content: Any
    next_url: str | None


def not_understood() -> InputError:
    return InputError(_("The platform's answer could not be understood."))


@cache
def _client(use_proxy: bool) -> "httpx.Client":
    import httpx

    # Canvas refuses a request with no User-Agent. A packed reply could unpack to any size.
    headers = {"User-Agent": "LastDigit", "Accept-Encoding": "identity"}
    return httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=use_proxy, headers=headers)


def call(platform: Platform, method: str, url: str, **request: Any) -> Reply:
    import httpx

    platform.check_is_own(url)
    deadline, body = time.monotonic() + 2 * TIMEOUT_SECONDS, b""
    try:
        with _client(not is_on_this_computer(url)).stream(method, url, **request) as response:
            for chunk in response.iter_raw():
                body += chunk
                if len(body) > _MOST_BYTES or time.monotonic() > deadline:
                    raise InputError(_("The platform's answer was too long or too slow."))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = excerpt(re.sub(r"\[Errno -?\d+\] ", "", str(error)) or type(error).__name__, 100)
        raise InputError(_("The platform did not answer: {cause}", cause=cause)) from error
    if not response.is_success:
        raise Refused(response.status_code, body)
    try:
        content = json.loads(body)
    except (ValueError, RecursionError):
        content = None
    next_url = response.links.get("next", {}).get("url")
    return Reply(content, next_url and str(response.url.join(next_url)))
