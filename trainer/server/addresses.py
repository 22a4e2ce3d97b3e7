"""The addresses at which a server can be reached, and those of its proxy."""

import ipaddress
import socket
from contextlib import suppress

import ifaddr

from trainer.text.addresses import is_loopback
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

_EVERYWHERE = ("0.0.0.0", "::", "*")
# Containers and virtual machines bring networks that no pupil is on.
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "vmnet", "vethernet", "virtualbox", "vmware", "hyper-v", "tun")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_address(host: str, port: int) -> str:
    """For a browser on this computer."""
    return _url({"0.0.0.0": "127.0.0.1", "*": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_addresses(host: str, port: int) -> list[str]:
    """For other devices, the likeliest first. Empty if the server listens only on this computer."""
    if host not in _EVERYWHERE:
        return [] if is_loopback(host) else [_url(host, port)]
    found = []
    for adapter in ifaddr.get_adapters():
        for one in adapter.ips:
            address = ipaddress.ip_address(one.ip if isinstance(one.ip, str) else one.ip[0])
            if address.version == (6 if host == "::" else 4) and not (address.is_loopback or address.is_link_local):
                found.append((adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address)))
    return [_url(address, port) for *_rank, address in sorted(found)]


def proxy_addresses(typed: str) -> list[str]:
    """What `--proxy` stands for: an address, a network, `*`, or every address of a host name."""
    host = typed.strip().strip("[]")
    if host == "*":
        return [host]
    with suppress(ValueError):
        return [str(ipaddress.ip_network(host, strict=False))]
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        message = _("--proxy: “{text}” is neither an address nor a known host name.", text=excerpt(typed))
        raise InputError(message) from None
    return sorted({str(address[0]) for *_rest, address in found})
