"""A registered learning platform, and the addresses that may be called."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _


@dataclass(frozen=True)
class Platform:
    """One deployment. Several may share an issuer and a client id, and they share no people or courses."""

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
        """A launch names the addresses of its services. Only those on a registered site are called."""
        registered = (self.issuer, self.auth_url, self.token_url, self.keys_url, *self.service_urls.split())
        if site_of_url(check_address(url)) not in map(site_of_url, registered):
            raise InputError(
                _(
                    "The platform gave an address that is not registered: {address}. If it is the platform's own, "
                    "the administrator can add it with --service-url.",
                    address=excerpt(urlsplit(url).netloc, 100),
                )
            )


def site_of_url(url: str) -> tuple[str, str, int] | None:
    """Scheme, host and port. None for what is not a plain web address."""
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    is_plain = url.isascii() and url.isprintable() and not set(url) & set(" \\") and "@" not in parts.netloc
    return (parts.scheme, parts.hostname, port) if is_plain and parts.hostname else None


def is_on_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def check_address(url: str) -> str:
    site = site_of_url(url)
    if site is None or not (site[0] == "https" or (site[0] == "http" and is_on_this_computer(url))):
        raise InputError(
            _("“{address}” must be an https:// address, or an http:// one on this computer.", address=excerpt(url, 100))
        )
    return url
