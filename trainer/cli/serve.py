"""The command that serves the site. Flask is imported late, to keep other commands quick."""

import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from trainer.cli.options import board_option, data_option
from trainer.engine.board import Board


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the school network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--no-cdn", is_flag=True, help="Use only the bundled htmx.")
@click.option("--url", help="The address that pupils use, if it is not this computer's own.")
@click.option("--proxy", metavar="ADDRESS", help="Believe the X-Forwarded headers of a reverse proxy at this address.")
@board_option
@data_option
def serve(host: str, port: int, no_cdn: bool, url: str | None, proxy: str | None, board: Board, data: Path) -> None:
    """Serve the site until Ctrl-C.

    Example: trainer serve --host 0.0.0.0
    """
    from trainer.server import running, tuning
    from trainer.server.addresses import network_addresses, own_address
    from trainer.store import teachers
    from trainer.store.connection import StorageError
    from trainer.store.folder import sole_use
    from trainer.web import create_app
    from trainer.web.site import site_of

    running.stop_on_sigterm()
    with suppress(KeyboardInterrupt), running.listen(host, port) as listener, sole_use(data):
        port = listener.getsockname()[1]
        own, network = own_address(host, port), network_addresses(host, port)
        app = create_app(data, board=board, cdn=not no_cdn, url=url)
        with closing(site_of(app)) as site, running.daily_backups(site.folder.database):
            site.network_url = next(iter(network), None)
            site.warm_up()
            server = running.make_server(app, listener, proxy)
            click.echo(f"Last Digit is at {own}\nIts data is in {data}. Stop it with Ctrl-C.")
            _print_school_address([site.url] if site.url else network)
            # With a full disk the site still has to come up, and tell pupils so.
            with suppress(StorageError):
                site.folder.address = site.url or site.network_url or own
                # Not into a log, where anyone might later read the link.
                if sys.stdout.isatty() and not teachers.usernames(site.folder.db):
                    link = teachers.invitation_link(site.folder.db, site.url or own, time.time())
                    click.echo(f"\nA teacher? Sign up with this one-time link:\n{link}")
            tuning.run(server)


def _print_school_address(addresses: list[str]) -> None:
    import segno

    if addresses:
        click.echo(f"\nOn the school network: {'  or  '.join(addresses)}")
        segno.make_qr(addresses[0]).terminal(compact=True)
        sys.stdout.flush()


COMMANDS = (serve,)
