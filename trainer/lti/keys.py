"""The site's own signing key, and checking a platform's signature."""

import time
from collections import defaultdict, deque
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from trainer.lti.calls import call, not_understood
from trainer.lti.platform import Platform
from trainer.text.errors import InputError
from trainer.text.translation import _

if TYPE_CHECKING:
    from joserfc.jwk import RSAKey

_ALGORITHMS = ["RS256", "RS384", "RS512"]
_KEEP_SECONDS = 3600
# A forged launch makes the site fetch the keys again, so that is limited.
_FETCHES_A_MINUTE = 20

_platform_keys: dict[Platform, tuple[float, list["RSAKey"]]] = {}
_fetched_at: dict[Platform, deque[float]] = defaultdict(lambda: deque(maxlen=_FETCHES_A_MINUTE))


def new_private_key() -> str:
    from joserfc.jwk import RSAKey

    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@lru_cache(maxsize=4)
def _own(private_key: str) -> "RSAKey":
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(private_key)


def public_jwk(private_key: str) -> dict[str, Any]:
    key = _own(private_key)
    return {**key.as_dict(private=False), "kid": key.thumbprint(), "alg": "RS256", "use": "sig"}


def public_pem(private_key: str) -> str:
    return _own(private_key).as_pem(private=False).decode()


def signed(private_key: str, claims: dict[str, Any]) -> str:
    from joserfc import jwt

    key = _own(private_key)
    return jwt.encode({"alg": "RS256", "kid": key.thumbprint()}, claims, key)


def verified_claims(platform: Platform, token: str) -> dict[str, Any]:
    """Platforms change their keys, some hourly, so a signature that fails is tried again with fresh ones."""
    now, fetches = time.monotonic(), _fetched_at[platform]
    kept_at, keys = _platform_keys.get(platform, (now, []))
    claims = _signed_by(token, keys) if now - kept_at < _KEEP_SECONDS else None
    if claims is None and (len(fetches) < _FETCHES_A_MINUTE or now - fetches[0] > 60):
        fetches.append(now)
        keys = _fetch_keys(platform)
        _platform_keys[platform] = now, keys
        claims = _signed_by(token, keys)
    if claims is None:
        raise InputError(_("This launch was not signed by the platform."))
    return claims


def _fetch_keys(platform: Platform) -> list["RSAKey"]:
    from joserfc.errors import JoseError
    from joserfc.jwk import RSAKey

    listed = call(platform, "GET", platform.keys_url).content
    try:
        return [
            RSAKey.import_key({name: key[name] for name in ("kty", "n", "e")}) for key in listed["keys"] if "n" in key
        ]
    except (JoseError, ValueError, TypeError, KeyError) as error:
        raise not_understood() from error


def _signed_by(token: str, keys: list["RSAKey"]) -> dict[str, Any] | None:
    from joserfc import jws, jwt
    from joserfc.errors import JoseError

    # Platforms may add headers of their own.
    registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    for key in keys:
        try:
            claims = jwt.decode(token, key, registry=registry).claims
        except (JoseError, ValueError, TypeError):
            continue
        return claims if isinstance(claims, dict) else None
    return None
