"""Answering one case from the arguments, or a case a line from standard input."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from trainer.text.errors import InputError
from trainer.text.translation import _

# What a program gets, and what a person gets.
Reply = tuple[dict[str, Any], Callable[[], str]]
_MAX_LINE_BYTES = 100_000


def print_reply(reply: Reply, as_json: bool) -> None:
    click.echo(json.dumps(reply[0], ensure_ascii=False) if as_json else reply[1]())


def answer(arguments: Sequence[str], as_json: bool, fields: str, reply: Callable[..., Reply]) -> None:
    """`fields` names the arguments, with the optional ones in brackets."""

    def one(given: Sequence[str]) -> Reply:
        if not len(fields.split()) - fields.count("[") <= len(given) <= len(fields.split()):
            raise InputError(_("Expected {fields}.", fields=fields))
        return reply(*given)

    if list(arguments) != ["-"]:
        print_reply(one(arguments), as_json)
        return
    for line in _lines():
        try:
            if line is None:
                raise InputError(_("This line is over {limit} bytes long.", limit=_MAX_LINE_BYTES))
            print_reply(one(line.split("\t", len(fields.split()) - 1)), as_json=True)
        except InputError as error:
            print_reply(({"error": str(error)}, str), as_json=True)


def _lines() -> Iterator[str | None]:
    """Each line as it arrives, or None for one that is too long to hold."""
    while line := sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1):
        if len(line) <= _MAX_LINE_BYTES:
            yield line.decode("utf-8-sig", "replace").rstrip("\r\n")
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_MAX_LINE_BYTES)
        yield None
