"""The sockets on which the server listens: its own, and the classroom's while that switch is on."""

import errno
import socket
from contextlib import suppress

from trainer.school.administration import Switch
from trainer.server import addresses
from trainer.store import settings
from trainer.store.faults import StorageError
from trainer.store.folder import DataFolder
from trainer.text.errors import InputError
from trainer.text.translation import _


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket, or say why that cannot be done."""
    if host == "*":
        host = "0.0.0.0"
    try:
        family, *_rest, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use. Stop the other program, or choose another with --port.", port=port)
        else:
            cause = getattr(error, "strerror", None) or "not a host name"
            message = _("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)
        raise InputError(message) from None
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Listeners:
    """The server's own socket stays open throughout. The classroom has one for each of the computer's addresses."""

    def __init__(self, own: socket.socket, folder: DataFolder, has_classroom_switch: bool) -> None:
        self._own = own
        self._folder = folder
        self._has_switch = has_classroom_switch
        self._port: int = own.getsockname()[1]
        self._classroom: dict[str, socket.socket] = {}

    @property
    def sockets(self) -> list[socket.socket]:
        """Every socket that is open now."""
        return [self._own, *self._classroom.values()]

    @property
    def classroom_urls(self) -> list[str]:
        """The addresses at which the switch lets other devices in."""
        return [addresses.own_address(host, self._port) for host in self._classroom]

    def follow_switch(self) -> bool:
        """Open and close sockets to suit the switch and the computer's addresses. Returns whether any changed."""
        before = self._classroom
        # With the database out of reach, things stay as they are.
        with suppress(StorageError):
            self._classroom = self._open(self._wanted_hosts())
            settings.save_classroom_addresses(self._folder.db, self.classroom_urls)
        for host in before.keys() - self._classroom.keys():
            before[host].close()
        return before.keys() != self._classroom.keys()

    def _wanted_hosts(self) -> list[str]:
        if self._has_switch and settings.is_on(self._folder.db, Switch.CLASSROOM):
            return addresses.private_hosts()
        return []

    def _open(self, hosts: list[str]) -> dict[str, socket.socket]:
        opened = {}
        for host in hosts:
            # The administrator's page lists only the addresses that work.
            with suppress(InputError):
                opened[host] = self._classroom.get(host) or listen(host, self._port)
        return opened
