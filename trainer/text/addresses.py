"""A site's address, as people type it."""

import ipaddress
import re

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

_ADDRESS = re.compile(r"(?i)(https?)(://[\w.:\[\]-]{1,200})((?:/[a-z0-9_~-][a-z0-9._~-]{0,99}){0,10})")


def read_site_address(typed: str) -> str:
    """Read a typed address into the form `https://school.example/maths`: a scheme, and no closing slash."""
    text = typed.strip()
    if "://" not in text:
        text = f"http://{text}"
    match = _ADDRESS.fullmatch(text.rstrip("/"))
    if match is None:
        message = _("“{text}” is not a site's address. Write it like https://maths.example.", text=excerpt(typed))
        raise InputError(message)
    scheme, host, path = match.groups()
    return scheme.lower() + host + path


def is_loopback(host: str) -> bool:
    """Whether a host name or address means "this computer", and so is of no use to another device."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
