"""Registering learning platforms. The store is imported late, to keep other commands quick."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.cli.cases import print_reply
from trainer.cli.data import open_database, url_option
from trainer.cli.options import data_option, json_option
from trainer.lti.keys import public_pem
from trainer.lti.platform import Platform, check_address, is_on_this_computer

if TYPE_CHECKING:
    from trainer.store.connection import Db


@click.group()
def lti() -> None:
    """Register learning platforms, such as Moodle, Canvas or Open edX (LTI 1.3).

    Example: trainer lti list
    """


def _filled(_context: click.Context, _option: click.Parameter, value: str) -> str:
    if not value.strip():
        raise click.BadParameter("it cannot be empty.")
    return value.strip()


def _to_paste(db: "Db", url: str | None) -> dict[str, Any]:
    from trainer.store import settings
    from trainer.store.lti import platforms

    site, key = url or settings.last_address(db), platforms.private_key(db)
    urls = {f"{name}_url": f"{site}/lti/{name}" for name in ("login", "launch", "keys")}
    return urls | {"public_key": public_pem(key) if key else None}


def _paste_in_words(values: dict[str, Any]) -> str:
    lines = [
        "Paste these on the platform's side:",
        _urls(values),
        "Turn on deep linking, names and roles, and grades, and let it share names. It needs no e-mail addresses.",
    ]
    if is_on_this_computer(values["login_url"]) or not values["login_url"].startswith("https:"):
        lines.append("Most platforms need an https:// address that they can reach. Give --url here and to serve.")
    return "\n".join(
        [*lines, "If the platform cannot reach the keyset URL, give it this key:", values["public_key"].strip()]
    )


@lti.command()
@click.option("--issuer", required=True, callback=_filled, help="The platform's id, often its address.")
@click.option("--client-id", required=True, callback=_filled, help="The id that the platform gave this site.")
@click.option("--deployment", required=True, callback=_filled, help="The deployment id. Add each one on its own.")
@click.option("--auth-url", required=True, callback=_filled, help="Its authentication request address.")
@click.option("--token-url", required=True, callback=_filled, help="Its access token address.")
@click.option("--keys-url", required=True, callback=_filled, help="Its public keyset address.")
@click.option(
    "--service-url", multiple=True, help="Another site of its own, such as a school's Canvas. Can be repeated."
)
@url_option
@json_option
@data_option
def add(service_url: tuple[str, ...], url: str | None, as_json: bool, data: Path, **registration: Any) -> None:
    """Register a platform, or change its addresses, and print what to paste on its side.

    Example: trainer lti add --issuer https://moodle.example --client-id abc --deployment 1
    --auth-url https://moodle.example/mod/lti/auth.php --token-url https://moodle.example/mod/lti/token.php
    --keys-url https://moodle.example/mod/lti/certs.php
    """
    from trainer.store.lti import platforms

    platform = Platform(**registration, service_urls=" ".join(service_url))
    for address in (platform.auth_url, platform.token_url, platform.keys_url, *service_url):
        check_address(address)
    with open_database(data, may_be_new=True) as db:
        reply = {"id": platforms.save(db, platform), **_to_paste(db, url)}
    print_reply((reply, lambda: f"Registered as platform {reply['id']} in {data}.\n{_paste_in_words(reply)}"), as_json)


@lti.command("list")
@url_option
@json_option
@data_option
def list_platforms(url: str | None, as_json: bool, data: Path) -> None:
    """Print the registered platforms, and what to paste on a platform's side.

    Example: trainer lti list
    """
    from trainer.store.lti import platforms

    with open_database(data, may_be_new=True) as db:
        registered, to_paste = platforms.registered(db), _to_paste(db, url)
    lines = [f"{one.id}. {one.issuer}, client id {one.client_id}, deployment {one.deployment}" for one in registered]
    first_step = (
        f"None is registered. Give the platform these, and it will show what trainer lti add needs:\n{_urls(to_paste)}"
    )
    told = "\n".join([*lines, _paste_in_words(to_paste)]) if registered else first_step
    print_reply(({"platforms": [asdict(one) for one in registered], **to_paste}, lambda: told), as_json)


def _urls(values: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"  Login (OIDC initiation) URL:            {values['login_url']}",
            f"  Launch, redirect and deep linking URL:  {values['launch_url']}",
            f"  Public keyset URL:                      {values['keys_url']}",
        ]
    )


@lti.command()
@click.argument("number", type=int, required=False)
@click.option("--issuer", help="In place of NUMBER, with the next two if it has several.")
@click.option("--client-id")
@click.option("--deployment")
@json_option
@data_option
def remove(number: int | None, as_json: bool, data: Path, **wanted: str | None) -> None:
    """Stop a platform's launches and marks. Its classes and their work stay.

    Example: trainer lti remove 1
    """
    from trainer.store.lti import platforms

    given = {name: value for name, value in {"id": number, **wanted}.items() if value is not None}
    with open_database(data) as db:
        fitting = [one for one in platforms.registered(db) if given and given.items() <= asdict(one).items()]
        if len(fitting) != 1:
            raise click.UsageError("That does not name one registered platform. Give its number from: trainer lti list")
        platforms.remove(db, fitting[0].id)
    told = f"Removed {fitting[0].issuer}. Its classes and their work stay, and adding it again reconnects them."
    print_reply(({"removed": fitting[0].id}, lambda: told), as_json)


COMMANDS = (lti,)
