"""Dealing practice puzzles."""

from dataclasses import astuple
from functools import lru_cache
from random import Random

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.choosing import ROUND_SIZE, Profile, next_puzzle
from trainer.learning.ideas import IDEAS, entries_of_idea
from trainer.learning.lessons import POWERS_LESSON, Lesson, course
from trainer.learning.marks import Marks
from trainer.learning.path_progress import Known
from trainer.learning.places import Drill, PracticePlace
from trainer.puzzles.kinds import ALL_KINDS, kind_named, kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import comes_up
from trainer.puzzles.making.time_limit import time_limit
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.queries.learn.facts import facts_being_learnt
from trainer.queries.learn.offers import NotTaughtYet, signs_on_offer, signs_on_the_path
from trainer.queries.learn.path import known_to
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import mastery, ratings, works
from trainer.text.errors import InputError
from trainer.text.translation import _

_RECENT = 12
# Someone who has not answered yet gets one of this many first puzzles, so that looking costs the server nothing.
_OPENERS = 32
# The powers lesson is offered once a learner has settled in.
_POWERS_AFTER = 20
_SECONDS_TO_DEAL = 3.0
_KINDS_FOR_THEMES = {"quiet-move": "mate-2", "counter-check": "defend"}


PRACTICE_THEMES = {name: title for name, (title, _shows) in (*IDEAS.items(), *THEMES.items())}


def drills_beyond(signs: str) -> set[str]:
    """Return the kinds and themes of practice that need other signs than these."""
    beyond = {idea for idea in IDEAS if not entries_of_idea(idea, signs)}
    if "^" not in signs:
        beyond.add("only-power")
    if ":" not in signs:
        beyond |= {*THEMES, "mate-2", "mate-3"}
    return beyond


def read_drill(kind: str, level: int | None, entry_key: str) -> Drill:
    """Read what a learner asks to practise."""
    if entry_key:
        entry = TableEntry.from_key(entry_key)
        if entry.simplest is None:
            raise InputError(_("There is no such entry in the table."))
        return Drill(entry_key=entry.key)
    if not kind:
        return Drill()
    if level is not None and level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    if kind not in PRACTICE_THEMES:
        kind = kind_named(kind).name
    return Drill(kind, level or 1)


def next_practice(visitor: Visitor, drill: Drill, powers: bool) -> tuple[PuzzleContext, str]:
    """Return the unfinished puzzle or a new one, and the signed ticket that leads back to it. Raises `NoPuzzle`."""
    signs = signs_on_offer(visitor)
    needs_another_sign = drill.entry_key and not TableEntry.from_key(drill.entry_key).simplest_with(signs)
    if drill.kind in drills_beyond(signs) or needs_another_sign:
        raise NotTaughtYet
    latest = works.latest_practice(visitor.db, visitor.learner_id, drill)
    if latest and not latest.progress.outcome:
        place = latest.place
        puzzle = latest.progress.puzzle
    else:
        number = 1
        if latest and isinstance(latest.place, PracticePlace):
            number = latest.place.number + 1
        puzzle = _deal(visitor, drill, number, powers)
        tag = visitor.signer.keyed_hash(puzzle.question())[:8]
        place = PracticePlace(drill.kind, drill.level, drill.entry_key, number, tag)
    ticket = visitor.signer.sign("practice", [astuple(drill), place.label, puzzle.question()])
    return PuzzleContext(place, lambda: puzzle), ticket


def practice_by_ticket(visitor: Visitor, ticket: str) -> tuple[PuzzleContext, Drill]:
    """Return the puzzle that a ticket holds, and what was being practised."""
    (kind, level, entry_key), label, question = or_404(visitor.signer.read("practice", ticket))
    _drill, number, tag = label.split("/")
    place = PracticePlace(kind, level, entry_key, int(number), tag)
    puzzle = Puzzle.load(question)
    return PuzzleContext(place, lambda: _solved(puzzle, visitor.folder.packs(puzzle.position.board))), place.drill


@lru_cache(maxsize=1024)
def _solved(question: Puzzle, packs: PuzzlePacks) -> Puzzle:
    return kind_of(question).solve(question, packs)


def _deal(visitor: Visitor, drill: Drill, number: int, powers: bool) -> Puzzle:
    """Make a drill's next puzzle. It is kept, so that a reload shows it again after others have moved the ratings."""
    opener = int(visitor.signer.keyed_hash(visitor.token), 16) % _OPENERS
    seed = visitor.signer.keyed_hash(visitor.learner_id or -opener, f"{drill.label}/", number)
    packs = visitor.packs
    if signs := visitor.class_signs:
        powers = "^" in signs
        # A theme or a long mate comes only from the packs, which have every sign.
        if ":" not in signs and drill.kind not in (*THEMES, "mate-2", "mate-3"):
            packs = packs.limited_to(signs)
    known = known_to(visitor)
    key = ("practice", seed, packs, powers, known)
    return visitor.folder.cache.get(
        visitor.db, key, [], lambda: _make(visitor, Random(seed), drill, packs, powers, known)
    )


def _make(visitor: Visitor, rng: Random, drill: Drill, packs: PuzzlePacks, powers: bool, known: Known) -> Puzzle:
    db = visitor.db
    recent = works.recent_puzzles(db, visitor.learner_id, _RECENT)
    if drill.kind or drill.entry_key:
        with time_limit(_SECONDS_TO_DEAL):
            return _as_asked_for(rng, drill, packs, powers, seen={puzzle.position_text for puzzle in recent})
    profile = Profile(
        rating=ratings.of_learner(db, visitor.learner_id),
        under_review=mastery.under_review(db, visitor.learner_id),
        powers=powers,
        recent=tuple((puzzle.kind, puzzle.position_text) for puzzle in recent),
        known=known,
        facts_being_learnt=facts_being_learnt(visitor),
    )
    adjustments = ratings.level_adjustments(db)
    return next_puzzle(rng, packs, profile, adjustments, lambda puzzle: ratings.own_adjustment(db, puzzle).amount)


def _as_asked_for(rng: Random, drill: Drill, packs: PuzzlePacks, powers: bool, seen: set[str]) -> Puzzle:
    if drill.entry_key:
        entry = TableEntry.from_key(drill.entry_key)
        kind = ALL_KINDS["bare-sum"]
        if comes_up(packs.board, entry):
            kind = ALL_KINDS["justify"]
        return fresh(kind, rng, packs, rng.choice((1, 2, 3)), Focus((entry,)), seen)
    if drill.kind in IDEAS:
        focus = Focus(entries_of_idea(drill.kind, packs.board.signs), powers=powers or drill.kind == "powers")
        return fresh(kind_named(rng.choice(("stars", "justify"))), rng, packs, drill.level, focus, seen)
    if drill.kind in THEMES:
        kind = kind_named(_KINDS_FOR_THEMES.get(drill.kind, "mate-1"))
        return fresh(kind, rng, packs, drill.level, Focus(theme=drill.kind), seen)
    return fresh(kind_named(drill.kind), rng, packs, drill.level, Focus(powers=powers or drill.level > 3), seen)


def lesson_to_offer(visitor: Visitor, met: dict[str, int]) -> Lesson | None:
    """Return the lesson on powers, if the visitor is ready for it and has not met it."""
    settled = visitor.learner and visitor.learner.rating.rated >= _POWERS_AFTER
    if settled and POWERS_LESSON not in met and "^" in signs_on_the_path(visitor) and ":" in known_to(visitor).signs:
        return course()[POWERS_LESSON]
    return None


def round_marks(visitor: Visitor, drill: Drill, number: int) -> tuple[Marks, int]:
    """Return the marks of the round that a drill's puzzle belongs to, and the puzzle's place in it."""
    place = (number - 1) % ROUND_SIZE + 1
    numbers = range(number - place + 1, number - place + 1 + ROUND_SIZE)
    return Marks.of(numbers, works.practice_marks(visitor.db, visitor.learner_id, drill, numbers)), place
