"""A registered learning platform, and the addresses that may be called."""

import ipaddress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _


@dataclass(frozen=True)
class Platform:
    """One deployment on a platform. Several may share an issuer and a client id, but no people or courses."""

    issuer: str
    client_id: str
    deployment: str
    auth_url: str
    token_url: str
    keys_url: str
    # Further sites of the platform's own, parted by spaces.
    service_urls: str = ""
    id: int = 0

    def check_is_own(self, url: str) -> None:
        """Refuse an address that is not on a registered site. A launch can name any address for its services."""
        registered = (self.issuer, self.auth_url, self.token_url, self.keys_url, *self.service_urls.split())
        check_address(url)
        if _origin_of(url) not in map(_origin_of, registered):
            raise InputError(
                _(
                    "The platform gave an address that is not registered: {address}. If it is the platform's own, "
                    "the administrator can add it with --service-url.",
                    address=excerpt(urlsplit(url).netloc, 100),
                )
            )


class _Origin(NamedTuple):
    scheme: str
    host: str
    port: int


def _origin_of(url: str) -> _Origin | None:
    """The scheme, host and port of an address. None for what is not a plain web address."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if not url.isascii() or not url.isprintable() or " " in url or "\\" in url:
        return None
    if "@" in parts.netloc or not parts.hostname:
        return None
    usual_port = 80
    if parts.scheme == "https":
        usual_port = 443
    return _Origin(parts.scheme, parts.hostname, port or usual_port)


def is_on_this_computer(url: str) -> bool:
    """Whether an address's host is `localhost` or a loopback address."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def check_address(url: str) -> str:
    """Return an address if it is HTTPS, or HTTP on this computer. Any other is refused."""
    origin = _origin_of(url)
    if origin and origin.scheme == "https":
        return url
    if origin and origin.scheme == "http" and is_on_this_computer(url):
        return url
    raise InputError(
        _("“{address}” must be an https:// address, or an http:// one on this computer.", address=excerpt(url, 100))
    )
