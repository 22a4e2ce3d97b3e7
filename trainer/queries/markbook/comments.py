"""Reading what a teacher has said to a pupil."""

from trainer.access.visitor import Visitor
from trainer.school.comments import Comment
from trainer.store.markbook import comments

_MOST_SHOWN = 3
_SECONDS_SHOWN = 21 * 86400


def own_comments(visitor: Visitor) -> list[Comment]:
    """List the latest comments to the visitor, for her front page."""
    if visitor.by_tapped_name:
        return []
    latest = comments.to_pupil(visitor.db, visitor.learner_id)[:_MOST_SHOWN]
    return [comment for comment in latest if visitor.now - comment.at < _SECONDS_SHOWN]


def comment_about(visitor: Visitor, learner_id: int, about: str = "") -> str:
    """Return what was said to a pupil about a column of the markbook, or in general."""
    return next((comment.text for comment in comments.to_pupil(visitor.db, learner_id) if comment.about == about), "")
