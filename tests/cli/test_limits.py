"""Input past a limit is refused by a process that is allowed little memory and processor time."""

import struct
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.roster.test_sheets import PARTS, SHEET, edited, with_rows
from trainer.store import backups
from trainer.store.folder import DataFolder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
MB = 1024 * 1024
CAPPED = """
import resource, sys
from trainer.cli import main
resource.setrlimit(resource.RLIMIT_DATA, (150 * 1024 * 1024,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_FSIZE, (64 * 1024,) * 2)
main(sys.argv[1:])
"""
LAUGHS = b'<!DOCTYPE w [<!ENTITY e0 "ha">%b]>' % b"".join(
    b'<!ENTITY e%d "%b">' % (n + 1, b"&e%d;" % n * 10) for n in range(10)
)


def refusal(*arguments):
    command = [sys.executable, "-B", "-c", CAPPED, *arguments]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1), ran.stderr
    return ran.stderr


@pytest.fixture(scope="module")
def bomb(tmp_path_factory):
    """Under 1 MB, and unpacks to more than the process may hold."""
    path = tmp_path_factory.mktemp("bomb") / "bomb.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(PARTS.keys() - {SHEET}):
            archive.writestr(name, PARTS[name])
        with archive.open(SHEET, "w") as sheet:
            for _megabyte in range(200):
                sheet.write(b" " * MB)
    return path


@pytest.mark.parametrize("command", [["roster"], ["table", "--board"]])
def test_a_workbook_bomb(bomb, command):
    assert "unpacks to over 20 MB" in refusal(*command, bomb)


def test_a_workbook_bomb_that_lies_about_its_size(bomb, tmp_path):
    data = bomb.read_bytes()
    assert data.count(struct.pack("<I", 200 * MB)) == 2
    (tmp_path / "liar.xlsx").write_bytes(data.replace(struct.pack("<I", 200 * MB), struct.pack("<I", 500)))
    assert "damaged" in refusal("roster", tmp_path / "liar.xlsx")


FILES = {
    "entities": ("roster", lambda: edited(b"<worksheet", LAUGHS + b'<worksheet a="&e10;"'), "damaged"),
    "far row": ("roster", lambda: with_rows(b'<row r="99999999999"/>'), "too much"),
    "many pupils": ("roster", lambda: b"Ada Quill\n" * 4000, "500 pupils"),
    "many cells": ("roster", lambda: b"a," * 500_000, "256 columns"),
    "huge record": ("replay", lambda: b"1. " + b"(" * MB, "200 kB"),
    "open brackets": ("replay", lambda: b"1. a1 - b3 " + b"(" * 190_000, "Move 1"),
    "endless numbers": ("replay", lambda: b"1. " * 60_000, "No moves"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit(tmp_path, name):
    command, content, cause = FILES[name]
    (tmp_path / "file").write_bytes(content())
    assert cause in refusal(command, tmp_path / "file")


@pytest.mark.parametrize(("command", "cause"), [("roster", "1 MB"), ("replay", "200 kB"), ("restore", "damaged")])
def test_a_file_larger_than_memory(tmp_path, command, cause):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1024 * MB)
    assert cause in refusal(command, tmp_path / "huge", *["--data", tmp_path / "data"] * (command == "restore"))


@pytest.mark.parametrize(("command", "cause"), [("perft 99", "range"), ("solve start 99", "from 1 to 5")])
def test_a_search_too_deep(command, cause):
    assert cause in refusal(*command.split())


def test_a_backup_that_does_not_fit_leaves_the_last_one(tmp_path):
    target = tmp_path / "school.db"
    with closing(DataFolder(tmp_path / "data")) as folder:
        backups.back_up(folder.database, target)
    before = target.read_bytes()
    assert "school.db cannot be written" in refusal("backup", target, "--data", folder.path)
    assert target.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "school.db"]
