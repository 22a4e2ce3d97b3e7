"""The lesson plans: those on the game, read from `puzzles/lesson-plans.toml`, and one pattern for each topic."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import example_of
from trainer.arithmetic.strategies import best_strategy
from trainer.arithmetic.topics import Topic, in_order_of_a_list, is_trivial, topics
from trainer.engine.table import ALL_SIGNS
from trainer.paths import PUZZLES
from trainer.text.translation import Phrase, _


class Slide(NamedTuple):
    """One screen for the projector. A press shows its answer: words, a step's worked board, or a fact's picture."""

    say: Phrase
    answer: Phrase | None = None
    # The number of a step of the path, whose puzzle is shown.
    step: int | None = None
    fact: Fact | None = None


class PlanStage(NamedTuple):
    """One part of a lesson, and what the teacher might say in it."""

    minutes: int
    title: Phrase
    say: Phrase
    # Whether this is when the live activity runs.
    live: bool = False


@dataclass(frozen=True)
class LessonPlan:
    """A plan for one lesson in the classroom, with its live activity and its homework."""

    slug: str
    title: Phrase
    character: str
    aim: Phrase
    arithmetic: Phrase
    signs: str
    stages: list[PlanStage]
    # The fields of the form that begins the live activity, and of the one that gives the homework.
    live: dict[str, Any]
    homework: dict[str, Any]
    # What to do in place of the live activity, and the ready-made set that is printed for it.
    paper: Phrase
    slides: list[Slide]
    worksheet: str = ""
    # A plan on a topic prints that topic's worksheet.
    topic: str = ""


# The fields of the file that are words to translate.
WORDS = ("title", "aim", "arithmetic", "paper", "say", "answer")


@cache
def lesson_plans() -> dict[str, LessonPlan]:
    """Return every plan by its slug: those on the game in the order of the file, and then those on topics."""
    text = (PUZZLES / "lesson-plans.toml").read_text(encoding="utf-8")
    plans = {}
    for fields in tomllib.loads(text)["plan"]:
        fields["stages"] = [PlanStage(**_read(stage)) for stage in fields["stages"]]
        fields["slides"] = [Slide(**_read(slide)) for slide in fields["slides"]]
        plans[fields["slug"]] = LessonPlan(**_read(fields))
    return plans | {f"topic-{topic.key}": _plan_on(topic) for topic in in_order_of_a_list(topics().values())}


def _read(fields: dict[str, Any]) -> dict[str, Any]:
    read = fields | {name: _(fields[name]) for name in WORDS if name in fields}
    if "fact" in fields:
        read["fact"] = Fact.parse(fields["fact"])
    return read


def _plan_on(topic: Topic) -> LessonPlan:
    """Teach three of a topic's facts, from an easy one to its hardest, and then practise them all."""
    facts = [example_of(key) for key in topic.followed(10) if not is_trivial(key)]
    taught = list(dict.fromkeys([facts[len(facts) // 3], facts[2 * len(facts) // 3], facts[-1]]))
    hardest = taught[-1].question
    explain = _(
        "Show the slides. For each sum, collect the pupils' ways first, and then show the picture. {idea}",
        idea=best_strategy(taught[0]).idea,
    )
    return LessonPlan(
        slug=f"topic-{topic.key}",
        title=topic.title,
        character="owl",
        aim=_("Every pupil can work out these sums from easier ones, and begins to remember them."),
        arithmetic=topic.title,
        signs=ALL_SIGNS,
        stages=[
            PlanStage(
                4, _("Hook"), _("Who knows {sum}? Do not tell me. How could you find it if you forgot?", sum=hardest)
            ),
            PlanStage(10, _("Explain"), explain),
            PlanStage(
                12,
                _("Together"),
                _("Log in with your card. After each sum we will look at the commonest mistake, with no names."),
                live=True,
            ),
            PlanStage(
                10,
                _("On their own"),
                _("Open Practice, choose this topic, and play Star Hops. After a mistake, follow the picture."),
            ),
            PlanStage(4, _("Sum up"), _("Tell your neighbour two ways to find {sum}.", sum=hardest)),
        ],
        live={"set": f"topic-{topic.key}"},
        homework={"task": f"routine-topic-{topic.key}", "days": 4},
        paper=_("Hand out the worksheet. Pupils draw the picture for each sum that they do not know at once."),
        slides=[Slide(_("How can we find {sum}?", sum=fact.question), fact=fact) for fact in taught],
        topic=topic.key,
    )
