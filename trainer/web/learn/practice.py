"""Endless practice, and failed puzzles again."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from urllib.parse import urlencode

from flask import Blueprint, abort
from werkzeug import Response

from trainer.engine.table import Fact
from trainer.learning.choosing import Profile, next_puzzle
from trainer.learning.lessons import POWERS_LESSON, course
from trainer.learning.rating import Rating, points
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import kind_named, kind_of
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.store import attempts, learners, progress, puzzles
from trainer.store.attempts import Source, StoredWork
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web import tickets
from trainer.web.pages import GET_POST, field, number, page
from trainer.web.seat import Seat, sit
from trainer.web.site import db
from trainer.web.visitor import visitor

pages = Blueprint("practice", __name__)
_RECENT = 12
# Someone who has not answered yet gets one of this many first puzzles, so that looking costs the server nothing.
_OPENERS = 32
# The powers lesson is offered once a learner has settled in.
_POWERS_AFTER = 20


@dataclass(frozen=True)
class Choice:
    """A kind and level, or one entry of the table, or with neither "what I need next"."""

    kind: str = ""
    level: int = 1
    fact: str = ""

    @property
    def prefix(self) -> str:
        return f"fact-{self.fact}/" if self.fact else f"{self.kind}-{self.level}/" if self.kind else "next/"

    @property
    def url(self) -> str:
        query = {"fact": self.fact} if self.fact else {"kind": self.kind, "level": self.level} if self.kind else {}
        return f"/practice?{urlencode(query)}".rstrip("?")


def _chosen() -> Choice:
    if field("fact"):
        fact = Fact.from_key(field("fact"))
        if fact.simplest is None:
            raise InputError(_("There is no such entry in the table."))
        return Choice(fact=fact.key)
    if not field("kind"):
        return Choice()
    level = number("level") if field("level") else 1
    if level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    return Choice(kind_named(field("kind")).name, level or 1)


@lru_cache(maxsize=1024)
def _dealt(seed: str, choice: Choice, packs: PuzzlePacks, powers: bool, learner_id: int) -> Puzzle:
    """Remembered, so that a reload shows the same puzzle although ratings have moved on."""
    rng = Random(seed)
    recent = [stored.work.puzzle for stored in progress.recent_works(db(), learner_id, _RECENT)]
    seen = {str(puzzle.position) for puzzle in recent}
    if choice.fact:
        return fresh(
            kind_named("justify"), rng, packs, rng.choice((1, 2, 3)), Focus((Fact.from_key(choice.fact),)), seen
        )
    if choice.kind:
        return fresh(kind_named(choice.kind), rng, packs, choice.level, Focus(powers=powers or choice.level > 3), seen)
    learner = learners.by_id(db(), learner_id)
    profile = Profile(
        learner.rating if learner else Rating(),
        progress.mastery(db(), learner_id, under_review=True),
        powers,
        tuple((puzzle.kind, str(puzzle.position)) for puzzle in recent),
    )
    adjustments = puzzles.level_adjustments(db())
    return next_puzzle(rng, packs, profile, adjustments, lambda puzzle: puzzles.own_adjustment(db(), puzzle).amount)


@pages.get("/practice")
def resume() -> Response:
    who, choice = visitor(), _chosen()
    latest = progress.latest_in(db(), who.learner_id, Source.PRACTICE, choice.prefix)
    if latest and not latest.work.outcome:
        return _show(choice, latest.slot, latest.work.puzzle)
    count = int(latest.slot.split("/")[1]) + 1 if latest else 1
    opener = int(tickets.seal(who.token), 16) % _OPENERS
    seed = tickets.seal(who.learner_id or -opener, choice.prefix, count)
    try:
        puzzle = _dealt(seed, choice, who.packs, who.knows_powers(), who.learner_id)
    except NoPuzzle as nothing:
        fact = choice.fact and Fact.from_key(choice.fact)
        return page("learn/no_practice.html", choice=choice, cause=nothing.phrase, fact=fact)
    # Two tabs can be dealt different puzzles under one number; each keeps its own work.
    return _show(choice, f"{choice.prefix}{count:07}/{tickets.seal(puzzle.question())[:8]}", puzzle)


@pages.route("/practice/<ticket>", methods=GET_POST)
def dealt(ticket: str) -> Response:
    chosen, slot, question = tickets.read_or_404("practice", ticket)

    def solved() -> Puzzle:
        asked = Puzzle.load(question)
        return kind_of(asked).solve(asked, PuzzlePacks(asked.position.board, visitor().packs.folder))

    return _page(Choice(*chosen), Seat(Source.PRACTICE, slot, f"/practice/{ticket}", solved))


def _show(choice: Choice, slot: str, puzzle: Puzzle) -> Response:
    ticket = tickets.sign("practice", [[choice.kind, choice.level, choice.fact], slot, puzzle.question()])
    return _page(choice, Seat(Source.PRACTICE, slot, f"/practice/{ticket}", lambda: puzzle))


def _page(choice: Choice, seat: Seat) -> Response:
    sitting, who = sit(seat), visitor()
    learner = learners.by_id(db(), who.learner_id) if sitting.work.outcome else who.learner
    met, offer = who.lessons(), None
    if not met:
        offer = next(iter(course().values()))
    elif POWERS_LESSON not in met and learner and learner.rating.rated >= _POWERS_AFTER:
        offer = course()[POWERS_LESSON]
    return page(
        "learn/practice.html",
        sitting=sitting,
        choice=choice,
        offer=offer,
        rating=points(learner.rating.skill) if learner and learner.rating.rated else None,
        moment=learner and progress.waiting_moment(db(), learner.id),
    )


def own_work(work_id: int) -> StoredWork:
    stored = attempts.work_by_id(db(), work_id)
    return stored if stored and stored.learner_id == visitor().learner_id else abort(404)


@pages.route("/replay/<id:work_id>", methods=GET_POST)
def replay(work_id: int) -> Response:
    stored, url = own_work(work_id), f"/replay/{work_id}"
    # Otherwise "show me" here would give away an assigned puzzle that is still open.
    if not stored.work.outcome:
        abort(404)
    return _replay_page(Seat(Source.REPLAY, str(work_id), url, lambda: stored.work.puzzle))


@pages.route("/puzzle/<id:work_id>", methods=GET_POST)
def waiting(work_id: int) -> Response:
    """A moment from a game, or a replay that was left half done."""
    stored = own_work(work_id)
    if stored.source != Source.REPLAY:
        abort(404)
    return _replay_page(Seat(Source.REPLAY, stored.slot, f"/puzzle/{work_id}", lambda: stored.work.puzzle))


def replay_url(stored: StoredWork) -> str:
    return f"/{'replay' if stored.work.outcome else 'puzzle'}/{stored.id}"


def _replay_page(seat: Seat) -> Response:
    sitting = sit(seat)
    others = [s for s in progress.to_replay(db(), visitor().learner_id, 2) if s.work.puzzle != sitting.work.puzzle]
    return page(
        "learn/replay.html",
        sitting=sitting,
        from_game=seat.slot.startswith("game/"),
        following=replay_url(others[0]) if others else None,
    )
