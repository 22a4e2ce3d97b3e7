"""Registering learning platforms. The store is imported late, to keep other commands quick."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.cli.data import open_database
from trainer.cli.options import data_option, json_option, url_option
from trainer.cli.printing import print_result
from trainer.lti.keys import public_jwk, public_pem
from trainer.lti.platform import Platform, check_address, is_on_this_computer

if TYPE_CHECKING:
    from trainer.store.connection import Db


@click.group()
def lti() -> None:
    """Register learning platforms, such as Moodle, Canvas or Open edX (LTI 1.3).

    Example: trainer lti list
    """


def _not_empty(_context: click.Context, _option: click.Parameter, value: str) -> str:
    if not value.strip():
        raise click.BadParameter("it cannot be empty.")
    return value.strip()


@dataclass(frozen=True)
class _ToPaste:
    """What a platform needs to know about this site. The fields are JSON keys."""

    login_url: str
    launch_url: str
    keys_url: str
    # The same key in two forms. Both are None until the first platform is registered.
    public_key: str | None
    public_jwk: dict[str, Any] | None


def _to_paste(db: "Db", url: str | None) -> _ToPaste:
    from trainer.store import settings
    from trainer.store.lti import platforms

    site = url or settings.last_address(db)
    public_key = None
    jwk = None
    if private_key := platforms.private_key(db):
        public_key = public_pem(private_key)
        jwk = public_jwk(private_key)
    return _ToPaste(
        login_url=f"{site}/lti/login",
        launch_url=f"{site}/lti/launch",
        keys_url=f"{site}/lti/keys",
        public_key=public_key,
        public_jwk=jwk,
    )


def _url_lines(to_paste: _ToPaste) -> list[str]:
    return [
        f"  Login (OIDC initiation) URL:            {to_paste.login_url}",
        f"  Launch, redirect and deep linking URL:  {to_paste.launch_url}",
        f"  Public keyset URL:                      {to_paste.keys_url}",
    ]


def _instructions(to_paste: _ToPaste) -> list[str]:
    """The lines that say what to do on the side of a platform that is registered here."""
    assert to_paste.public_key
    lines = [
        "Paste these on the platform's side:",
        *_url_lines(to_paste),
        "Turn on deep linking, names and roles, and grades, and let it share names. It needs no e-mail addresses.",
    ]
    if is_on_this_computer(to_paste.login_url) or not to_paste.login_url.startswith("https:"):
        lines.append("Most platforms need an https:// address that they can reach. Give --url here and to serve.")
    lines.append("If the platform cannot reach the keyset URL, give it this key:")
    lines.append(to_paste.public_key.strip())
    lines.append("Canvas takes that key only as a JWK:")
    lines.append(json.dumps(to_paste.public_jwk))
    return lines


@lti.command()
@click.option("--issuer", required=True, callback=_not_empty, help="The platform's id, often its address.")
@click.option("--client-id", required=True, callback=_not_empty, help="The id that the platform gave this site.")
@click.option("--deployment", required=True, callback=_not_empty, help="The deployment id. Add each one on its own.")
@click.option("--auth-url", required=True, callback=_not_empty, help="Its authentication request address.")
@click.option("--token-url", required=True, callback=_not_empty, help="Its access token address.")
@click.option("--keys-url", required=True, callback=_not_empty, help="Its public keyset address.")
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
        platform_id = platforms.save(db, platform)
        to_paste = _to_paste(db, url)
    lines = [f"Registered as platform {platform_id} in {data}.", *_instructions(to_paste)]
    print_result({"id": platform_id, **asdict(to_paste)}, "\n".join(lines), as_json)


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
        registered = platforms.registered(db)
        to_paste = _to_paste(db, url)
    if registered:
        lines = [_summary(platform) for platform in registered]
        lines += _instructions(to_paste)
    else:
        lines = ["None is registered. Give the platform these, and it will show what trainer lti add needs:"]
        lines += _url_lines(to_paste)
    for_programs = {"platforms": [asdict(platform) for platform in registered], **asdict(to_paste)}
    print_result(for_programs, "\n".join(lines), as_json)


def _summary(platform: Platform) -> str:
    return f"{platform.id}. {platform.issuer}, client id {platform.client_id}, deployment {platform.deployment}"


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

    with open_database(data) as db:
        fitting = _platforms_with({"id": number, **wanted}, platforms.registered(db))
        if len(fitting) != 1:
            raise click.UsageError("That does not name one registered platform. Give its number from: trainer lti list")
        platform = fitting[0]
        platforms.remove(db, platform.id)
    for_people = f"Removed {platform.issuer}. Its classes and their work stay, and adding it again reconnects them."
    print_result({"removed": platform.id}, for_people, as_json)


def _platforms_with(fields: dict[str, object], registered: list[Platform]) -> list[Platform]:
    """The platforms that have every value that was given. There are none if none was."""
    given = {name: value for name, value in fields.items() if value is not None}
    if not given:
        return []
    return [platform for platform in registered if given.items() <= asdict(platform).items()]


COMMANDS = (lti,)
