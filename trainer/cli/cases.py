"""Answering one case from the arguments, or a case a line from standard input."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import click

from trainer.cli.printing import print_json
from trainer.text.errors import InputError
from trainer.text.translation import _

_MAX_LINE_BYTES = 100_000


class Reply(NamedTuple):
    """The answer to one case. Drawing it for people takes time, so that is done only if it is asked for."""

    for_programs: dict[str, Any]
    for_people: Callable[[], str]


def answer(arguments: Sequence[str], as_json: bool, fields: str, reply_to: Callable[..., Reply]) -> None:
    """Print the reply to the case in the arguments or, if they are just `-`, to each line of standard input.

    `fields` names the arguments, with the optional ones in brackets.
    """
    if list(arguments) == ["-"]:
        _answer_each_line(fields, reply_to)
        return
    _check_count(arguments, fields)
    reply = reply_to(*arguments)
    if as_json:
        print_json(reply.for_programs)
    else:
        click.echo(reply.for_people())


def _answer_each_line(fields: str, reply_to: Callable[..., Reply]) -> None:
    """Print a line of JSON for each line of tab-separated arguments. A bad line does not stop the rest."""
    for line in _lines():
        try:
            if line is None:
                raise InputError(_("This line is over {limit} bytes long.", limit=_MAX_LINE_BYTES))
            arguments = line.split("\t", maxsplit=len(fields.split()) - 1)
            _check_count(arguments, fields)
            print_json(reply_to(*arguments).for_programs)
        except InputError as error:
            print_json({"error": str(error)})


def _check_count(arguments: Sequence[str], fields: str) -> None:
    most = len(fields.split())
    fewest = most - fields.count("[")
    if not fewest <= len(arguments) <= most:
        raise InputError(_("Expected {fields}.", fields=fields))


def _lines() -> Iterator[str | None]:
    """Each line as it arrives, or None for one that is too long to hold."""
    while line := sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1):
        if len(line) <= _MAX_LINE_BYTES:
            yield line.decode("utf-8-sig", "replace").rstrip("\r\n")
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_MAX_LINE_BYTES)
        yield None
