"""What a class's year takes on the disk, with its daily backups: `python -m tests.bench.disk`.

30 simulated pupils each do 15 puzzles of their own on each of 190 days. The last 14 days are backed up.
"""

import tempfile
import time
from contextlib import closing
from dataclasses import replace
from random import Random

from trainer.access.visitor import Visitor
from trainer.actions.classes.enrolling import add_pupil
from trainer.actions.demonstration.simulating import SimulatedPupil
from trainer.actions.upkeep import pack_older_backups
from trainer.arithmetic.topics import topic_named
from trainer.learning.places import SetPlace
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.school.recipes import on_facts
from trainer.school.sets import build
from trainer.store import backups
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.backup_history import KEEP
from trainer.store.classes import classes
from trainer.web import create_app
from trainer.web.site import site_of

PUPILS = 30
DAYS = 190
PUZZLES_A_DAY = 15


def do_a_day(teacher, class_id, pupils, rng):
    db = teacher.db
    facts = topic_named(f"times-{rng.randint(3, 9)}").followed(12)
    recipe = replace(on_facts(list(facts), count=PUZZLES_A_DAY), kinds=["recall", "justify"])
    set_id = assignments.add(db, class_id, "Tables")
    assignments.add_items(db, set_id, [(puzzle, None) for puzzle in build(recipe, rng, teacher.packs)], teacher.now)
    limits = assignments.find(db, set_id).limits
    items = assignments.items(db, set_id)
    for pupil in pupils:
        for item, puzzle in zip(items, build(recipe, rng, teacher.packs), strict=False):
            visitor = pupil.as_visitor(teacher, teacher.now + rng.uniform(0, 3600))
            pupil.work_on(visitor, PuzzleContext(SetPlace(set_id, item.id), lambda own=puzzle: own, limits))


def megabytes(paths):
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def main():
    rng = Random(1)
    with tempfile.TemporaryDirectory() as data, closing(site_of(create_app(data, cdn=False))) as site:
        folder = site.folder
        db = folder.db
        began_at = time.time() - DAYS * 86400
        class_id = classes.add(db, teachers.add(db, "maths", "", began_at), "4B", "UTC")
        ids = [add_pupil(db, class_id, f"Pupil {number}", began_at) for number in range(PUPILS)]
        pupils = [SimulatedPupil(learners.by_id(db, one), rng) for one in ids]
        for day in range(DAYS):
            teacher = Visitor(folder, site.signer, site.board, began_at + day * 86400, {})
            with db.writing():
                do_a_day(teacher, class_id, pupils, rng)
            if day >= DAYS - KEEP["daily"]:
                backups.daily(folder.database, teacher.now)
                pack_older_backups(folder)
        database = megabytes([folder.database])
        whole = megabytes(folder.path.rglob("*"))
        print(f"{db.value('SELECT count(*) FROM attempts')} attempts; the database: {database:.0f} MB")
        print(f"with its backups: {whole:.0f} MB, {whole / database:.1f} times the database; target: 300 MB")


if __name__ == "__main__":
    main()
