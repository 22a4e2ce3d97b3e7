"""What a class's year takes on the disk, with its daily backups: `python -m tests.bench.disk`.

30 simulated pupils each do 15 puzzles of their own on each of 190 days. The last 14 days are backed up.
"""

import tempfile
from contextlib import closing

from tests.bench.school_year import DAYS_IN_A_YEAR, SimulatedClass
from trainer.actions.upkeep import pack_older_backups
from trainer.store import backups
from trainer.store.accounts import teachers
from trainer.store.backup_history import KEEP
from trainer.web import create_app
from trainer.web.site import site_of


def megabytes(paths):
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def main():
    with tempfile.TemporaryDirectory() as data, closing(site_of(create_app(data, cdn=False))) as site:
        folder = site.folder
        year = SimulatedClass(site, teachers.add(folder.db, "maths", "", 0), DAYS_IN_A_YEAR)
        for now in year.days:
            year.do_a_day(now)
            if now in year.days[-KEEP["daily"] :]:
                backups.daily(folder.database, now)
                pack_older_backups(folder)
        database = megabytes([folder.database])
        whole = megabytes(folder.path.rglob("*"))
        print(f"{folder.db.value('SELECT count(*) FROM attempts')} attempts; the database: {database:.0f} MB")
        print(f"with its backups: {whole:.0f} MB, {whole / database:.1f} times the database; target: 300 MB")


if __name__ == "__main__":
    main()
