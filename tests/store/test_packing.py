"""Older daily backups are packed, and can still be restored."""

import subprocess
from contextlib import closing

import pytest

from tests.serving import trainer
from tests.store.test_backups import DAY, NOW, automatic, names
from trainer.actions import upkeep
from trainer.store import backups
from trainer.store.accounts import learners
from trainer.store.backup_history import latest_daily
from trainer.store.faults import restore_command
from trainer.store.folder import DataFolder


def pass_days(folder, days):
    for day in days:
        learners.add(folder.db, NOW, f"Day {day}")
        backups.daily(folder.database, NOW + day * DAY)
        upkeep.pack_older_backups(folder)


@pytest.fixture
def folder(tmp_path):
    with closing(DataFolder(tmp_path / "data")) as opened:
        pass_days(opened, range(3))
        yield opened


def restore(backup, data):
    return subprocess.run(trainer("restore", backup, "--data", data), capture_output=True, text=True, check=False)


def test_all_but_the_latest_are_packed_and_as_many_are_kept(folder):
    pass_days(folder, range(3, 17))
    assert automatic(folder) == [*(f"daily-2027-03-{day:02}.db.xz" for day in range(4, 17)), "daily-2027-03-17.db"]


def test_a_packed_backup_is_restored(folder, tmp_path):
    done = restore(folder.path / "backups" / "daily-2027-03-02.db.xz", tmp_path / "new")
    assert "Learners: 2." in done.stdout
    assert names(tmp_path / "new" / "trainer.db") == ["Day 0", "Day 1"]


@pytest.mark.parametrize("damage", [lambda data: data[:-40], lambda data: data[:500] + b"x" + data[500:]])
def test_a_damaged_one_is_refused_by_its_own_name(folder, tmp_path, damage):
    backup = folder.path / "backups" / "daily-2027-03-02.db.xz"
    backup.write_bytes(damage(backup.read_bytes()))
    assert f"{backup} is damaged" in restore(backup, tmp_path / "new").stderr
    assert not (tmp_path / "new").exists()


def test_a_packed_one_is_offered_when_the_latest_is_lost(folder):
    (folder.path / "backups" / "daily-2027-03-03.db").unlink()
    assert "daily-2027-03-02.db.xz" in str(restore_command(folder.path))
    assert latest_daily(folder.path).day == 2


def test_a_clock_that_is_set_back_replaces_no_packed_backup(folder):
    packed = folder.path / "backups" / "daily-2027-03-01.db.xz"
    before = packed.read_bytes()
    pass_days(folder, [0, 3])
    assert packed.read_bytes() == before


def test_a_backup_that_cannot_be_packed_stays_whole(folder, monkeypatch):
    def disk_is_full(_handle):
        raise OSError("No space left on device")

    backups.daily(folder.database, NOW + 3 * DAY)
    monkeypatch.setattr("os.fsync", disk_is_full)
    upkeep.pack_older_backups(folder)
    assert automatic(folder)[-2:] == ["daily-2027-03-03.db", "daily-2027-03-04.db"]
    assert len(names(folder.path / "backups" / "daily-2027-03-03.db")) == 3
