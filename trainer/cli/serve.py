"""The command that serves the site. The server is imported late, to keep other commands quick."""

import os
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from trainer.cli.options import board_option, data_option
from trainer.engine.board import Board
from trainer.text.addresses import is_loopback, read_site_address

if TYPE_CHECKING:
    from trainer.store.folder import DataFolder


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the school network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--no-cdn", is_flag=True, help="Use only the bundled htmx.")
@click.option("--no-open", is_flag=True, help="Do not open the site in a browser.")
@click.option("--url", help="The address that pupils use, if it is not this computer's own.")
@click.option("--proxy", metavar="ADDRESS", help="Believe the X-Forwarded headers of a reverse proxy at this address.")
@click.option("--workers", type=click.IntRange(1, 64), help="Processes that serve. Default: one a core, at most four.")
@board_option
@data_option
def serve(
    host: str,
    port: int,
    no_cdn: bool,
    no_open: bool,
    url: str | None,
    proxy: str | None,
    workers: int | None,
    board: Board,
    data: Path,
) -> None:
    """Serve the site until Ctrl-C.

    Example: trainer serve --host 0.0.0.0
    """
    from trainer.server import running
    from trainer.server.addresses import network_addresses, own_address, proxy_addresses
    from trainer.server.chores import chores
    from trainer.server.listeners import Listeners, listen
    from trainer.server.settings import Settings
    from trainer.store.folder import DataFolder
    from trainer.store.locks import left_to_owner, sole_use

    told_to_stop = running.note_stop_signals()
    site_url = None
    if url:
        site_url = read_site_address(url)
    proxies = []
    if proxy:
        proxies = proxy_addresses(proxy)
    with listen(host, port) as listener, left_to_owner(data), sole_use(data):
        port = listener.getsockname()[1]
        own_url = own_address(host, port)
        network_urls = network_addresses(host, port)
        settings = Settings(
            data=data.resolve(),
            board_digits=board.digits,
            cdn=not no_cdn,
            url=site_url,
            network_url=next(iter(network_urls), None),
            has_classroom_switch=is_loopback(host) and not site_url and not proxies,
        )
        with closing(DataFolder(data)) as folder:
            path = urlsplit(site_url or "").path
            click.echo(f"Last Digit is at {own_url}{path}\nIts data is in {data}. Stop it with Ctrl-C.")
            listeners = Listeners(listener, folder, settings.has_classroom_switch)
            listeners.follow_switch()
            _print_school_address(site_url, network_urls or listeners.classroom_urls)
            first_link = _prepare_links(
                folder,
                for_others=site_url or settings.network_url or own_url,
                for_this_computer=site_url or own_url,
            )
            if not no_open and _is_at_a_desktop():
                # The port is open already, so the browser's request waits until a worker takes it.
                threading.Thread(target=webbrowser.open, args=[first_link or own_url + path], daemon=True).start()
            with chores(folder):
                running.run(settings, listeners, workers or running.default_workers(), proxies, told_to_stop)


def _is_at_a_desktop() -> bool:
    """Whether a person started this in a terminal, on a computer with a screen of its own."""
    if not sys.stdout.isatty() or "SSH_CONNECTION" in os.environ:
        return False
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _prepare_links(folder: "DataFolder", for_others: str, for_this_computer: str) -> str | None:
    """Store the address that other commands put in links. If there is no teacher yet, print and return her link."""
    from trainer.actions.accounts.invites import add_invite_link
    from trainer.store import settings
    from trainer.store.accounts import teachers
    from trainer.store.faults import StorageError

    # With a full disk the site still has to come up, and tell pupils so.
    with suppress(StorageError):
        settings.save_address(folder.db, for_others)
        # Not into a log, where anyone might later read the link.
        if sys.stdout.isatty() and not teachers.usernames(folder.db):
            link = add_invite_link(folder.db, for_this_computer, time.time())
            click.echo(f"\nA teacher? Sign up with this one-time link:\n{link}")
            return link
    return None


def _print_school_address(site_url: str | None, network_urls: list[str]) -> None:
    """Print where other devices find the site, with a QR code, if they can reach it."""
    import segno

    urls = network_urls
    if site_url:
        urls = [site_url]
    reachable = [url for url in urls if not is_loopback(urlsplit(url).hostname or "")]
    if not reachable:
        return
    click.echo(f"\nOn the school network: {'  or  '.join(reachable)}")
    segno.make_qr(reachable[0]).terminal(compact=True)
    sys.stdout.flush()


COMMANDS = (serve,)
