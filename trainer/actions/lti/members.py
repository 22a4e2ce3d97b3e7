"""Keeping a class's list in step with its course."""

from dataclasses import replace

from trainer.access.ownership import or_404
from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.actions.accounts.merging import merge
from trainer.actions.classes.enrolling import add_pupil
from trainer.actions.classes.pupils import announce_pupil, place_pupil
from trainer.actions.once import acts_once
from trainer.lti.course import Course, CourseMember
from trainer.lti.launch import Member, Role
from trainer.lti.services import Services
from trainer.queries.classes.class_lists import as_person
from trainer.queries.lti.courses import classes_for_course, erased_members, own_course, person_hash
from trainer.roster.lists.matching import Person, match_people
from trainer.store.accounts import learners
from trainer.store.classes import classes, listings
from trainer.store.connection import Db
from trainer.store.lti import courses, platforms
from trainer.text.errors import InputError
from trainer.text.translation import _


def services_for(db: Db, course: Course, now: float) -> Services:
    return Services(or_404(platforms.find(db, course.platform_id)), platforms.private_key(db), now)


def update_list(db: Db, signer: Signer, course: Course, now: float) -> None:
    """A failure changes nobody, and is kept for the teacher to read."""
    if not course.members_url or or_404(classes.find(db, course.class_id)).archived:
        return
    try:
        members = services_for(db, course, now).members(course.members_url)
        if not members:
            raise InputError(_("The platform sent an empty list, so nobody was changed."))
        with db.writing():
            _follow_list(db, signer, or_404(courses.find(db, course.id)), members, now)
        fault = None
    except InputError as error:
        fault = error.phrase
    courses.change(db, course.id, asked_at=now, fault=courses.stored_fault(fault))


def _follow_list(db: Db, signer: Signer, course: Course, members: list[Member], now: float) -> None:
    pupils = {member.subject: member for member in members if member.role is Role.PUPIL}
    for known in courses.members(db, course.id):
        if known.subject in pupils:
            _is_still_here(db, course, known, pupils.pop(known.subject).name, now)
        elif known.learner_id is None:
            courses.delete_member(db, known.id)
            courses.forget_seen(db, course.id, person_hash(signer, course.platform_id, known.subject))
        elif not known.has_left:
            _set_left(db, course, known, True)
    _add_members(db, signer, course, list(pupils.values()), now)


def _is_still_here(db: Db, course: Course, known: CourseMember, name: str, now: float) -> None:
    if known.has_left:
        _set_left(db, course, known, False)
    pupil = learners.account_of(db, known.learner_id) if known.learner_id else None
    if name and name != known.name:
        courses.change_member(db, known.id, name=name)
        # A name that the teacher has typed is hers to change.
        if pupil and pupil.name == (known.name or _unnamed(pupil.id)):
            place_pupil(db, pupil, name, or_404(pupil.class_id), now)


def _set_left(db: Db, course: Course, known: CourseMember, has_left: bool) -> None:
    courses.change_member(db, known.id, has_left=has_left)
    pupil = learners.account_of(db, or_404(known.learner_id))
    if pupil and pupil.class_id == course.class_id:
        learners.change(db, pupil.id, archived=has_left)
        announce_pupil(db, pupil, course.class_id)


def _unnamed(learner_id: int) -> str:
    """Where the platform withholds names. It is the same in every language."""
    return f"№ {learner_id}"


def _new_pupil(db: Db, course: Course, name: str, now: float) -> int:
    learner_id = add_pupil(db, course.class_id, name, now)
    if not name:
        learners.change(db, learner_id, name=_unnamed(learner_id))
    return learner_id


def _card_matches(db: Db, course: Course, names: list[str]) -> dict[int, int]:
    """By each name's place: a pupil of the class who may bear it, and is not yet tied to a member."""
    known = courses.members(db, course.id)
    tied = {or_404(learners.by_id(db, one)).account_id for m in known for one in (m.learner_id, m.match_id) if one}
    free = [pupil for pupil in learners.of_class(db, course.class_id) if pupil.id not in tied]
    matches = match_people(
        [Person((name,)) for name in names], [as_person(pupil, listings.of_pupil(db, pupil.id)) for pupil in free]
    )
    return {place: free[match.place].id for place, match in matches.items()}


def _add_members(db: Db, signer: Signer, course: Course, members: list[Member], now: float) -> None:
    """One who may have a card already waits for the teacher's word. One who was erased is passed over."""
    seen = courses.seen(db, course.id)
    members = [one for one in members if person_hash(signer, course.platform_id, one.subject) not in seen]
    if not members:
        return
    matches = _card_matches(db, course, [member.name for member in members])
    for place, member in enumerate(members):
        tie = (
            {"match_id": matches[place]}
            if place in matches
            else {"learner_id": _new_pupil(db, course, member.name, now)}
        )
        person = person_hash(signer, course.platform_id, member.subject)
        courses.add_member(db, course.id, member.subject, person, member.name, **tie)


def pupil_for(db: Db, signer: Signer, course: Course, member: Member, now: float) -> int:
    """Whom a launch logs in. Until a match is confirmed that is a pupil of their own, whose work can be merged."""
    _add_members(db, signer, course, [member], now)
    known = next((one for one in courses.members(db, course.id) if one.subject == member.subject), None)
    if known is None:
        raise InputError(_("Your data here was erased. Ask your teacher to let you back in."))
    _is_still_here(db, course, known, member.name, now)
    learner_id = known.learner_id or _new_pupil(db, course, member.name or known.name, now)
    courses.change_member(db, known.id, learner_id=learner_id)
    return learner_id


@acts_once
def confirm_matches(visitor: Visitor, class_id: int, answers: dict[str, str]) -> None:
    """An answer is `same` or `other`, under the ids of the member and the match."""
    db, course = visitor.db, own_course(visitor, class_id)
    for member in courses.members(db, course.id):
        answer = answers.get(f"{member.id}-{member.match_id}")
        if member.match_id is None or answer not in ("same", "other"):
            continue
        learner_id = member.learner_id
        if answer == "same":
            card = or_404(learners.account_of(db, member.match_id))
            own = learners.account_of(db, learner_id) if learner_id else None
            if own and own.id != card.id:
                merge(db, own, card, visitor.now)
            learners.change(db, card.id, archived=False)
            announce_pupil(db, card, class_id)
            learner_id = learner_id or card.id
        learner_id = learner_id or _new_pupil(db, course, member.name, visitor.now)
        courses.change_member(db, member.id, learner_id=learner_id, match_id=None)


@acts_once
def let_erased_back(visitor: Visitor, class_id: int) -> None:
    course = own_course(visitor, class_id)
    for person in erased_members(visitor, course):
        courses.forget_seen(visitor.db, course.id, person)


@acts_once
def use_other_class(visitor: Visitor, class_id: int, other_id: int | None) -> int:
    """The course's pupils join a class that the teacher has already, and the one that a launch made is archived."""
    db, course = visitor.db, own_course(visitor, class_id)
    other = or_404(next((one for one in classes_for_course(visitor, course) if one.id == other_id), None))
    members, moved = courses.members(db, course.id), replace(course, class_id=other.id)
    matches = _card_matches(db, moved, [member.name for member in members])
    for pupil in learners.of_class(db, class_id):
        place_pupil(db, pupil, pupil.name, other.id, visitor.now)
    for place, member in enumerate(members):
        courses.change_member(db, member.id, match_id=member.match_id or matches.get(place))
    courses.change(db, course.id, class_id=other.id)
    for colleague in classes.teacher_ids(db, class_id):
        classes.set_teachers(db, other.id, [*classes.teacher_ids(db, other.id), colleague])
    classes.change(db, class_id, archived=True)
    return other.id
