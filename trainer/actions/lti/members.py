"""Keeping a class's list in step with its course."""

from trainer.access.ownership import or_404
from trainer.access.signing import Signer
from trainer.actions.classes.enrolling import add_pupil
from trainer.actions.classes.pupils import announce_pupil, place_pupil
from trainer.lti.course import Course, CourseMember
from trainer.lti.launch import Member, Role
from trainer.lti.services import Services
from trainer.queries.classes.recognising import as_person
from trainer.queries.lti.courses import person_hash, pupil_of_member
from trainer.roster.lists.matching import Person, match_people
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.classes import classes, listings
from trainer.store.connection import Db
from trainer.store.lti import courses, platforms
from trainer.text.errors import InputError
from trainer.text.translation import _


def services_for(db: Db, course: Course, now: float) -> Services:
    """The services of a course's platform."""
    platform = or_404(platforms.find(db, course.platform_id))
    return Services(platform, platforms.private_key(db), now)


def update_list(db: Db, signer: Signer, course: Course, now: float) -> None:
    """Ask the platform who is in a course, and make the class follow.

    A failure changes nobody, and is kept for the teacher to read.
    """
    if not course.members_url:
        return
    if or_404(classes.find(db, course.class_id)).archived:
        return
    fault = None
    try:
        members = services_for(db, course, now).members(course.members_url)
        if not members:
            raise InputError(_("The platform sent an empty list, so nobody was changed."))
        pupils = [one for one in members if one.role is Role.PUPIL and not is_teacher(db, signer, course, one)]
        # Before the lock, since comparing hundreds of names takes a while.
        cards = _cards_of_newcomers(db, signer, course, pupils)
        with db.writing():
            # The course may have been given another class meanwhile. The next update then follows the list.
            if or_404(courses.find(db, course.id)).class_id != course.class_id:
                return
            _follow_list(db, signer, course, pupils, now)
            _add_newcomers(db, signer, course, pupils, cards, now)
    except InputError as error:
        fault = error.phrase
    courses.change(db, course.id, asked_at=now, fault=courses.stored_fault(fault))


def teacher_id_of(db: Db, signer: Signer, platform_id: int, member: Member) -> int | None:
    """The id of a member's account, if the platform has ever launched them as a teacher."""
    return platforms.teacher_of(db, platform_id, person_hash(signer, platform_id, member.subject))


def is_teacher(db: Db, signer: Signer, course: Course, member: Member) -> bool:
    """Whether someone whom a course calls a learner is a teacher, as Moodle's non-editing teachers are.

    One who was this course's pupil before she taught another course stays its pupil, and keeps her work.
    """
    teacher_id = teacher_id_of(db, signer, course.platform_id, member)
    if teacher_id is None:
        return False
    if teacher_id in classes.teacher_ids(db, course.class_id):
        return True
    return courses.member_with_subject(db, course.id, member.subject) is None


def _follow_list(db: Db, signer: Signer, course: Course, pupils: list[Member], now: float) -> None:
    """Note which of the members that a course had are still listed."""
    listed = {member.subject: member for member in pupils}
    for known in courses.members(db, course.id):
        if known.subject in listed:
            _note_still_here(db, course, known, listed[known.subject].name, now)
        elif known.learner_id is None:
            courses.delete_member(db, known.id)
            courses.forget_seen(db, course.id, person_hash(signer, course.platform_id, known.subject))
        elif not known.has_left:
            _set_left(db, course, known, has_left=True)


def _note_still_here(db: Db, course: Course, known: CourseMember, name: str, now: float) -> None:
    """Bring back a member who had left, and follow a change of their name."""
    if known.has_left:
        _set_left(db, course, known, has_left=False)
    if not name or name == known.name:
        return
    courses.change_member(db, known.id, name=name)
    pupil = pupil_of_member(db, known)
    if pupil is None:
        return
    # A name that the teacher has typed is hers to change.
    name_from_platform = known.name or _stand_in_name(pupil.id)
    if pupil.name == name_from_platform:
        place_pupil(db, pupil, name, or_404(pupil.class_id), now)


def _set_left(db: Db, course: Course, known: CourseMember, has_left: bool) -> None:
    """Note that a member has left or come back, and archive or restore their pupil if she is in the course's class."""
    courses.change_member(db, known.id, has_left=has_left)
    pupil = learners.account_of(db, or_404(known.learner_id))
    if pupil and pupil.class_id == course.class_id:
        learners.change(db, pupil.id, archived=has_left)
        announce_pupil(db, pupil, course.class_id)


def _stand_in_name(learner_id: int) -> str:
    """A name for a pupil whose own the platform withholds. It is the same in every language."""
    return f"№ {learner_id}"


def add_course_pupil(db: Db, course: Course, name: str, now: float) -> int:
    """Add a pupil to a course's class, and return the id. One with no name gets a number."""
    learner_id = add_pupil(db, course.class_id, name, now)
    if not name:
        learners.change(db, learner_id, name=_stand_in_name(learner_id))
    return learner_id


def match_cards(db: Db, course: Course, names: list[str]) -> dict[int, int]:
    """Find the class's pupils who may bear these names, and are not yet tied to a member.

    Returns each such pupil's id under the name's place in the list.
    """
    free_pupils = _free_pupils(db, course)
    in_course = [Person((name,)) for name in names]
    in_class = [as_person(pupil, listings.of_pupil(db, pupil.id)) for pupil in free_pupils]
    matches = match_people(in_course, in_class)
    return {place: free_pupils[match.place].id for place, match in matches.items()}


def _free_pupils(db: Db, course: Course) -> list[Learner]:
    """The class's pupils whom no member logs in as, or has as an unconfirmed match."""
    tied_ids = set()
    for member in courses.members(db, course.id):
        for learner_id in (member.learner_id, member.match_id):
            if learner_id:
                tied_ids.add(or_404(learners.by_id(db, learner_id)).account_id)
    return [pupil for pupil in learners.of_class(db, course.class_id) if pupil.id not in tied_ids]


def _newcomers(db: Db, signer: Signer, course: Course, members: list[Member]) -> dict[str, Member]:
    """The members whom a course has never had, by their hashes. That passes over any who were erased."""
    seen = courses.seen(db, course.id)
    by_hash = {person_hash(signer, course.platform_id, member.subject): member for member in members}
    return {person: member for person, member in by_hash.items() if person not in seen}


def _cards_of_newcomers(db: Db, signer: Signer, course: Course, members: list[Member]) -> dict[str, int]:
    """The id of the pupil with a card whom each new member may be, by the member's subject."""
    newcomers = list(_newcomers(db, signer, course, members).values())
    if not newcomers:
        return {}
    matches = match_cards(db, course, [member.name for member in newcomers])
    return {newcomers[place].subject: learner_id for place, learner_id in matches.items()}


def _add_newcomers(
    db: Db, signer: Signer, course: Course, members: list[Member], cards: dict[str, int], now: float
) -> None:
    """Give each new member a pupil, except that one who may have a card already waits for the teacher's word."""
    newcomers = _newcomers(db, signer, course, members)
    if not newcomers:
        return
    # Since the names were compared, a card may have been tied to someone else, or erased.
    free_ids = {pupil.id for pupil in _free_pupils(db, course)}
    for person, member in newcomers.items():
        match_id = cards.get(member.subject)
        learner_id = None
        if match_id not in free_ids:
            match_id = None
            learner_id = add_course_pupil(db, course, member.name, now)
        courses.add_member(db, course.id, member.subject, person, member.name, learner_id=learner_id, match_id=match_id)


def pupil_for(db: Db, signer: Signer, course: Course, member: Member, now: float) -> int:
    """The id of the pupil whom a member's launch logs in, who is added if need be.

    Until a match with a card is confirmed, that is a pupil of the member's own, whose work can be merged later.
    """
    cards = _cards_of_newcomers(db, signer, course, [member])
    _add_newcomers(db, signer, course, [member], cards, now)
    known = courses.member_with_subject(db, course.id, member.subject)
    if known is None:
        raise InputError(_("Your data here was erased. Ask your teacher to let you back in."))
    _note_still_here(db, course, known, member.name, now)
    learner_id = known.learner_id
    if learner_id is None:
        learner_id = add_course_pupil(db, course, member.name or known.name, now)
    courses.change_member(db, known.id, learner_id=learner_id)
    return learner_id
