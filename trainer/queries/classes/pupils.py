"""One pupil, as their teacher sees them."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredWork
from trainer.queries.learn.progress import HistoryPage, history_page
from trainer.queries.markbook.markbook import Period, markbook_of
from trainer.queries.markbook.pupil_report import PupilReport, pupil_reports
from trainer.queries.play.games import GameRecord, GamesPage, game_record, past_games
from trainer.school.people import Learner, SchoolClass
from trainer.store.learn import works

_ATTEMPTS_A_PAGE = 30


@dataclass(frozen=True)
class PupilOverview:
    """How a pupil is getting on, with a page each of their games and their answers."""

    report: PupilReport
    record: GameRecord
    games: GamesPage
    history: HistoryPage


def pupil_overview(
    visitor: Visitor, pupil: Learner, school_class: SchoolClass, *, skip_games: int, before_attempt: int | None
) -> PupilOverview:
    """Read what a pupil's page shows of their work. The last two arguments turn to earlier pages of its lists."""
    markbook = markbook_of(visitor, school_class, Period())
    (report,) = pupil_reports(visitor, school_class.id, [pupil], markbook)
    return PupilOverview(
        report=report,
        record=game_record(visitor.db, pupil.id),
        games=past_games(visitor.db, pupil, skip_games),
        history=history_page(visitor, pupil.id, before_attempt, _ATTEMPTS_A_PAGE),
    )


def pupils_work(visitor: Visitor, pupil: Learner, work_id: int) -> StoredWork:
    """A pupil's work on one puzzle. Anyone else's is not found."""
    work = or_404(works.by_id(visitor.db, work_id))
    if work.learner_id != pupil.id:
        raise NotFound
    return work
