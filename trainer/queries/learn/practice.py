"""Dealing practice puzzles."""

from functools import lru_cache
from random import Random

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.engine.table import ALL_SIGNS, TableEntry
from trainer.learning.choosing import ROUND_SIZE, Profile, next_puzzle
from trainer.learning.ideas import IDEAS, facts_of_idea
from trainer.learning.lessons import POWERS_LESSON, Lesson, course
from trainer.learning.marks import Marks
from trainer.learning.path_progress import Known
from trainer.learning.places import PracticePlace, Topic
from trainer.puzzles.kinds import ALL_KINDS, KINDS, kind_named, kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import comes_up
from trainer.puzzles.making.time_limit import time_limit
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.queries.learn.path import known_to
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.folder import DataFolder
from trainer.store.learn import mastery, ratings, works
from trainer.text.errors import InputError
from trainer.text.translation import _

_RECENT = 12
# Someone who has not answered yet gets one of this many first puzzles, so that looking costs the server nothing.
_OPENERS = 32
# The powers lesson is offered once a learner has settled in.
_POWERS_AFTER = 20
_SECONDS_TO_DEAL = 3.0


PRACTICE_THEMES = {name: title for name, (title, _shows) in (*IDEAS.items(), *THEMES.items())}


def read_topic(kind: str, level: int | None, fact: str) -> Topic:
    if fact:
        entry = TableEntry.from_key(fact)
        if entry.simplest is None:
            raise InputError(_("There is no such entry in the table."))
        return Topic(fact=entry.key)
    if not kind:
        return Topic()
    if level is not None and level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    return Topic(kind if kind in PRACTICE_THEMES else kind_named(kind).name, level or 1)


def next_practice(visitor: Visitor, topic: Topic, powers: bool) -> tuple[PuzzleContext, str]:
    """The unfinished puzzle or a new one, and the signed ticket that leads back to it. Raises `NoPuzzle`."""
    latest = works.latest_practice(visitor.db, visitor.learner_id, topic)
    if latest and not latest.progress.outcome:
        place, puzzle = latest.place, latest.progress.puzzle
    else:
        number = latest.place.number + 1 if latest and isinstance(latest.place, PracticePlace) else 1
        puzzle = _deal(visitor, topic, number, powers)
        place = PracticePlace(
            topic.kind, topic.level, topic.fact, number, visitor.signer.keyed_hash(puzzle.question())[:8]
        )
    ticket = visitor.signer.sign("practice", [[topic.kind, topic.level, topic.fact], place.label, puzzle.question()])
    return PuzzleContext(place, lambda: puzzle), ticket


def practice_by_ticket(visitor: Visitor, ticket: str) -> tuple[PuzzleContext, Topic]:
    (kind, level, fact), label, question = or_404(visitor.signer.read("practice", ticket))
    _topic, number, tag = label.split("/")
    place = PracticePlace(kind, level, fact, int(number), tag)
    return PuzzleContext(place, lambda: _solved(visitor.folder, Puzzle.load(question))), place.topic


@lru_cache(maxsize=1024)
def _solved(folder: DataFolder, question: Puzzle) -> Puzzle:
    return kind_of(question).solve(question, folder.packs(question.position.board))


def _deal(visitor: Visitor, topic: Topic, number: int, powers: bool) -> Puzzle:
    opener = int(visitor.signer.keyed_hash(visitor.token), 16) % _OPENERS
    seed = visitor.signer.keyed_hash(visitor.learner_id or -opener, f"{topic.label}/", number)
    packs, signs = visitor.packs, visitor.class_signs
    if signs:
        powers = "^" in signs
        # A theme or a long mate that the pupil asks for may need every sign.
        if ":" not in signs and topic.kind in KINDS and topic.kind not in ("mate-2", "mate-3"):
            packs = packs.limited_to(signs)
    return _dealt(visitor.folder, seed, topic, packs, powers, known_to(visitor), visitor.learner_id)


@lru_cache(maxsize=1024)
def _dealt(
    folder: DataFolder, seed: str, topic: Topic, packs: PuzzlePacks, powers: bool, known: Known, learner_id: int
) -> Puzzle:
    """Remembered, so that a reload shows the same puzzle although others' answers have moved the ratings."""
    db, rng = folder.db, Random(seed)
    recent = works.recent_puzzles(db, learner_id, _RECENT)
    seen = {puzzle.position_text for puzzle in recent}
    with time_limit(_SECONDS_TO_DEAL):
        if topic.fact:
            focus = Focus((TableEntry.from_key(topic.fact),))
            kind = ALL_KINDS["justify" if comes_up(packs.board, focus.facts[0]) else "bare-sum"]
            return fresh(kind, rng, packs, rng.choice((1, 2, 3)), focus, seen)
        if topic.kind in IDEAS:
            focus = Focus(facts_of_idea(topic.kind, ALL_SIGNS), powers=powers or topic.kind == "powers")
            return fresh(kind_named(rng.choice(("stars", "justify"))), rng, packs, topic.level, focus, seen)
        if topic.kind in THEMES:
            kind = kind_named({"quiet-move": "mate-2", "counter-check": "defend"}.get(topic.kind, "mate-1"))
            return fresh(kind, rng, packs, topic.level, Focus(theme=topic.kind), seen)
        if topic.kind:
            focus = Focus(powers=powers or topic.level > 3)
            return fresh(kind_named(topic.kind), rng, packs, topic.level, focus, seen)
    profile = Profile(
        ratings.of_learner(db, learner_id),
        mastery.under_review(db, learner_id),
        powers,
        tuple((puzzle.kind, puzzle.position_text) for puzzle in recent),
        known,
    )
    adjustments = ratings.level_adjustments(db)
    return next_puzzle(rng, packs, profile, adjustments, lambda puzzle: ratings.own_adjustment(db, puzzle).amount)


def lesson_to_offer(visitor: Visitor, met: dict[str, int]) -> Lesson | None:
    settled = visitor.learner and visitor.learner.rating.rated >= _POWERS_AFTER
    if settled and POWERS_LESSON not in met and ":" in known_to(visitor).signs:
        return course()[POWERS_LESSON]
    return None


def round_marks(visitor: Visitor, topic: Topic, number: int) -> tuple[Marks, int]:
    """Of the round that a topic's puzzle belongs to, and the puzzle's place in it."""
    place = (number - 1) % ROUND_SIZE + 1
    numbers = range(number - place + 1, number - place + 1 + ROUND_SIZE)
    return Marks.of(numbers, works.practice_marks(visitor.db, visitor.learner_id, topic, numbers)), place
