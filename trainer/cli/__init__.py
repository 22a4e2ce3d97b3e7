"""The `trainer` command. Its commands, flags and JSON keys are public; this package's Python names are not."""

import io
import os
import sys

import click

from trainer.cli import arithmetic, data, games, lti, puzzles, rules, serve
from trainer.text.errors import InputError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="last-digit-trainer")
def trainer() -> None:
    """Last Digit, an arithmetic trainer. With no command, it serves the site."""


def _add_commands() -> None:
    for module in (serve, rules, arithmetic, puzzles, games, data, lti):
        for command in module.COMMANDS:
            # Left to itself, click cuts the summary off at the terminal's width.
            command.short_help = command.get_short_help_str(limit=200)
            trainer.add_command(command)


_add_commands()


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit. A refusal is one line on standard error, with the exit status 2."""
    if arguments is None:
        arguments = sys.argv[1:]
    misplaced_command = None
    if _lacks_a_command(arguments):
        misplaced_command = next((word for word in arguments if word in trainer.commands), None)
        arguments = ["serve", *arguments]
    _write_utf8()
    try:
        status = trainer.main(arguments, "trainer", standalone_mode=False)
        sys.exit(status or 0)
    except click.Abort:
        sys.exit(130)
    except click.UsageError as error:
        cause = _usage_in_words(error, misplaced_command)
    except click.ClickException as error:
        cause = error.format_message()
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = str(error)
        if error.filename:
            cause = f"{os.fsdecode(error.filename)}: {error.strerror}"
    click.echo(f"trainer: {' '.join(cause.split())}", err=True)
    sys.exit(2)


def _lacks_a_command(arguments: list[str]) -> bool:
    """Whether the arguments are none, or begin with an option that only a command could take."""
    if not arguments:
        return True
    return arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")


def _write_utf8() -> None:
    """Write UTF-8 everywhere, since a Windows pipe would otherwise choke on − and ×."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _usage_in_words(error: click.UsageError, misplaced_command: str | None) -> str:
    if misplaced_command:
        return f"The command comes first, then its options: trainer {misplaced_command} ..."
    if isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit():
        return "A number here cannot be below zero."
    return error.format_message()
