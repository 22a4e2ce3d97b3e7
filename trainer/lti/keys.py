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

# By platform: when its keys were fetched, and the keys.
_platform_keys: dict[Platform, tuple[float, list["RSAKey"]]] = {}
_fetched_at: dict[Platform, deque[float]] = defaultdict(lambda: deque(maxlen=_FETCHES_A_MINUTE))


def new_private_key() -> str:
    """Make a signing key for the site, as PEM text."""
    from joserfc.jwk import RSAKey

    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@lru_cache(maxsize=4)
def _imported(private_key: str) -> "RSAKey":
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(private_key)


def public_jwk(private_key: str) -> dict[str, Any]:
    """The public half of the site's key, as an entry of the key set that platforms fetch."""
    key = _imported(private_key)
    return {**key.as_dict(private=False), "kid": key.thumbprint(), "alg": "RS256", "use": "sig"}


def public_pem(private_key: str) -> str:
    """The public half of the site's key, as text to paste into a platform."""
    return _imported(private_key).as_pem(private=False).decode()


def signed(private_key: str, claims: dict[str, Any]) -> str:
    """A token that holds these claims, signed with the site's key."""
    from joserfc import jwt

    key = _imported(private_key)
    return jwt.encode({"alg": "RS256", "kid": key.thumbprint()}, claims, key)


def verified_claims(platform: Platform, token: str) -> dict[str, Any]:
    """The claims in a token, if the platform has signed it.

    Platforms change their keys, some hourly, so a signature that fails is tried again with fresh ones.
    """
    now = time.monotonic()
    claims = None
    kept_at, keys = _platform_keys.get(platform, (now, []))
    if now - kept_at < _KEEP_SECONDS:
        claims = _signed_by(token, keys)
    if claims is None and _may_fetch_keys(platform, now):
        _fetched_at[platform].append(now)
        keys = _fetch_keys(platform)
        _platform_keys[platform] = (now, keys)
        claims = _signed_by(token, keys)
    if claims is None:
        raise InputError(_("This launch was not signed by the platform."))
    return claims


def _may_fetch_keys(platform: Platform, now: float) -> bool:
    fetches = _fetched_at[platform]
    return len(fetches) < _FETCHES_A_MINUTE or now - fetches[0] > 60


def _fetch_keys(platform: Platform) -> list["RSAKey"]:
    """The RSA keys that a platform publishes. Keys of other kinds are passed over."""
    from joserfc.errors import JoseError
    from joserfc.jwk import RSAKey

    key_set = call(platform, "GET", platform.keys_url).content
    try:
        rsa_keys = [key for key in key_set["keys"] if "n" in key]
        return [RSAKey.import_key({"kty": key["kty"], "n": key["n"], "e": key["e"]}) for key in rsa_keys]
    except (JoseError, ValueError, TypeError, KeyError) as error:
        raise not_understood() from error


def _signed_by(token: str, keys: list["RSAKey"]) -> dict[str, Any] | None:
    """The claims in a token, if one of these keys has signed it."""
    from joserfc import jws, jwt
    from joserfc.errors import JoseError

    # Platforms may add headers of their own.
    registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    for key in keys:
        try:
            claims = jwt.decode(token, key, registry=registry).claims
        except (JoseError, ValueError, TypeError):
            continue
        if isinstance(claims, dict):
            return claims
        break
    return None
