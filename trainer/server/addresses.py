"""The addresses at which a server can be reached, and those of its proxy."""

import ipaddress
import socket
from contextlib import suppress

import ifaddr

from trainer.text.addresses import is_loopback
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

# The hosts that stand for every address, each with its way back to this computer.
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "*": "127.0.0.1", "::": "::1"}
# Containers and virtual machines bring networks that no pupil is on.
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "vmnet", "vethernet", "virtualbox", "vmware", "hyper-v", "tun")


def _url(host: str, port: int) -> str:
    if ":" in host:
        return f"http://[{host}]:{port}"
    return f"http://{host}:{port}"


def own_address(host: str, port: int) -> str:
    """Return the server's address for a browser on this computer."""
    return _url(_LOOPBACK_OF.get(host, host), port)


def network_addresses(host: str, port: int) -> list[str]:
    """List the server's addresses for other devices, likeliest first. There are none if it listens on loopback."""
    if host not in _LOOPBACK_OF:
        if is_loopback(host):
            return []
        return [_url(host, port)]
    version = ipaddress.ip_address(_LOOPBACK_OF[host]).version
    return [_url(address, port) for address in _own_hosts(version)]


def private_hosts() -> list[str]:
    """List this computer's IPv4 addresses that the internet cannot reach directly, likeliest first."""
    return [host for host in _own_hosts(version=4) if not ipaddress.ip_address(host).is_global]


def _own_hosts(version: int) -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in map(_address_of, adapter.ips):
            if address.version == version and not address.is_loopback and not address.is_link_local:
                ranked.append((is_virtual, not address.is_private, str(address)))
    return [address for *_rank, address in sorted(ranked)]


def _address_of(listed: ifaddr.IP) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    if isinstance(listed.ip, str):
        return ipaddress.ip_address(listed.ip)
    return ipaddress.ip_address(listed.ip[0])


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
