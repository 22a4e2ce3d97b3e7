import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path, PureWindowsPath
from random import Random

import pytest

from tests.people import Teacher
from tests.serving import trainer
from trainer.store import backups
from trainer.store.accounts import learners, logins
from trainer.store.backup_history import latest_backup, latest_daily
from trainer.store.faults import restore_command
from trainer.store.file_checks import find_damage, read_only_uri, verify
from trainer.store.folder import DataFolder
from trainer.text.errors import InputError
from trainer.web import create_app
from trainer.web.site import site_of

DAY = 86400
NOW = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def folder(tmp_path):
    with closing(DataFolder(tmp_path / "data")) as opened:
        learners.add(opened.db, NOW, "Ada Quill")
        yield opened


@pytest.fixture
def backup(folder, tmp_path):
    backups.on_request(folder.database, tmp_path / "school.db")
    return tmp_path / "school.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return [row[0] for row in connection.execute(statement)]


def names(path):
    return sql(path, "SELECT name FROM learners ORDER BY id")


def files(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


def automatic(folder):
    return sorted(path.name for path in (folder.path / "backups").iterdir())


def test_a_backup_holds_what_is_committed_and_not_what_is_being_written(folder, tmp_path):
    with folder.db.writing():
        learners.add(folder.db, NOW, "Not yet")
        backups.on_request(folder.database, tmp_path / "school.db")
    assert names(tmp_path / "school.db") == ["Ada Quill"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "school.db"]


def test_backups_beside_a_busy_writer_are_whole(folder, tmp_path):
    stop, wrote, acknowledged = threading.Event(), threading.Event(), []

    def write():
        while not stop.is_set():
            with folder.db.writing():
                twins = [learners.add(folder.db, NOW, "Twin") for _each in range(2)]
            acknowledged.extend(twins)
            wrote.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        for _round in range(5):
            wrote.clear()
            assert wrote.wait(60)
            promised = len(acknowledged)
            backups.on_request(folder.database, tmp_path / "school.db")
            verify(tmp_path / "school.db")
            saved = names(tmp_path / "school.db").count("Twin")
            assert saved >= promised
            assert saved % 2 == 0
    finally:
        stop.set()
        writer.join()


def test_a_backup_replaces_nothing_but_a_backup(folder, backup, tmp_path):
    (tmp_path / "essay.txt").write_text("My summer")
    sql(tmp_path / "other.db", "CREATE TABLE marks (mark)")
    backups.restore(backup, tmp_path / "restored.db")
    for database, target in (
        (folder.database, tmp_path / "essay.txt"),
        (folder.database, tmp_path / "other.db"),
        (folder.database, folder.database),
        (folder.database, Path(f"{folder.database}-wal")),
        (tmp_path / "restored.db", folder.database),
        (tmp_path / "restored.db", tmp_path / "restored.db"),
    ):
        with pytest.raises(InputError, match="is not a backup"):
            backups.on_request(database, target)
    assert (tmp_path / "essay.txt").read_text() == "My summer"


def test_a_backup_needs_its_folder(folder, tmp_path):
    with pytest.raises(InputError, match="no folder"):
        backups.on_request(folder.database, tmp_path / "missing" / "school.db")


def test_restore_keeps_what_it_replaces(folder, backup):
    learners.add(folder.db, NOW, "Tom Later")
    folder.close()
    kept = backups.restore(backup, folder.database)
    assert names(folder.database) == ["Ada Quill"]
    backups.restore(kept, folder.database)
    assert names(folder.database) == ["Ada Quill", "Tom Later"]


@pytest.mark.parametrize("database_survives", [True, False])
def test_the_log_left_by_a_crash_is_kept_and_not_played_into_the_restored_database(
    folder, backup, tmp_path, database_survives
):
    learners.add(folder.db, NOW, "Only in the log")
    crashed = tmp_path / "crashed" / "trainer.db"
    crashed.parent.mkdir()
    for suffix in ["-wal"] + [""] * database_survives:
        shutil.copy(f"{folder.database}{suffix}", f"{crashed}{suffix}")
    kept = backups.restore(backup, crashed)
    assert names(crashed) == ["Ada Quill"]
    assert b"Only in the log" in Path(f"{kept}-wal").read_bytes()


def test_restore_replaces_a_database_too_damaged_to_open(folder, backup):
    folder.close()
    folder.database.write_bytes(b"ruined")
    assert backups.restore(backup, folder.database).read_bytes() == b"ruined"
    assert names(folder.database) == ["Ada Quill"]


def test_logins_and_the_secret_key_move_to_another_machine(folder, tmp_path):
    logins.save(folder.db, "cookie", 1, None, NOW)
    backups.on_request(folder.database, tmp_path / "school.db")
    (tmp_path / "new").mkdir()
    assert backups.restore(tmp_path / "school.db", tmp_path / "new" / "trainer.db") is None
    with closing(DataFolder(tmp_path / "new")) as moved:
        assert moved.secret_key == folder.secret_key
        assert logins.find(moved.db, "cookie", NOW).learner.name == "Ada Quill"


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"Ada Quill\n",
    "half": lambda data: data[: len(data) // 2],
    "last byte lost": lambda data: data[:-1],
    "page zeroed": lambda data: data[:8192] + bytes(4096) + data[12288:],
    "one letter changed": lambda data: data.replace(b"Ada Quill", b"Ada Quilt"),
    "sent as text": lambda data: data.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused_and_nothing_changes(folder, backup, damage):
    folder.close()
    before = files(folder.path)
    backup.write_bytes(DAMAGE[damage](backup.read_bytes()))
    with pytest.raises(InputError, match=r"school\.db is (damaged|not a Last Digit database)"):
        backups.restore(backup, folder.database)
    assert files(folder.path) == before


def test_any_flipped_bit_is_noticed(backup):
    whole, rng = backup.read_bytes(), Random(1)
    for place in [*range(100), *rng.sample(range(len(whole)), 60)]:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << rng.randrange(8)
        backup.write_bytes(damaged)
        with pytest.raises(InputError):
            verify(backup)


def test_sqlites_own_copy_of_a_restored_database_can_be_restored(folder, backup, tmp_path):
    folder.close()
    backups.restore(backup, folder.database)
    with closing(DataFolder(folder.path)) as again:
        learners.add(again.db, NOW, "Tom Later")
        again.db.execute("VACUUM INTO ?", [str(tmp_path / "copy.db")])
    backups.restore(tmp_path / "copy.db", folder.database)
    assert names(folder.database) == ["Ada Quill", "Tom Later"]


def test_a_backup_from_a_newer_version_is_refused(folder, backup):
    sql(backup, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('trainer', '999_future')")
    with pytest.raises(InputError, match="newer"):
        backups.restore(backup, folder.database)


def test_one_backup_a_day(folder):
    assert latest_daily(folder.path) is None
    backups.daily(folder.database, NOW)
    learners.add(folder.db, NOW, "Tom Later")
    backups.daily(folder.database, NOW + 3600)
    assert automatic(folder) == ["daily-2027-03-01.db"]
    assert names(folder.path / "backups" / "daily-2027-03-01.db") == ["Ada Quill"]
    assert latest_daily(folder.path) == date(2027, 3, 1)


def test_only_the_latest_dailies_are_kept(folder):
    for day in range(17):
        backups.daily(folder.database, NOW + day * DAY)
    assert automatic(folder) == [f"daily-2027-03-{day:02}.db" for day in range(4, 18)]


def test_only_the_latest_backups_before_an_upgrade_are_kept(folder, monkeypatch):
    for hour in range(5):
        monkeypatch.setattr("time.time", lambda hour=hour: NOW + hour * 3600)
        backups.before_upgrade(folder.database)
    assert automatic(folder) == [f"upgrade-2027-03-01-{hour}0000.db" for hour in (14, 15, 16)]


def test_old_backups_and_crash_leavings_go_but_a_persons_own_stay(folder):
    backups.daily(folder.database, NOW)
    for name in ("upgrade-2027-03-01-120000.db", "daily-2027-03-02.dbx1.part", "mine.db"):
        (folder.path / "backups" / name).touch()
    for day in range(1, 30):
        assert "upgrade-2027-03-01-120000.db" in automatic(folder)
        backups.daily(folder.database, NOW + day * DAY)
    assert automatic(folder) == [*(f"daily-2027-03-{day}.db" for day in range(17, 31)), "mine.db"]


@pytest.mark.parametrize("wrong_by", [365, -365])
def test_history_survives_a_wrong_clock_whose_own_backup_leaves_in_its_turn(folder, wrong_by):
    for day in (0, 1, 2, wrong_by):
        backups.daily(folder.database, NOW + day * DAY)
    assert len(automatic(folder)) == 4
    for day in range(3, 17):
        backups.daily(folder.database, NOW + day * DAY)
        assert latest_daily(folder.path) == date(2027, 3, day + 1)
    assert automatic(folder) == [f"daily-2027-03-{day:02}.db" for day in range(4, 18)]


@pytest.mark.parametrize("loss", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_is_not_taken_for_a_new_school(folder, loss):
    backups.daily(folder.database, NOW)
    folder.close()
    loss(folder.database)
    with pytest.raises(InputError, match=r"empty or missing.* restore .*daily-2027-03-01\.db"):
        DataFolder(folder.path)
    backups.restore(latest_backup(folder.path), folder.database)
    DataFolder(folder.path).close()
    assert names(folder.database) == ["Ada Quill"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\school\trainer.db", "file:////nas/school/trainer.db"), (r"C:\a b.db", "file:///C:/a%20b.db")],
)
def test_windows_paths_are_written_as_sqlite_wants_them(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro"


def test_writes_go_through_the_drives_cache_on_macos(folder):
    assert [folder.db.value(f"PRAGMA {name}") for name in ("fullfsync", "checkpoint_fullfsync")] == [1, 1]


def test_a_damaged_database_does_not_push_out_good_backups(folder):
    backups.daily(folder.database, NOW)
    folder.close()
    sql(folder.database, "INSERT INTO lessons VALUES (99, 'no such learner', 1)")
    with pytest.raises(InputError, match=r"trainer\.db is damaged"):
        backups.daily(folder.database, NOW + 61 * DAY)
    assert automatic(folder) == ["daily-2027-03-01.db"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize("command", ["restore", "invite"])
def test_a_command_run_by_root_leaves_every_file_to_the_folders_owner(folder, backup, command):
    folder.close()
    os.chown(folder.path, 4321, 4321)
    subprocess.run(trainer(command, *[backup] * (command == "restore"), "--data", folder.path), check=True)
    assert {path.stat().st_uid for path in folder.path.rglob("*")} == {4321}


def test_a_refused_backup_leaves_the_log_of_an_emptied_database(tmp_path):
    database, log = tmp_path / "trainer.db", tmp_path / "trainer.db-wal"
    database.touch()
    log.write_bytes(b"recent work")
    with pytest.raises(InputError, match=r"the file is empty.*restore"):
        backups.on_request(database, tmp_path / "copy.db")
    assert find_damage(database) and log.read_bytes() == b"recent work"


def test_a_schools_first_empty_backup_gives_way_to_one_with_people_in_it(tmp_path):
    app = create_app(tmp_path, cdn=False)
    with closing(site_of(app)) as site:
        backups.daily(site.folder.database, 0)
        assert backups.has_daily(site.folder.database, 0)
        Teacher(app)
        assert not backups.has_daily(site.folder.database, 0)
        backups.daily(site.folder.database, 0)
    assert "Teachers: 1. Learners: 0." in str(restore_command(tmp_path))
