"""The `trainer` command. Its commands, flags and JSON keys are public; this package's Python names are not."""

import io
import os
import sys

import click

from trainer.cli import data, games, lti, puzzles, rules, serve
from trainer.text.errors import InputError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="last-digit-trainer")
def trainer() -> None:
    """Last Digit, an arithmetic trainer. With no command, it serves the site."""


for _module in (serve, rules, puzzles, games, data, lti):
    for _command in _module.COMMANDS:
        # Left to itself, click cuts the summary off at the terminal's width.
        _command.short_help = _command.get_short_help_str(limit=200)
        trainer.add_command(_command)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    misplaced = None
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        misplaced = next((word for word in arguments if word in trainer.commands), None)
        arguments = ["serve", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe would otherwise choke on − and ×.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(trainer.main(arguments, "trainer", standalone_mode=False) or 0)
    except click.Abort:
        sys.exit(130)
    except click.UsageError as error:
        cause = error.format_message()
        if misplaced:
            cause = f"The command comes first, then its options: trainer {misplaced} ..."
        elif isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit():
            cause = "A number here cannot be below zero."
    except click.ClickException as error:
        cause = error.format_message()
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error)
    click.echo(f"trainer: {' '.join(cause.split())}", err=True)
    sys.exit(2)
