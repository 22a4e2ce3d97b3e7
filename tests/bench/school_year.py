"""A class of simulated pupils who are given a set each day, and each do their own variant of it."""

import time
from dataclasses import replace
from random import Random

from trainer.access.visitor import Visitor
from trainer.actions.classes.enrolling import add_pupil
from trainer.actions.demonstration.simulating import SimulatedPupil
from trainer.arithmetic.topics import topic_named
from trainer.learning.places import SetPlace
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.school.assignment import State
from trainer.school.recipes import on_facts
from trainer.school.sets import build
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.classes import classes

PUPILS = 30
DAYS_IN_A_YEAR = 190
PUZZLES_A_DAY = 15
DAY = 86400


class SimulatedClass:
    def __init__(self, site, teacher_id, days):
        self.site = site
        self.db = site.folder.db
        self.rng = Random(1)
        self.days = [time.time() - days_ago * DAY for days_ago in range(days, 0, -1)]
        self.id = classes.add(self.db, teacher_id, f"{days} days", "UTC")
        ids = [add_pupil(self.db, self.id, f"Pupil {number}", self.days[0]) for number in range(PUPILS)]
        self.pupils = [SimulatedPupil(learners.by_id(self.db, one), self.rng) for one in ids]
        self.set_ids = []

    def do_a_day(self, now):
        teacher = Visitor(self.site.folder, self.site.signer, self.site.board, now, {})
        facts = topic_named(f"times-{self.rng.randint(3, 9)}").followed(12)
        recipe = replace(on_facts(list(facts), count=PUZZLES_A_DAY), kinds=["recall", "justify"])
        with self.db.writing():
            assignment = self._give(build(recipe, self.rng, teacher.packs), now)
            items = assignments.items(self.db, assignment.id)
            for pupil in self.pupils:
                for item, puzzle in zip(items, build(recipe, self.rng, teacher.packs), strict=False):
                    context = PuzzleContext(SetPlace(assignment.id, item.id), lambda own=puzzle: own, assignment.limits)
                    pupil.work_on(pupil.as_visitor(teacher, now + self.rng.uniform(0, 3600)), context)

    def _give(self, puzzles, now):
        set_id = assignments.add(self.db, self.id, "Tables")
        assignments.add_items(self.db, set_id, [(puzzle, None) for puzzle in puzzles], now)
        assignments.change(self.db, set_id, state=State.GIVEN, first_given_at=now, due_at=now + DAY / 2)
        self.set_ids.append(set_id)
        return assignments.find(self.db, set_id)
