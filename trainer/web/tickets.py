"""Signed values that a page carries and hands back. Anyone can read one, so none holds an answer."""

import hashlib
import hmac
from functools import lru_cache
from typing import Any

from flask import abort, current_app
from itsdangerous import BadData, URLSafeSerializer


@lru_cache(maxsize=32)
def _serializer(secret: str, purpose: str) -> URLSafeSerializer:
    return URLSafeSerializer(secret, salt=purpose, signer_kwargs={"digest_method": hashlib.sha256})


def sign(purpose: str, value: Any) -> str:
    return _serializer(str(current_app.secret_key), purpose).dumps(value)


def read(purpose: str, ticket: str) -> Any:
    """The value, or None if this site did not sign it for this purpose."""
    try:
        return _serializer(str(current_app.secret_key), purpose).loads(ticket)
    except BadData:
        return None


def read_or_404(purpose: str, ticket: str) -> Any:
    return read(purpose, ticket) or abort(404)


def seal(*parts: object) -> str:
    """A short name for some values, which only this site can work out."""
    return hmac.new(str(current_app.secret_key).encode(), repr(parts).encode(), "sha256").hexdigest()[:20]
