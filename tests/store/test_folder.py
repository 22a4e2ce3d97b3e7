import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from trainer.paths import DATABASE
from trainer.store import backups
from trainer.store.accounts import learners
from trainer.store.connection import Db
from trainer.store.faults import storage_errors
from trainer.store.file_checks import format_steps, verify
from trainer.store.folder import DataFolder
from trainer.store.locks import sole_use
from trainer.store.migrations import migrations
from trainer.text.errors import InputError


@pytest.fixture
def older(tmp_path):
    """A folder whose database has had only the first migration."""
    with closing(Db(tmp_path / DATABASE)) as db:
        migrations.apply(db, stop_before="002_games")
        db.run("INSERT INTO learners VALUES (1, 'ACDEFHJKM', 'Ada Quill', 0, 0, 0, 0)")
    return tmp_path


def test_a_new_folder_is_made_once(tmp_path):
    path = tmp_path / "школа 5 #?%" / "data" if sys.platform != "win32" else tmp_path / "школа 5 #%"
    with closing(DataFolder(path)) as first, closing(DataFolder(path)) as second:
        assert first.secret_key == second.secret_key
        assert first.db.value("PRAGMA journal_mode") == "wal"
        with closing(DataFolder(tmp_path / "other")) as other:
            assert other.secret_key != first.secret_key
    assert not (path / "backups").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_data_and_its_backups(tmp_path):
    with closing(DataFolder(tmp_path / "data")) as folder:
        backups.back_up(folder.database, tmp_path / "school.db")
    assert [path.stat().st_mode & 0o077 for path in (folder.path, folder.database, tmp_path / "school.db")] == [0] * 3


def test_several_may_find_the_folder_new_at_once(tmp_path):
    def key(_number):
        with closing(DataFolder(tmp_path / "data")) as folder:
            return folder.secret_key

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(key, range(4)))) == 1


def test_each_thread_has_its_own_connection(tmp_path):
    with closing(DataFolder(tmp_path)) as folder, ThreadPoolExecutor(1) as pool:
        assert folder.db is folder.db
        assert pool.submit(lambda: folder.db).result() is not folder.db


def test_an_older_database_is_backed_up_and_then_upgraded(older):
    for _opening in range(2):
        with closing(DataFolder(older)) as folder:
            assert learners.by_code(folder.db, "ACDEFHJKM").name == "Ada Quill"
            assert not migrations.pending(folder.db)
    (saved,) = (older / "backups").iterdir()
    verify(saved)
    assert format_steps(saved) == ["001_progress"]


def test_upgrades_that_are_killed_leave_the_old_format_and_its_backups(older):
    killed_at_a_late_step = (
        "import os, pathlib, sys, trainer.store.migrations as steps, trainer.store.folder as folder;"
        "steps.read_earlier_sums = lambda db: os._exit(9);"
        "folder.DataFolder(pathlib.Path(sys.argv[1]))"
    )
    for _kill in range(4):
        assert subprocess.run([sys.executable, "-c", killed_at_a_late_step, older], check=False).returncode == 9
    for file in (older / DATABASE, *(older / "backups").iterdir()):
        assert format_steps(file) == ["001_progress"]


def test_with_no_backup_there_is_no_upgrade(older):
    (older / "backups").write_text("a file in the folder's place")
    before = (older / DATABASE).read_bytes()
    with pytest.raises(InputError, match="cannot be used"):
        DataFolder(older)
    assert (older / DATABASE).read_bytes() == before


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_newer_database_is_refused_untouched(tmp_path, journal):
    with closing(DataFolder(tmp_path)) as folder:
        folder.db.add("_sqlite_migrations", {"migration_set": "trainer", "name": "999_future"})
        assert folder.db.value(f"PRAGMA journal_mode = {journal}") == journal
    before = folder.database.read_bytes(), folder.database.stat().st_mtime_ns
    with pytest.raises(InputError, match="newer"):
        DataFolder(tmp_path)
    assert (folder.database.read_bytes(), folder.database.stat().st_mtime_ns) == before
    assert not (tmp_path / "backups").exists()


def test_another_programs_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as other:
        other.execute("CREATE TABLE workouts (day)")
    before = (tmp_path / DATABASE).read_bytes()
    with pytest.raises(InputError, match="not a Last Digit database"):
        DataFolder(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == before


HOLDER = """
import pathlib, sys
from trainer.store.locks import sole_use
with sole_use(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_server_holds_the_folder_until_it_dies(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], cwd=Path(__file__).parents[2], **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        with pytest.raises(InputError, match="server is running"), sole_use(tmp_path):
            pass
        holder.kill()
    with sole_use(tmp_path), pytest.raises(InputError, match="server is running"), sole_use(tmp_path):
        pass


def test_a_full_disk_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=0))
    with pytest.raises(InputError, match="No space left"), storage_errors(tmp_path):
        raise sqlite3.OperationalError("disk I/O error")
