"""Groups within a class. Only teachers see them."""

from typing import NamedTuple

from trainer.school.people import Learner, listed_names
from trainer.text.translation import Phrase, _

MOST_GROUPS = 30
# Each with the least share of a topic's facts that its pupils know.
_BY_KNOWLEDGE = ((0.8, _("{topic}: secure")), (0.4, _("{topic}: on the way")), (0.0, _("{topic}: beginning")))


class Group(NamedTuple):
    """A saved group, or with the id 0 a suggested one."""

    id: int
    name: str
    pupils: list[Learner]

    @property
    def names(self) -> str:
        """The names of its pupils."""
        return listed_names(self.pupils)


def by_knowledge(shares_known: dict[Learner, float], topic: Phrase) -> list[Group]:
    """Sort pupils into up to three groups, by the share of a topic that each knows."""
    left = dict(shares_known)
    groups = []
    for least, name in _BY_KNOWLEDGE:
        pupils = [pupil for pupil, share in left.items() if share >= least]
        left = {pupil: share for pupil, share in left.items() if share < least}
        if pupils:
            groups.append(Group(0, str(Phrase(name.text, {"topic": topic})), pupils))
    return groups
