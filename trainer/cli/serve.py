"""The command that serves the site. The server is imported late, to keep other commands quick."""

import sys
import time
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
@click.option("--url", help="The address that pupils use, if it is not this computer's own.")
@click.option("--proxy", metavar="ADDRESS", help="Believe the X-Forwarded headers of a reverse proxy at this address.")
@click.option("--workers", type=click.IntRange(1, 64), help="Processes that serve. Default: one a core, at most four.")
@board_option
@data_option
def serve(
    host: str,
    port: int,
    no_cdn: bool,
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
    from trainer.server.settings import Settings
    from trainer.store.folder import DataFolder
    from trainer.store.locks import left_to_owner, sole_use

    told_to_stop = running.note_stop_signals()
    url = read_site_address(url) if url else None
    proxies = proxy_addresses(proxy) if proxy else []
    with running.listen(host, port) as listener, left_to_owner(data), sole_use(data):
        port = listener.getsockname()[1]
        own, network = own_address(host, port), network_addresses(host, port)
        settings = Settings(data.resolve(), board.digits, not no_cdn, url, next(iter(network), None))
        with closing(DataFolder(data)) as folder:
            click.echo(f"Last Digit is at {own}{urlsplit(url or '').path}\nIts data is in {data}. Stop it with Ctrl-C.")
            _print_school_address(
                [one for one in ([url] if url else network) if not is_loopback(urlsplit(one).hostname or "")]
            )
            _prepare_links(folder, url or settings.network_url or own, url or own)
            with chores(folder):
                running.run(settings, listener, workers or running.default_workers(), proxies, told_to_stop)


def _prepare_links(folder: "DataFolder", for_others: str, for_this_computer: str) -> None:
    from trainer.actions.accounts.teachers import add_invite_link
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


def _print_school_address(addresses: list[str]) -> None:
    import segno

    if addresses:
        click.echo(f"\nOn the school network: {'  or  '.join(addresses)}")
        segno.make_qr(addresses[0]).terminal(compact=True)
        sys.stdout.flush()


COMMANDS = (serve,)
