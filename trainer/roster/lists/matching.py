"""Which of a list's pupils are here already."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from trainer.roster.lists.entry import name_words

# “Bors” is near “Boris”, and “Borya” is not.
_NEAR = 0.85


@dataclass(frozen=True)
class Person:
    """Someone on a list, or in a class: every name that they have had, and their ids."""

    names: tuple[str, ...]
    keys: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Match:
    # The place of the known person.
    place: int
    is_sure: bool


def match_people(listed: Sequence[Person], known: Sequence[Person], near: bool = True) -> dict[int, Match]:
    """By places in `listed`. Each known person accounts for one listed, so namesakes are kept apart."""
    matches: dict[int, Match] = {}
    free = set(range(len(known)))

    def pair(
        marks: Callable[[Person], Iterable[Hashable]], is_sure: bool, fits: Callable[[Person, Person], bool]
    ) -> None:
        bearers = defaultdict(list)
        for place in sorted(free):
            for mark in marks(known[place]):
                bearers[mark].append(place)
        for number, person in enumerate(listed):
            if number not in matches:
                places = sorted({place for mark in marks(person) for place in bearers[mark]} & free)
                found = next((place for place in places if fits(person, known[place])), None)
                if found is not None:
                    matches[number] = Match(found, is_sure)
                    free.remove(found)

    pair(_names_with_keys, True, _always)
    pair(_names, True, _always)
    # An id alone is not enough: two systems may use the same numbers.
    pair(lambda person: person.keys, True, _share_a_word)
    if near:
        pair(_beginnings, False, _are_near)
    return matches


def _names(person: Person) -> set[tuple[str, ...]]:
    return set(map(name_words, person.names))


def _names_with_keys(person: Person) -> list[Hashable]:
    return [(name, key) for name in _names(person) for key in person.keys]


def _beginnings(person: Person) -> set[str]:
    """Near names have one in common, so not every pair needs comparing."""
    return {word[:2] for name in _names(person) for word in name}


def _always(_one: Person, _other: Person) -> bool:
    return True


def _share_a_word(one: Person, other: Person) -> bool:
    return any(set(name) & set(rival) for name in _names(one) for rival in _names(other)) or _are_near(one, other)


def _are_near(one: Person, other: Person) -> bool:
    return any(_is_near(name, rival) for name in _names(one) for rival in _names(other))


def _is_near(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """A typing slip apart, or one lacks a patronymic or has only initials."""
    # “Pupil 11” is no slip for “Pupil 12”.
    if _digits(name) != _digits(other):
        return False
    shorter, longer = sorted((name, other), key=lambda words: len("".join(words)))
    words = [word for part in shorter for word in part.replace(".", ". ").split()]
    if len(words) > 1 and set(words) & set(longer) and all(_is_in(word, longer) for word in words):
        return True
    compared = SequenceMatcher(None, " ".join(name), " ".join(other))
    return compared.quick_ratio() >= _NEAR and compared.ratio() >= _NEAR


def _is_in(word: str, name: tuple[str, ...]) -> bool:
    letters = word.rstrip(".")
    return word in name or (len(letters) == 1 and any(part.startswith(letters) for part in name))


def _digits(name: tuple[str, ...]) -> list[str]:
    return [c for word in name for c in word if c.isdigit()]
