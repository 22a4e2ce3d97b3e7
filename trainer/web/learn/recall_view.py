"""The end of a round of recall: what she has learnt in it."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import UNMET
from trainer.arithmetic.patterns import followed_as
from trainer.arithmetic.topics import topics
from trainer.learning.marks import PuzzleMark
from trainer.learning.puzzle_view import PuzzleView
from trainer.learning.recall import MIXED, PLACEMENT
from trainer.queries.learn.facts import own_knowledge
from trainer.queries.learn.recall import RecallRun, placement_of
from trainer.text.translation import Phrase, _, n_
from trainer.web.drawing.cached import cached_url_for
from trainer.web.learn.facts_view import FactChip, fact_chip
from trainer.web.screen.message import Message
from trainer.web.screen.setting import Link


class ChipGroup(NamedTuple):
    heading: Phrase
    chips: list[FactChip]


@dataclass(frozen=True, kw_only=True)
class RoundView:
    heading: Phrase
    # The verdict on the round's last sum.
    verdict: Message | None
    summary: Phrase
    groups: list[ChipGroup]
    onward: Link


def run_url(run_name: str) -> str:
    """Return the address at which a run goes on."""
    if run_name not in (MIXED, PLACEMENT):
        return cached_url_for("recall.resume", topic=run_name)
    return cached_url_for("recall.resume")


def round_view(run: RecallRun, last: PuzzleView) -> RoundView:
    """Sum up the round that has just ended."""
    sums = run.round_of(run.latest[0].number)
    stars = sum(sum_.mark.solved for sum_ in sums)
    heading = _("Round done!")
    summary = n_("You found {n} star.", "You found {n} stars.", stars)
    onward = Link(_("Another round"), run_url(run.name))
    if run.name == PLACEMENT:
        heading = _("Now I know where to start!")
        summary = _("We begin with: {topic}.", topic=topics()[placement_of(run.visitor).first_topic].title)
        onward = Link(_("Let's play!"), cached_url_for("path.next_step"))
    verdict = None
    if last.feedback:
        verdict = Message(last.feedback)
    taught = [sum_.puzzle.facts[0] for sum_ in sums if sum_.mark is not PuzzleMark.FIRST_TRY and sum_.mark.solved]
    recalled = [sum_.puzzle.facts[0] for sum_ in sums if sum_.mark is PuzzleMark.FIRST_TRY]
    groups = _what_she_learnt(run, taught, recalled)
    return RoundView(heading=heading, verdict=verdict, summary=summary, groups=groups, onward=onward)


def _what_she_learnt(run: RecallRun, taught: list[Fact], recalled: list[Fact]) -> list[ChipGroup]:
    """Each fact is in the first group that it belongs to."""
    knowledge = own_knowledge(run.visitor)
    today = run.visitor.today.toordinal()

    def became_known(fact: Fact) -> bool:
        return knowledge.memories.get(followed_as(fact) or "", UNMET).first_known_day == today

    listed: set[str] = set()
    groups = []
    for heading, facts in (
        (_("Now you know these!"), filter(became_known, recalled)),
        (_("You worked these out"), taught),
        (_("You remembered these"), recalled),
    ):
        new = {fact.key: fact for fact in facts if fact.key not in listed}
        listed.update(new)
        if new:
            groups.append(ChipGroup(heading, [fact_chip(fact, knowledge) for fact in new.values()]))
    return groups
