"""Requests to a platform: only to its own addresses, never redirected, and bounded in time and size."""

import json
import re
import ssl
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
_HTML_TAG = re.compile(r"<[^<>]*>")
_ERROR_NUMBER = re.compile(r"\[Errno -?\d+\] ")
_EMAIL = re.compile(r"[^\s\"']+@[^\s\"']+")


class Refused(InputError):
    """The platform answered, and said no to this one request."""

    def __init__(self, status: int, reason: str, body: bytes) -> None:
        text = _words_for_teacher(body)
        # Moodle gives its reason in the status line, with “[]” for a body.
        if not any(letter.isalpha() for letter in text):
            text = _words_for_teacher(reason.encode()) or "—"
        super().__init__(_("The platform answered {status}: {text}", status=status, text=text))
        self.status = status


def _words_for_teacher(body: bytes) -> str:
    """The start of a reply as plain text. It will be stored, so e-mail addresses are taken out."""
    text = body[:1000].decode(errors="replace")
    words = _HTML_TAG.sub(" ", text).split()
    text = _EMAIL.sub("…", " ".join(words))
    return excerpt(text, 200)


@dataclass(frozen=True)
class Reply:
    """A platform's answer: its JSON, or None if it was not JSON, and the address of any next page."""

    content: Any
    next_url: str | None


def not_understood() -> InputError:
    """The error for an answer that does not have the shape that the standard gives it."""
    return InputError(_("The platform's answer could not be understood."))


@cache
def _client(use_proxy: bool) -> "httpx.Client":
    import httpx
    import truststore

    # The system's own store, since a school may have its own authority for certificates.
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Canvas refuses a request with no User-Agent. A packed reply could unpack to any size.
    headers = {"User-Agent": "LastDigit", "Accept-Encoding": "identity"}
    return httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=use_proxy, headers=headers, verify=trusted)


def call(platform: Platform, method: str, url: str, **request: Any) -> Reply:
    """Make one request to a platform. Any failure is an `InputError`, and an error status is `Refused`."""
    import httpx

    platform.check_is_own(url)
    deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
    use_proxy = not is_on_this_computer(url)
    try:
        with _client(use_proxy).stream(method, url, **request) as response:
            body = _read_body(response, deadline)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = _ERROR_NUMBER.sub("", str(error)) or type(error).__name__
        raise InputError(_("The platform did not answer: {cause}", cause=excerpt(cause, 100))) from error
    if not response.is_success:
        raise Refused(response.status_code, response.reason_phrase, body)
    return Reply(_json_or_none(body), _next_page_url(response))


def _read_body(response: "httpx.Response", deadline: float) -> bytes:
    body = b""
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > _MOST_BYTES or time.monotonic() > deadline:
            raise InputError(_("The platform's answer was too long or too slow."))
    return body


def _json_or_none(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _next_page_url(response: "httpx.Response") -> str | None:
    next_url = response.links.get("next", {}).get("url")
    if not next_url:
        return None
    return str(response.url.join(next_url))
