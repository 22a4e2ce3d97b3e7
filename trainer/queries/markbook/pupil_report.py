"""How one pupil is getting on, for their teacher's page and for their parents' sheet."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.engine.table import Operation, TableEntry
from trainer.learning.lessons import recurring
from trainer.learning.mastery import MasteryLevel
from trainer.learning.path_progress import PathProgress
from trainer.queries.classes.classes import own_classes
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import Markbook, Period, markbook_of
from trainer.queries.play.games import GameRecord, game_record
from trainer.school.marking import TermMark
from trainer.school.people import Learner, SchoolClass
from trainer.school.trends import Trend, trend_of
from trainer.store.classes import listings
from trainer.store.connection import Db
from trainer.store.learn import mastery, path, tallies

_LATEST_SUMS = 400


@dataclass(frozen=True)
class PupilReport:
    pupil: Learner
    marks: list[tuple[Column, TermMark]]
    average: int | None
    path: PathProgress
    trends: dict[Operation, Trend]
    levels: dict[TableEntry, MasteryLevel]
    slips: list[tuple[str, int]]
    games: GameRecord

    @property
    def facts_known(self) -> int:
        return sum(level in (MasteryLevel.KNOWN, MasteryLevel.FLUENT) for level in self.levels.values())

    @property
    def facts_met(self) -> int:
        return sum(level is not MasteryLevel.UNSEEN for level in self.levels.values())

    @property
    def to_practise(self) -> list[TableEntry]:
        return [fact for fact, level in self.levels.items() if level is MasteryLevel.WEAK and fact.simplest][:4]


def pupil_report(db: Db, pupil: Learner, book: Markbook) -> PupilReport:
    results = tallies.latest_sums(db, pupil.id, _LATEST_SUMS)
    return PupilReport(
        pupil,
        [(column, column.marks[pupil.id]) for column in book.columns if pupil.id in column.marks],
        book.averages.get(pupil.id),
        path.progress(db, pupil.id),
        {operation: trend_of(results[operation]) for operation in Operation if operation in results},
        {fact: known.level for fact, known in mastery.of_learner(db, pupil.id).items()},
        recurring(tallies.slips(db, pupil.id)),
        game_record(db, pupil.id),
    )


def marks_in_former_classes(visitor: Visitor, pupil: Learner) -> list[tuple[SchoolClass, int]]:
    """The pupil's average in each of the teacher's classes that they have left."""
    former = listings.of_pupil(visitor.db, pupil.id).class_ids - {pupil.class_id}
    books = (
        (school_class, markbook_of(visitor, school_class, Period()))
        for school_class in own_classes(visitor)
        if school_class.id in former
    )
    return [
        (school_class, percent) for school_class, book in books if (percent := book.averages.get(pupil.id)) is not None
    ]
