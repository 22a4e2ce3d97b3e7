"""What “Who is playing?” shows."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.arithmetic.topics import Topic, in_order_of_a_list, topics
from trainer.queries.accounts.accounts import guests_left_here
from trainer.queries.accounts.players import home_topic, name_of_devices_class, players_here
from trainer.school.people import Learner


@dataclass(frozen=True, kw_only=True)
class WhoView:
    players: list[Learner]
    # The class whose device this is. It is None on a family's.
    class_name: str | None
    # Where the present child was going when she was asked.
    wanted_url: str


@dataclass(frozen=True, kw_only=True)
class FamilyView:
    """What a device that is not a class's shows as well."""

    # The child who is logged in, if the device does not remember her.
    unremembered: Learner | None
    guests: list[Learner]
    topics: list[Topic]
    # By each child's id.
    chosen_topics: dict[int, Topic | None]


def who_view(visitor: Visitor, wanted_url: str) -> WhoView:
    return WhoView(players=players_here(visitor), class_name=name_of_devices_class(visitor), wanted_url=wanted_url)


def family_view(visitor: Visitor, who: WhoView) -> FamilyView | None:
    if who.class_name is not None:
        return None
    unremembered = visitor.learner
    if visitor.learner_id in {child.id for child in who.players}:
        unremembered = None
    return FamilyView(
        unremembered=unremembered,
        guests=guests_left_here(visitor),
        topics=in_order_of_a_list(topics().values()),
        chosen_topics={child.id: home_topic(visitor, child) for child in who.players},
    )
