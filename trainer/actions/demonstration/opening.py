"""Opening a demonstration, and choosing whose eyes to look through."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from trainer.access import guess_limits
from trainer.access.ownership import own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.demonstration.sample_class import FIRST_PUPIL_ID, TEACHER_ID, SampleClass
from trainer.queries.demonstration.finding import offers_demonstration
from trainer.store import demonstrations
from trainer.store.accounts import logins
from trainer.store.folder import DataFolder
from trainer.text.errors import InputError
from trainer.text.translation import _, language

# The logins in a demonstration's own database. Only the browser that opened it can reach that.
TEACHERS_TOKEN = "teacher"
PUPILS_TOKEN = "pupil"


def open_demonstration(visitor: Visitor) -> Path:
    """Make a demonstration class for this visitor, and return its data folder."""
    if not offers_demonstration(visitor.folder):
        raise InputError(_("This school has turned the demonstration class off."))
    if visitor.folder.short_of_room:
        raise InputError(demonstrations.TOO_MANY)
    guess_limits.count_demonstration(visitor)
    sample_name = f"{visitor.now // demonstrations.SAMPLE_SECONDS:.0f}-{language.get()}"
    path = demonstrations.add(visitor.folder.path, visitor.now, sample_name, lambda empty: _build(visitor, empty))
    with closing(DataFolder(path)) as folder, folder.db.writing():
        logins.save(folder.db, TEACHERS_TOKEN, None, TEACHER_ID, visitor.now)
        logins.save(folder.db, PUPILS_TOKEN, FIRST_PUPIL_ID, None, visitor.now)
    return path


def _build(visitor: Visitor, path: Path) -> None:
    with closing(DataFolder(path)) as folder:
        teacher = replace(visitor, folder=folder, cookie={}, form_key=None, learner=None, teacher_id=TEACHER_ID)
        SampleClass(teacher).build()


def look_through_eyes_of(teacher: Visitor, pupil_id: int) -> None:
    """Make one pupil the person whose pages a demonstration shows."""
    pupil, _school_class = own_pupil(teacher, pupil_id)
    logins.save(teacher.db, PUPILS_TOKEN, pupil.id, None, teacher.now)


def pupil_looked_through(teacher: Visitor) -> int:
    """Return the id of the pupil whose pages a demonstration shows, or 0 if she has been erased."""
    pupil = logins.find(teacher.db, PUPILS_TOKEN, teacher.now).learner
    if pupil is None:
        return 0
    return pupil.id


def end_demonstration(visitor: Visitor) -> None:
    """Delete the demonstration that this visitor is in."""
    demonstrations.delete(visitor.folder.path)
