"""Which of a list's pupils are here already."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, product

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
    """The known person whom a listed one is taken to be. A match that is not sure needs the teacher's word."""

    # The place of the known person.
    place: int
    is_sure: bool


def match_people(listed: Sequence[Person], known: Sequence[Person], near: bool = True) -> dict[int, Match]:
    """Match listed people with known ones, by their places in `listed`. With `near`, a slip in a name is allowed.

    Each known person accounts for one listed, so namesakes are kept apart.
    """
    matcher = _Matcher(listed, known)
    matcher.match_by(_names_with_keys)
    matcher.match_by(_names)
    # An id alone is not enough: two systems may use the same numbers.
    matcher.match_by(_keys, fits=_share_a_word)
    if near:
        matcher.match_by(_beginnings, fits=_are_near, is_sure=False)
    return matcher.matches


class _Matcher:
    """Matches people in rounds, the surest first. Each round takes only those who are left."""

    def __init__(self, listed: Sequence[Person], known: Sequence[Person]) -> None:
        self._listed = listed
        self._known = known
        self._unmatched_known = set(range(len(known)))
        self.matches: dict[int, Match] = {}

    def match_by(
        self,
        traits: Callable[[Person], Iterable[Hashable]],
        fits: Callable[[Person, Person], bool] | None = None,
        is_sure: bool = True,
    ) -> None:
        """Match each listed person with the first known one who shares a trait with them, and also `fits`."""
        known_with_trait = defaultdict(set)
        for place in self._unmatched_known:
            for trait in traits(self._known[place]):
                known_with_trait[trait].add(place)
        for number, person in enumerate(self._listed):
            if number in self.matches:
                continue
            candidates: set[int] = set()
            for trait in traits(person):
                candidates |= known_with_trait[trait]
            for place in sorted(candidates & self._unmatched_known):
                if fits is None or fits(person, self._known[place]):
                    self.matches[number] = Match(place, is_sure)
                    self._unmatched_known.remove(place)
                    break


def _names(person: Person) -> set[tuple[str, ...]]:
    return set(map(name_words, person.names))


def _keys(person: Person) -> frozenset[str]:
    return person.keys


def _names_with_keys(person: Person) -> Iterable[Hashable]:
    return product(_names(person), person.keys)


def _words(person: Person) -> set[str]:
    """Every word of every name that a person has had."""
    return set(chain.from_iterable(_names(person)))


def _beginnings(person: Person) -> set[str]:
    """The first two letters of each word. Near names have some in common, so not every pair needs comparing."""
    return {word[:2] for word in _words(person)}


def _share_a_word(person: Person, other: Person) -> bool:
    """Whether two people's names have a word in common, or would but for a slip."""
    return bool(_words(person) & _words(other)) or _are_near(person, other)


def _are_near(person: Person, other: Person) -> bool:
    return any(_is_near(name, other_name) for name, other_name in product(_names(person), _names(other)))


def _is_near(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether two names are a typing slip apart, or one lacks a patronymic or has only initials."""
    # “Pupil 11” is no slip for “Pupil 12”.
    if _digits(name) != _digits(other):
        return False
    shorter, longer = sorted((name, other), key=lambda words: len("".join(words)))
    if _is_short_for(shorter, longer):
        return True
    compared = SequenceMatcher(None, " ".join(name), " ".join(other))
    return compared.quick_ratio() >= _NEAR and compared.ratio() >= _NEAR


def _is_short_for(shorter: tuple[str, ...], longer: tuple[str, ...]) -> bool:
    # “A.B.” is two initials.
    words = " ".join(shorter).replace(".", ". ").split()
    if len(words) < 2 or set(words).isdisjoint(longer):
        return False
    return all(word in longer or _is_initial_in(word, longer) for word in words)


def _is_initial_in(word: str, name: tuple[str, ...]) -> bool:
    letters = word.rstrip(".")
    return len(letters) == 1 and any(part.startswith(letters) for part in name)


def _digits(name: tuple[str, ...]) -> list[str]:
    return [character for character in "".join(name) if character.isdigit()]
