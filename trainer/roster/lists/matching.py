"""Which of a list's pupils are here already. An id decides before a name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import chain, product

from trainer.roster.lists.entry import name_words
from trainer.roster.lists.likeness import Words, are_near, letters_of, one_is_short_for_other

# Of the people who share something with a name, only the likest few are compared with it. That keeps 500 names quick.
_MOST_COMPARED = 20


@dataclass(frozen=True)
class Person:
    """Someone on a list, or in a class: every name that they have had, and their ids."""

    names: tuple[str, ...]
    keys: frozenset[str] = frozenset()
    # What sorts of id those are. Only two ids of one sort can contradict each other.
    key_kinds: frozenset[str] = frozenset()

    @cached_property
    def spellings(self) -> set[Words]:
        """Each of their names, as its words."""
        return set(map(name_words, self.names))

    @cached_property
    def words(self) -> set[str]:
        """Every word of every name that they have had."""
        return set(chain.from_iterable(self.spellings))

    def has_another_id_than(self, other: "Person") -> bool:
        """Whether one system has given the two different ids."""
        return bool(self.key_kinds & other.key_kinds) and self.keys.isdisjoint(other.keys)


class Doubt(Enum):
    """Why a match needs the teacher's word."""

    NEAR_NAME = auto()
    # The same name, with another id.
    OTHER_ID = auto()
    # The same id, with an unlike name.
    OTHER_NAME = auto()


@dataclass(frozen=True)
class Match:
    """The known person whom a listed one may be."""

    # The place of the known person.
    place: int
    doubt: Doubt | None = None

    @property
    def is_sure(self) -> bool:
        """Whether nobody need be asked."""
        return self.doubt is None


@dataclass(frozen=True)
class Round:
    """One way to match. It pairs people who share a trait, and who also fit."""

    traits: Callable[[Person], Iterable[Hashable]]
    fits: Callable[[Person, Person], bool] = lambda _listed, _known: True
    doubt: Doubt | None = None


def _spellings(person: Person) -> set[Words]:
    return person.spellings


def _keys(person: Person) -> frozenset[str]:
    return person.keys


def _spellings_with_keys(person: Person) -> Iterable[Hashable]:
    return product(person.spellings, person.keys)


def _parts_of_names(person: Person) -> set[str]:
    """Each word, its beginnings, and the letters of the whole. Near names have several of these in common."""
    beginnings = {word[:length] for word in person.words for length in (1, 3, 5)}
    return person.words | beginnings | set(map(letters_of, person.spellings))


def _ids_agree(person: Person, other: Person) -> bool:
    return not person.has_another_id_than(other)


def _are_near(person: Person, other: Person) -> bool:
    pairs = product(person.spellings, other.spellings)
    return _ids_agree(person, other) and any(are_near(name, other_name) for name, other_name in pairs)


def differ_only_in_fullness(person: Person, other: Person) -> bool:
    """Whether a name of one is a name of the other, but for a middle name or initials."""
    pairs = product(person.spellings, other.spellings)
    return any(one_is_short_for_other(name, other_name) for name, other_name in pairs)


def _are_alike(person: Person, other: Person) -> bool:
    """Whether two people's names have a word in common, or would but for a slip."""
    return bool(person.words & other.words) or _are_near(person, other)


BY_ID = (Round(_spellings_with_keys), Round(_keys, _are_alike))
BY_NAME = (Round(_spellings, _ids_agree),)
BY_NEAR_NAME = (Round(_parts_of_names, _are_near, Doubt.NEAR_NAME),)
BY_NAME_AGAINST_ID = (Round(_spellings, doubt=Doubt.OTHER_ID),)
BY_ID_AGAINST_NAME = (Round(_keys, doubt=Doubt.OTHER_NAME),)


def match_people(
    listed: Sequence[Person], known: Sequence[Person], rounds: Sequence[Round] = (*BY_ID, *BY_NAME, *BY_NEAR_NAME)
) -> dict[int, Match]:
    """Match listed people with known ones, by their places in `listed`. Each round takes only those who are left.

    Each known person accounts for one listed, so namesakes are kept apart.
    """
    matches: dict[int, Match] = {}
    for this_round in rounds:
        taken = {match.place for match in matches.values()}
        known_with_trait = defaultdict(list)
        for place, person in enumerate(known):
            for trait in this_round.traits(person):
                known_with_trait[trait].append(place)
        for number, person in enumerate(listed):
            if number in matches:
                continue
            sharing = [known_with_trait[trait] for trait in this_round.traits(person)]
            for place in _likest(sharing, taken):
                if this_round.fits(person, known[place]):
                    matches[number] = Match(place, this_round.doubt)
                    taken.add(place)
                    break
    return matches


def _likest(sharing_each_trait: list[list[int]], taken: set[int]) -> list[int]:
    """The places of the few free people who share most traits with someone, likest first."""
    shared = Counter(chain.from_iterable(sharing_each_trait))
    free = sorted(shared.keys() - taken)
    return sorted(free, key=shared.__getitem__, reverse=True)[:_MOST_COMPARED]


def ids_were_reissued(listed: Sequence[Person], known: Sequence[Person]) -> bool:
    """Whether most of a list has known names under new ids. Then the ids have changed, and not the pupils."""
    matches = match_people(listed, known, (*BY_ID, *BY_NAME, *BY_NAME_AGAINST_ID))
    contradicted = sum(match.doubt is Doubt.OTHER_ID for match in matches.values())
    return contradicted > max(1, len(matches) / 2)
