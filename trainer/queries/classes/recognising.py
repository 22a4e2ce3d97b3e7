"""Finding which lines of a list are pupils whom the teacher has already."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import own_classes
from trainer.roster.lists import matching
from trainer.roster.lists.corrections import Line
from trainer.roster.lists.matching import Doubt, Person, Round, match_people
from trainer.roster.lists.reading import class_key
from trainer.school.people import Learner, SchoolClass
from trainer.store.accounts import learners
from trainer.store.classes import listings


class Where(StrEnum):
    """Where a pupil is, as seen from the class that a list is for."""

    HERE = "here"
    ARCHIVED = "archived"
    # In another class now, and once in this one.
    MOVED = "moved"
    ELSEWHERE = "elsewhere"


class Decision(StrEnum):
    """What to do with a line that seems to be a pupil: leave that pupil be, bring them here, or add a new one."""

    LEAVE = "leave"
    BRING = "bring"
    NEW = "new"


@dataclass(frozen=True)
class Known:
    """A pupil whom a line seems to be, and what is to be done."""

    pupil: Learner
    where: Where
    doubt: Doubt | None
    decision: Decision

    @property
    def is_surely_here(self) -> bool:
        """Whether the pupil is beyond doubt in the class already, so that there is nothing to check."""
        return self.where is Where.HERE and self.doubt is None


@dataclass
class ClassPlan:
    """What will be done with the lines of a list that go to one class."""

    name: str
    # None if the class has yet to be made.
    school_class: SchoolClass | None
    lines: list[Line]
    # By the keys of lines.
    known: dict[str, Known] = field(default_factory=dict)
    # In the class, and not on the list.
    unlisted: list[Learner] = field(default_factory=list)

    @property
    def class_id(self) -> int | None:
        """The id of the class, if it exists already."""
        if self.school_class is None:
            return None
        return self.school_class.id

    @property
    def newcomers(self) -> list[Line]:
        """The lines that will become new pupils."""
        newcomers = []
        for line in self.lines:
            known = self.known.get(line.key)
            if known is None or known.decision is Decision.NEW:
                newcomers.append(line)
        return newcomers

    @property
    def renamed(self) -> list[Line]:
        """The lines of known pupils whose names the teacher has corrected in the preview."""
        renamed = []
        for line in self.lines:
            known = self.known.get(line.key)
            if known and known.decision is not Decision.NEW and line.name not in (line.entry.name, known.pupil.name):
                renamed.append(line)
        return renamed

    @property
    def namesakes(self) -> list[str]:
        """The newcomers' names that are on the list more than once."""
        counts = Counter(line.name for line in self.lines)
        new_names = dict.fromkeys(line.name for line in self.newcomers)
        return [name for name in new_names if counts[name] > 1]


_IN_THE_CLASS = (Where.HERE, Where.ARCHIVED)
_ONCE_IN_THE_CLASS = (*_IN_THE_CLASS, Where.MOVED)


def as_listed(visitor: Visitor, line: Line) -> Person:
    """A line's names and ids. The ids are hashed, so that they can be stored."""
    keys = frozenset(visitor.signer.keyed_hash("listed", key) for key in line.entry.keys)
    kinds = frozenset(visitor.signer.keyed_hash("kind of id", kind) for kind in line.entry.key_kinds)
    return Person((line.name, line.entry.name), keys, kinds)


def as_person(pupil: Learner, listing: listings.Listing) -> Person:
    """A pupil with every name and id by which a list might know them."""
    # The class's own exports tell namesakes apart by their numbers.
    names = (pupil.name, pupil.listed_name, *listing.names)
    return Person(names, frozenset(listing.keys), frozenset(listing.key_kinds))


class Recogniser:
    """Fills in what some plans know of their lines. Each pupil is given to one line."""

    def __init__(self, visitor: Visitor, plans: list[ClassPlan], answers: dict[str, str]) -> None:
        self._plans = plans
        self._answers = answers
        self._classes = {school_class.id: school_class for school_class in own_classes(visitor)}
        self._unclaimed: dict[int, Learner] = {}
        for class_id in self._classes:
            for pupil in learners.of_class(visitor.db, class_id):
                self._unclaimed[pupil.id] = pupil
        self._listings = listings.of_pupils(visitor.db, self._unclaimed)
        self._people = {pupil.id: as_person(pupil, self._listings[pupil.id]) for pupil in self._unclaimed.values()}
        self._listed = {line.key: as_listed(visitor, line) for plan in plans for line in plan.lines}

    def fill_in_plans(self, *, near: bool) -> None:
        """Match by ids and then by names, in a line's own class first. `near` also takes similar names."""
        self._guess_kinds_of_old_ids()
        for plan in self._plans:
            self._find_renamed_class(plan)
            self._distrust_reissued_ids(plan)
        self._match(_IN_THE_CLASS, matching.BY_ID)
        self._match(tuple(Where), matching.BY_ID)
        self._match(_IN_THE_CLASS, matching.BY_NAME)
        self._match((Where.MOVED,), matching.BY_NAME)
        if near:
            self._match(_ONCE_IN_THE_CLASS, matching.BY_NEAR_NAME)
        self._match((Where.ELSEWHERE,), matching.BY_NAME)
        self._match(_ONCE_IN_THE_CLASS, matching.BY_NAME_AGAINST_ID)
        self._match(tuple(Where), matching.BY_ID_AGAINST_NAME)
        for plan in self._plans:
            plan.unlisted = self._unclaimed_in(plan, (Where.HERE,))
            for known in plan.known.values():
                if known.where is Where.HERE and known.decision is Decision.NEW:
                    plan.unlisted.append(known.pupil)

    def _guess_kinds_of_old_ids(self) -> None:
        """Take ids that were stored without their kind to be of this list's, if it has some of them."""
        old = {pupil_id: person for pupil_id, person in self._people.items() if person.keys and not person.key_kinds}
        old_keys = frozenset[str]().union(*(person.keys for person in old.values()))
        kinds = frozenset[str]().union(*(line.key_kinds for line in self._listed.values() if line.keys & old_keys))
        for pupil_id, person in old.items():
            self._people[pupil_id] = replace(person, key_kinds=kinds)

    def _find_renamed_class(self, plan: ClassPlan) -> None:
        """If a list's class is not there by that name, look for it by its pupils' ids. Next year's is another class."""
        if plan.school_class or not plan.lines or class_key(plan.lines[0].entry.class_name) != class_key(plan.name):
            return
        keys = frozenset[str]().union(*(self._listed[line.key].keys for line in plan.lines))
        pupils_in = Counter(pupil.class_id for pupil in self._unclaimed.values() if self._people[pupil.id].keys & keys)
        taken_ids = {other.class_id for other in self._plans}
        for school_class in self._classes.values():
            is_free = not school_class.archived and school_class.id not in taken_ids
            is_same_year = _year_in(school_class.name) in ("", _year_in(plan.name))
            if is_free and is_same_year and 2 * pupils_in[school_class.id] > len(plan.lines):
                plan.school_class = school_class

    def _distrust_reissued_ids(self, plan: ClassPlan) -> None:
        listed = [self._listed[line.key] for line in plan.lines]
        in_class = [self._people[pupil.id] for pupil in self._unclaimed_in(plan, _IN_THE_CLASS)]
        if matching.ids_were_reissued(listed, in_class):
            for line in plan.lines:
                self._listed[line.key] = Person(self._listed[line.key].names)

    def _match(self, places: tuple[Where, ...], rounds: Sequence[Round]) -> None:
        """Match each plan's remaining lines with the unclaimed pupils in these places."""
        for plan in self._plans:
            lines = [line for line in plan.lines if line.key not in plan.known]
            if not lines:
                continue
            pupils = self._unclaimed_in(plan, places)
            listed = [self._listed[line.key] for line in lines]
            candidates = [self._people[pupil.id] for pupil in pupils]
            for place, match in match_people(listed, candidates, rounds).items():
                self._claim(plan, lines[place], pupils[match.place], match.doubt)

    def _claim(self, plan: ClassPlan, line: Line, pupil: Learner, doubt: Doubt | None) -> None:
        del self._unclaimed[pupil.id]
        where = self._where(pupil, plan)
        if doubt in (Doubt.OTHER_ID, Doubt.OTHER_NAME):
            usual = Decision.NEW
        elif where is Where.ELSEWHERE:
            usual = self._usual_for_outsider(plan, pupil, self._listed[line.key])
        else:
            is_same_name = matching.differ_only_in_fullness(self._listed[line.key], self._people[pupil.id])
            usual = _usual_for_own_pupil(plan, where, doubt, is_same_name)
        decision = self._answer_about(line, pupil) or usual
        plan.known[line.key] = Known(pupil=pupil, where=where, doubt=doubt, decision=decision)

    def _unclaimed_in(self, plan: ClassPlan, places: tuple[Where, ...]) -> list[Learner]:
        pupils = [pupil for pupil in self._unclaimed.values() if self._where(pupil, plan) in places]
        return sorted(pupils, key=lambda pupil: (pupil.archived, pupil.class_archived, pupil.id))

    def _where(self, pupil: Learner, plan: ClassPlan) -> Where:
        if pupil.class_id == plan.class_id:
            if pupil.archived:
                return Where.ARCHIVED
            return Where.HERE
        if plan.class_id in self._listings[pupil.id].class_ids:
            return Where.MOVED
        return Where.ELSEWHERE

    def _usual_for_outsider(self, plan: ClassPlan, pupil: Learner, listed: Person) -> Decision:
        """What to do, unless the teacher says otherwise, about a pupil who has never been in the plan's class."""
        own_class_is_listed_too = any(other.class_id == pupil.class_id for other in self._plans)
        if own_class_is_listed_too:
            return Decision.BRING
        if listed.keys.isdisjoint(self._people[pupil.id].keys):
            return Decision.NEW
        if plan.school_class and not (pupil.archived or pupil.class_archived):
            return Decision.LEAVE
        return Decision.BRING

    def _answer_about(self, line: Line, pupil: Learner) -> Decision | None:
        """The teacher's own decision. It names its pupil, as the class may have changed since the preview."""
        for decision in Decision:
            if self._answers.get(line.key) == f"{decision}:{pupil.id}":
                return decision
        return None


def _usual_for_own_pupil(plan: ClassPlan, where: Where, doubt: Doubt | None, is_same_name: bool) -> Decision:
    """What to do, unless the teacher says otherwise, about a pupil who is or was in the plan's class."""
    # A near name that comes alone, or is a slip away from a leaver's, is more likely a new pupil. The preview asks.
    is_only_like_a_leavers = where is not Where.HERE and not is_same_name
    if doubt and (len(plan.lines) == 1 or is_only_like_a_leavers):
        return Decision.NEW
    if where is Where.ARCHIVED:
        return Decision.BRING
    return Decision.LEAVE


def _year_in(class_name: str) -> str:
    """The first number in a class's name, or nothing."""
    return "".join(re.findall("[0-9]+", class_name)[:1])
