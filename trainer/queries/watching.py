"""What a live page watches."""

from dataclasses import dataclass

from trainer.access.ownership import or_404
from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.school.assignment import Assignment
from trainer.school.people import Learner
from trainer.store import events


@dataclass(frozen=True)
class Watch:
    """`ticket` lets a page listen to some topics. `seen` is their latest event when the page was made."""

    ticket: str
    seen: int


def _watch(visitor: Visitor, *topics: str) -> Watch:
    """Call it before reading what the page shows, so that no change can fall between the two."""
    return Watch(visitor.signer.sign("watch", topics), events.latest(visitor.db, topics))


def watched_topics(signer: Signer, ticket: str) -> list[str] | None:
    topics: list[str] | None = signer.read("watch", ticket)
    return topics


def watch_game(visitor: Visitor, key: str) -> Watch:
    return _watch(visitor, events.game_topic(key))


def watch_set(visitor: Visitor, assignment: Assignment) -> Watch:
    return _watch(visitor, events.set_topic(assignment.id), events.class_topic(assignment.class_id))


def watch_job(visitor: Visitor, job_id: int) -> Watch:
    return _watch(visitor, events.job_topic(job_id))


def watch_notices(visitor: Visitor, pupil: Learner) -> Watch:
    return _watch(visitor, events.learner_topic(pupil.id), events.calls_topic(or_404(pupil.class_id)))


def watch_live(visitor: Visitor) -> Watch:
    pupil = or_404(visitor.learner)
    return _watch(visitor, events.live_topic(or_404(pupil.class_id)), events.learner_topic(pupil.id))


def watch_activity(visitor: Visitor, activity_id: int) -> Watch:
    return _watch(visitor, events.activity_topic(activity_id))
