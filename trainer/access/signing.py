"""Signed values that a page carries and hands back. Anyone can read one, so none holds an answer."""

import hashlib
import hmac
from functools import lru_cache
from typing import Any

from itsdangerous import BadData, URLSafeSerializer


class Signer:
    def __init__(self, secret_key: str) -> None:
        self.secret_key = secret_key

    def sign(self, purpose: str, value: Any) -> str:
        return _serializer(self.secret_key, purpose).dumps(value)

    def read(self, purpose: str, signed: str) -> Any:
        """The value, or None if this site did not sign it for this purpose."""
        try:
            return _serializer(self.secret_key, purpose).loads(signed)
        except BadData:
            return None

    def keyed_hash(self, *parts: object) -> str:
        """A short name for some values, which only this site can work out."""
        return hmac.digest(self.secret_key.encode(), repr(parts).encode(), "sha256").hex()[:20]


@lru_cache(maxsize=32)
def _serializer(secret_key: str, purpose: str) -> URLSafeSerializer:
    return URLSafeSerializer(secret_key, salt=purpose, signer_kwargs={"digest_method": hashlib.sha256})
