"""Printing a command's result, for a person or for a program."""

import json
from typing import Any

import click


def print_result(for_programs: dict[str, Any], for_people: str, as_json: bool) -> None:
    """Print a result as JSON or in words, as the `--json` option asks."""
    if as_json:
        print_json(for_programs)
    else:
        click.echo(for_people)


def print_json(values: dict[str, Any]) -> None:
    """Print one line of JSON, with every letter as itself."""
    click.echo(json.dumps(values, ensure_ascii=False))
