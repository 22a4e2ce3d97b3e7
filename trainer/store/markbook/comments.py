"""What a teacher says to a pupil. Unlike a mark's note, the pupil sees it."""

from trainer.school.comments import Comment
from trainer.store.connection import Db


def to_pupil(db: Db, learner_id: int) -> list[Comment]:
    """List the comments to a pupil, and to any record that was merged into hers, newest first."""
    sql = """SELECT about, title, text, at FROM comments
        WHERE learner_id = ?1 OR learner_id IN (SELECT id FROM learners WHERE merged_into = ?1) ORDER BY at DESC"""
    return [Comment(*row) for row in db.tuples(sql, [learner_id])]


def save(db: Db, learner_id: int, comment: Comment) -> None:
    """Store a comment in place of any about the same thing. An empty one only takes that away."""
    stale = "DELETE FROM comments WHERE learner_id = ? AND about = ? AND text != ?"
    db.run(stale, [learner_id, comment.about, comment.text])
    if comment.text:
        db.add("comments", {"learner_id": learner_id, **comment._asdict()}, "INSERT OR IGNORE")
