"""The manual and the help cover the command line as it is."""

import re
from pathlib import Path

import click
import pytest

from trainer.cli import trainer as group
from trainer.puzzles.kinds import KINDS

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
FLAG = re.compile(r"--[a-z][a-z-]*")
# Documented once, for all the commands that take them.
SHARED = {"--json", "--board", "--data", "--signs"}


def leaves(parent, prefix=""):
    for name, command in parent.commands.items():
        yield from leaves(command, f"{name} ") if isinstance(command, click.Group) else [(prefix + name, command)]


COMMANDS = dict(leaves(group))


def flags(command):
    return {name for option in command.params if isinstance(option, click.Option) for name in option.opts}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_in_the_manual_with_its_own_flags(name):
    (usage,) = re.findall(rf"^\| `trainer {name}((?: [^`]*)?)`", MANUAL, re.MULTILINE)
    assert set(FLAG.findall(usage)) == flags(COMMANDS[name]) - SHARED


def test_the_manual_names_every_flag_and_no_other():
    real = flags(group).union(*map(flags, COMMANDS.values()), {"--help"})
    assert set(FLAG.findall(MANUAL)) == real
    assert set(re.findall(r"^\| `trainer ([a-z-]+)", MANUAL, re.MULTILINE)) == set(group.commands)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_of_puzzle_is_in_the_manual_and_the_help(kind):
    assert f"`{kind}`" in MANUAL
    assert kind in group.commands["generate"].help


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(trainer, name):
    ran = trainer(*name.split(), "-h")
    assert ran.status == 0
    assert f"Example: trainer {name}" in ran.out


def test_the_list_of_commands_is_not_cut_short(trainer):
    assert "..." not in trainer("--help").out.partition("Commands:")[2]
