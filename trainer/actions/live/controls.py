"""The buttons on the projector."""

from trainer.access.ownership import own_activity
from trainer.access.visitor import Visitor
from trainer.actions.live.activities import end_activity
from trainer.actions.live.class_game import play_favourite
from trainer.actions.live.rounds import next_question, reveal
from trainer.actions.once import acts_once
from trainer.school.activity import ActivityKind


@acts_once
def press_control(visitor: Visitor, activity_id: int, button: str, at_number: int | None, tie_break: str) -> None:
    """Do what a button on the teacher's screens says. `at_number` is the question that her page showed.

    A press for a question that has passed does nothing, so two devices cannot skip one between them.
    """
    db = visitor.db
    activity, _school_class = own_activity(visitor, activity_id)
    if button == "end":
        end_activity(db, activity, visitor.now)
        return
    if activity.has_ended or at_number not in (None, activity.number):
        return
    if activity.kind is ActivityKind.CLASS_GAME:
        play_favourite(visitor, activity, tie_break)
    elif activity.kind is ActivityKind.ROUND and button == "next":
        next_question(db, activity, visitor.now)
    elif activity.kind is ActivityKind.ROUND and button == "reveal":
        reveal(db, activity, visitor.now)
