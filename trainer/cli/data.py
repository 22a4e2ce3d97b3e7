"""Commands for whoever looks after a school's data. The store is imported late, to keep other commands quick."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from trainer.cli.options import data_option, json_option, read_file, url_option
from trainer.cli.printing import print_result
from trainer.paths import DATABASE
from trainer.roster.lists.reading import read_roster
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

if TYPE_CHECKING:
    from trainer.store.connection import Db


@click.command()
@click.argument("file")
@click.option("--class", "class_name", metavar="NAME", help="The class or sheet to read, if the file has several.")
@json_option
def roster(file: str, class_name: str | None, as_json: bool) -> None:
    """Print the names in a class list or export, as the import preview would. Stores nothing.

    Example: trainer roster 5b.xlsx
    """
    names = read_roster(read_file(file), class_name)
    print_result({"names": names}, "\n".join(names), as_json)


@contextmanager
def open_database(data: Path, may_be_new: bool = False) -> Iterator["Db"]:
    """Open the database in a data folder, which must be there already unless it `may_be_new`."""
    from trainer.store.faults import storage_errors
    from trainer.store.folder import DataFolder
    from trainer.store.locks import left_to_owner

    if not may_be_new and not (data / DATABASE).is_file():
        raise InputError(_("There is no file {file}.", file=str(data / DATABASE)))
    with left_to_owner(data), closing(DataFolder(data)) as folder, storage_errors(data):
        yield folder.db


def _print_link(data: Path, url: str | None, as_json: bool, username: str | None = None) -> None:
    """Print a one-time link: for the teacher with this `username`, or else for a new one."""
    from trainer.actions.accounts.invites import add_invite_link
    from trainer.store import settings
    from trainer.store.accounts import teachers

    is_new = not (data / DATABASE).exists()
    with open_database(data, may_be_new=username is None) as db:
        teacher_id = None
        if username is not None:
            teacher_id = _teacher_id(db, username)
        link = add_invite_link(db, url or settings.last_address(db), time.time(), teacher_id)
    print_result({"link": link}, link, as_json)
    if as_json:
        return
    click.echo(f"Open this link while the server runs. It works once, for {teachers.INVITE_DAYS} days.", err=True)
    if is_new:
        click.echo(f"This began a new school in {data}. If the server uses another folder, add its --data.", err=True)


def _teacher_id(db: "Db", username: str) -> int:
    from trainer.access.ownership import account_in_use
    from trainer.store.accounts import teachers

    teacher_id = teachers.id_of(db, username)
    if teacher_id is None:
        known = ", ".join(teachers.usernames(db)) or "—"
        raise InputError(_("No teacher is called “{name}”. The teachers: {known}", name=excerpt(username), known=known))
    return account_in_use(db, teacher_id).id


@click.command()
@url_option
@json_option
@data_option
def invite(url: str | None, as_json: bool, data: Path) -> None:
    """Print a one-time link with which a teacher signs up.

    Example: trainer invite
    """
    _print_link(data, url, as_json)


@click.command()
@click.argument("name")
@url_option
@json_option
@data_option
def reset_password(name: str, url: str | None, as_json: bool, data: Path) -> None:
    """Print a one-time link with which a teacher chooses a new password.

    Example: trainer reset-password maths5
    """
    _print_link(data, url, as_json, name)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@json_option
@data_option
def backup(file: Path, as_json: bool, data: Path) -> None:
    """Copy everything into one checked file. The server may be running.

    Example: trainer backup school.db
    """
    from trainer.store import backups
    from trainer.store.faults import storage_errors
    from trainer.store.locks import left_to_owner

    with left_to_owner(data), storage_errors(data):
        backups.on_request(data / DATABASE, file)
    print_result({"backup": str(file)}, f"Backed up to {file}", as_json)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@json_option
@data_option
def restore(file: Path, as_json: bool, data: Path) -> None:
    """Put a backup in place of the data, which is kept beside it. The server must be stopped.

    Example: trainer restore school.db
    """
    from trainer.store import backups
    from trainer.store.faults import storage_errors
    from trainer.store.file_checks import describe_backup, verify
    from trainer.store.locks import left_to_owner, sole_use
    from trainer.store.packing import unpacked

    with storage_errors(data), unpacked(file) as backup:
        # Before the lock, so that a wrong file name leaves no new data folder behind.
        verify(backup)
        with left_to_owner(data), sole_use(data):
            kept = backups.restore(backup, data / DATABASE)
        about = describe_backup(backup)
    for_programs = {"restored": str(file), "kept": None}
    for_people = f"Restored {file} into {data}. {about}"
    if kept:
        for_programs["kept"] = str(kept)
        for_people += f" What it replaced is kept in {kept}"
    print_result(for_programs, for_people, as_json)


@click.command()
@click.argument("name")
@json_option
@data_option
def admin(name: str, as_json: bool, data: Path) -> None:
    """Make a teacher an administrator, who looks after the school from a page.

    Example: trainer admin maths5
    """
    from trainer.actions.accounts.administering import name_admin_by_command

    with open_database(data) as db:
        name_admin_by_command(db, _teacher_id(db, name), time.time())
    print_result({"admin": name}, f"{name} is an administrator.", as_json)


COMMANDS = (roster, invite, reset_password, admin, backup, restore)
