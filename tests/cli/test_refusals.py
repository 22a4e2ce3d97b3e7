"""Bad input gets one line that names the cause, and a bad line of standard input does not end the conversation."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from trainer import Board

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "trainer"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tabel", "table"),
        ("--json table", "command comes first"),
        ("table --jsno", "--jsno"),
        ("table --board missing.txt", "missing.txt"),
        ("table --board=", "name is empty"),
        ("moves", "POSITION"),
        ("moves nonsense", "not a position"),
        ("moves i2/d7/b", "not a square"),
        ("moves f2/f2/b", "Two rings"),
        ("moves f2,g3/d7/b f2+d7", "no ring on d7"),
        ("check 2 3 9", "SUM"),
        ("check 2 3 19 12-3=9", "not a digit"),
        ("check 2 ³ 9 12-3=9", "not a whole number"),
        ("check 2 3 9 12-3=9 --jsno", "--jsno"),
        ("perft 7", "6"),
        ("perft -1", "below zero"),
        ("solve start 0", "from 1 to 5"),
        ("move start 6", "from 1 to 5"),
        ("move m1/k1/r 1", "game is over"),
        ("generate chess", "find-moves"),
        ("generate land --count -1", "--count"),
        ("replay missing.txt", "missing.txt"),
        ("replay -", "No moves"),
        ("roster -", "empty"),
        ("invite --url ftp://school", "not a site's address"),
        ("reset-password nobody", "no file"),
        ("backup school.db", "no file"),
        ("restore missing.db", "no file"),
        ("--port 70000", "--port"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing_behind(trainer, command, cause):
    assert cause in trainer(*command.split()).refusal
    assert not list(Path().iterdir())


def test_a_bad_board_names_its_file_and_row(trainer):
    Path("mine.txt").write_text(str(Board.standard()).replace("k 3", "k 8"))
    assert "mine.txt: Row k has no 3" in trainer("replay", "-", "--board", "mine.txt").refusal


def test_every_line_gets_one_reply(trainer):
    lines = [b"\xef\xbb\xbfstart\r", b"", b"\xff\xfe", b"x" * 300_000, b"start\ta1+a2\textra", b"a1/m1/b"]
    replies = trainer("moves", "-", stdin=b"\n".join(lines)).lines
    assert [reply.get("status") or list(reply) for reply in replies] == ["play", *[["error"]] * 4, "pass"]


FIELD = st.sampled_from(["2", "1", "f2,g3/d7/b", "//r", "f2+g3", "3²=9"]) | st.text(st.characters(codec="utf-8"))


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["moves", "check", "solve", "move"]), st.lists(FIELD, max_size=5))
def test_any_line_gets_a_reply(trainer, command, fields):
    text = "\t".join(fields) + "\n"
    assert len(trainer(command, "-", stdin=text).lines) == text.count("\n")


def test_a_program_can_converse():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ThreadPoolExecutor(1) as reader, subprocess.Popen([*COMMAND, "check", "-"], cwd=ROOT, **pipes) as child:
        for typed, verdict in (("3²=9", "correct"), ("12−3=8", "false")):
            child.stdin.write(f"2\t3\t9\t{typed}\n".encode())
            child.stdin.flush()
            reply = reader.submit(child.stdout.readline)
            try:
                assert json.loads(reply.result(60))["verdict"] == verdict
            except TimeoutError:
                child.kill()
                raise
    assert child.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_reader_that_leaves_early_gets_no_complaint(tmp_path):
    command = [*COMMAND, "generate", "point", "--count", "1000000", "--data", tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert json.loads(child.stdout.readline())["kind"] == "point"
        child.stdout.close()
        assert [line for line in child.stderr if not line.startswith(b"Puzzles: ")] == []
