"""Runs of recall: which facts a learner is offered when she names no topic."""

from collections.abc import Collection, Mapping

from trainer.arithmetic.memory import Memory
from trainer.arithmetic.topics import Topic, topics_within

ROUND_SIZE = 15
# The names of the runs that are not on a topic.
MIXED = ""
PLACEMENT = "placement"
# A long topic is left early by a learner who has had so many of its facts right, and none wrong.
_ENOUGH_TO_LEAVE = 8
_LONG_TOPIC = 20


def keys_on_offer(memories: Mapping[str, Memory], skipped: Collection[str], signs: str, tables_to: int) -> list[str]:
    """List the facts that a learner may be asked, in the order in which they are learnt.

    Of a topic that is skipped, only the facts that she has already been asked or has missed come back.
    """
    keys: dict[str, None] = {}
    for topic in topics_within(signs, tables_to):
        own_keys = topic.followed(tables_to)
        met = [key for key in own_keys if key in memories and memories[key].due_day is not None]
        if topic.key in skipped or _has_outgrown(topic, [memories[key] for key in met]):
            keys |= dict.fromkeys(met)
        else:
            keys |= dict.fromkeys(own_keys)
    return list(keys)


def _has_outgrown(topic: Topic, met: list[Memory]) -> bool:
    if len(topic.followed()) <= _LONG_TOPIC:
        return False
    return len(met) >= _ENOUGH_TO_LEAVE and not any(memory.misses for memory in met)
