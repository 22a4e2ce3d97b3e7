"""A term of one simulated class, which ends today. Each demonstration is a copy of it."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any, NamedTuple

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.actions.classes.enrolling import add_pupil
from trainer.actions.demonstration.simulating import SimulatedPupil
from trainer.actions.play.game_saving import add_game
from trainer.arithmetic.topics import is_trivial, topic_named
from trainer.engine.position import Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.guided import Setup
from trainer.games.ladder import LADDER
from trainer.learning.places import SetPlace
from trainer.learning.progress import AttemptLimits
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.school.assignment import CHECK_UP, Item, State
from trainer.school.recipes import Recipe, on_facts
from trainer.school.sets import build
from trainer.school.times import zone_named
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.text.translation import Phrase, _

# A new database gives these ids to its first teacher, class and pupil.
TEACHER_ID = 1
CLASS_ID = 1
FIRST_PUPIL_ID = 1

_DAY = 86400
_TERM_DAYS = 64
_LESSON_HOUR = 10
_TABLES_TO = 10
_DAYS_TO_DO_IT = 5
_PUZZLES_A_SET = 7
_SUMS_A_CHECK_UP = 8
_GAMES = 2
_ANIMALS = _(
    "Badger, Bear, Beaver, Cat, Crane, Deer, Dolphin, Elk, Finch, Fox, Frog, Hare, Hedgehog, Heron, Lynx, Mole, "
    "Mouse, Otter, Owl, Panda, Penguin, Robin, Seal, Squirrel, Wolf"
)


class _Homework(NamedTuple):
    days_ago: int
    topic: str
    kind: str = "recall"


# The last is not due yet.
_HOMEWORK = (
    _Homework(54, "times-7"),
    _Homework(44, "times-8"),
    _Homework(34, "times-7"),
    _Homework(24, "times-8"),
    _Homework(14, "times-7"),
    _Homework(2, "times-8", "justify"),
)


class SampleClass:
    """Builds the class in an empty database, for a visitor who stands in for its teacher."""

    def __init__(self, teacher: Visitor) -> None:
        self._teacher = teacher
        self._db = teacher.db
        self._rng = Random(1)
        self._pupils: list[SimulatedPupil] = []

    def build(self) -> None:
        """Store the teacher, the pupils and all their work."""
        with self._db.writing():
            self._enrol()
            check_up = _recipe(["times-7", "times-8"], _SUMS_A_CHECK_UP)
            terms = {"target": CHECK_UP, "tries": 1, "hints": 0}
            first_title = _("Check-up: the 7 and 8 times tables")
            first_id = self._give(check_up, first_title, days_ago=_TERM_DAYS - 2, **terms)
            for homework in _HOMEWORK[:-1]:
                self._give_homework(homework)
            self._give(check_up, _("{title}, again", title=first_title), days_ago=7, follows_id=first_id, **terms)
            self._give_homework(_HOMEWORK[-1])
            self._play_games()

    def _time(self, days_ago: int, hour: float = _LESSON_HOUR) -> float:
        today = datetime.fromtimestamp(self._teacher.now, zone_named(self._teacher.zone))
        midnight = today.replace(hour=0, minute=0, second=0, microsecond=0)
        return (midnight + timedelta(days=-days_ago, hours=hour)).timestamp()

    def _after_school(self, days_ago: int) -> float:
        return self._time(days_ago, hour=self._rng.uniform(15, 20))

    def _enrol(self) -> None:
        db = self._db
        began_at = self._time(_TERM_DAYS)
        # No password has this hash.
        teachers.add(db, str(_("Demonstration")), "", began_at)
        classes.add(db, TEACHER_ID, str(_("Simulated class")), self._teacher.zone)
        classes.change(db, CLASS_ID, tables_to=_TABLES_TO)
        for animal in str(_ANIMALS).split(", "):
            learner_id = add_pupil(db, CLASS_ID, str(_("Simulated {animal}", animal=animal)), began_at)
            self._pupils.append(SimulatedPupil(or_404(learners.by_id(db, learner_id)), self._rng))

    def _give_homework(self, homework: _Homework) -> None:
        week = (_TERM_DAYS - homework.days_ago) // 7 + 1
        title = _("Week {n}: {topic}", n=week, topic=topic_named(homework.topic).title)
        recipe = replace(_recipe([homework.topic], _PUZZLES_A_SET), kinds=[homework.kind])
        self._give(recipe, title, homework.days_ago)

    def _give(self, recipe: Recipe, title: Phrase, days_ago: int, **terms: Any) -> int:
        """Give a set, have the pupils do it, and return its id."""
        db = self._db
        given_at = self._time(days_ago)
        set_id = assignments.add(db, CLASS_ID, str(title))
        puzzles = build(recipe, self._rng, self._teacher.packs)
        assignments.add_items(db, set_id, [(puzzle, recipe.focus) for puzzle in puzzles], given_at)
        due_at = given_at + _DAYS_TO_DO_IT * _DAY
        assignments.change(db, set_id, state=State.GIVEN, first_given_at=given_at, due_at=due_at, **terms)
        limits = or_404(assignments.find(db, set_id)).limits
        contexts = [_context(item, set_id, limits) for item in assignments.items(db, set_id)]
        for pupil in self._pupils:
            self._do_in_her_own_time(pupil, contexts, days_ago)
        return set_id

    def _do_in_her_own_time(self, pupil: SimulatedPupil, contexts: list[PuzzleContext], given_days_ago: int) -> None:
        """Most pupils do a set within days. A few are late, and a few never begin it."""
        days_ago = given_days_ago - int(self._rng.expovariate(0.6))
        if days_ago < 1 or self._rng.random() < 0.02:
            return
        visitor = pupil.as_visitor(self._teacher, self._after_school(days_ago))
        for context in contexts:
            pupil.work_on(visitor, context)

    def _play_games(self) -> None:
        """Give each pupil a game against the computer. The stronger ones get the winning side."""
        games = [self._game() for _game in range(_GAMES)]
        for pupil in self._pupils:
            game = self._rng.choice(games)
            side = game.winner or Side.BLUE
            if pupil.skill < 2:
                side = side.other
            setup = Setup.on_ladder("mouse", side, Guidance.SQUARES)
            played_at = self._after_school(self._rng.randint(1, 20))
            add_game(self._db, self._rng.randbytes(10).hex(), pupil.learner.id, setup, game, played_at)

    def _game(self) -> Game:
        game = Game(Position.start(self._teacher.usual_board))
        while not game.ending:
            game = game.then(LADDER["mouse"].choose(game.position, self._rng, seconds=0.05, seen=game.positions))
        return game


def _context(item: Item, set_id: int, limits: AttemptLimits) -> PuzzleContext:
    return PuzzleContext(SetPlace(set_id, item.id), lambda: item.puzzle, limits)


def _recipe(topics: list[str], count: int) -> Recipe:
    """The recipe for recalling the hardest facts of some topics."""
    keys: list[str] = []
    for topic in topics:
        facts = [key for key in topic_named(topic).followed(_TABLES_TO) if not is_trivial(key) and key not in keys]
        keys += facts[-count // len(topics) :]
    return replace(on_facts(keys, count=count), kinds=["recall"])
