"""Failed puzzles and moments from games, done again."""

from trainer.access.ownership import NotFound, own_work
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredWork
from trainer.learning.places import GameMomentPlace, Place, ReplayPlace, Source
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import works
from trainer.store.play import games


def waiting_moment(visitor: Visitor) -> int | None:
    """Return the id of a puzzle from one of the visitor's games that she has not finished."""
    return works.waiting_moment(visitor.db, visitor.learner_id)


def replay_context(visitor: Visitor, work_id: int, number: int | None) -> tuple[PuzzleContext, int]:
    """Return one replay of a finished puzzle, and its number. With no number it is the one under way, or a new one."""
    work = own_work(visitor, work_id)
    # Otherwise "show me" here would give away an assigned puzzle that is still open.
    if not work.progress.outcome:
        raise NotFound
    current = _current_replay(visitor, work_id)
    if number is None or number > current:
        number = current
    return PuzzleContext(ReplayPlace(work_id, number), lambda: work.progress.puzzle), number


def _current_replay(visitor: Visitor, work_id: int) -> int:
    latest = works.latest_replay(visitor.db, visitor.learner_id, work_id)
    if latest is None or not isinstance(latest.place, ReplayPlace):
        return 0
    if latest.progress.outcome:
        return latest.place.number + 1
    return latest.place.number


def begun_replay_context(visitor: Visitor, work_id: int) -> PuzzleContext:
    """Return a moment from a game, or a replay that was left half done."""
    work = own_work(visitor, work_id)
    if work.place.source is not Source.REPLAY:
        raise NotFound
    return PuzzleContext(work.place, lambda: work.progress.puzzle)


def next_to_replay(visitor: Visitor, current: Puzzle) -> StoredWork | None:
    """Return the failed puzzle that has waited longest, so that each gets its turn."""
    waiting = works.to_replay(visitor.db, visitor.learner_id, 2, oldest_first=True)
    return next((work for work in waiting if work.progress.puzzle != current), None)


def game_behind(visitor: Visitor, place: Place) -> str | None:
    """Return the key of the game that a puzzle was made from."""
    if not isinstance(place, GameMomentPlace):
        return None
    return games.key_of(visitor.db, place.game_id)
