"""Whether two names may be one person's. Names are given as their words, from `name_words`."""

from collections import Counter
from difflib import SequenceMatcher

Words = tuple[str, ...]

# “Bors” is near “Boris”, and “Borya” is not.
_NEAR = 0.7


def are_near(name: Words, other: Words) -> bool:
    """Whether two names are a slip in one word apart, or one is short for the other."""
    # “Pupil 11” is no slip for “Pupil 12”.
    if _digits(name) != _digits(other):
        return False
    return (
        one_is_short_for_other(name, other) or _differ_by_a_slip(name, other) or letters_of(name) == letters_of(other)
    )


def one_is_short_for_other(name: Words, other: Words) -> bool:
    """Whether two names differ only in that one lacks a patronymic, or has only initials."""
    shorter, longer = sorted((name, other), key=lambda words: len("".join(words)))
    return _digits(name) == _digits(other) and _is_short_for(shorter, longer)


def letters_of(name: Words) -> str:
    """A name's letters in order, which a lost space or hyphen does not change."""
    return "".join(sorted(filter(str.isalpha, "".join(name))))


def _differ_by_a_slip(name: Words, other: Words) -> bool:
    """Word by word, since a long patronymic would hide the difference between Орлов and Козлов."""
    only_here = list((Counter(name) - Counter(other)).elements())
    only_there = list((Counter(other) - Counter(name)).elements())
    if len(only_here) != 1 or len(only_there) != 1:
        return False
    word = only_here[0]
    other_word = only_there[0]
    if word[0] != other_word[0]:
        return False
    return _differ_in_one_letter(word, other_word) or SequenceMatcher(None, word, other_word).ratio() >= _NEAR


def _differ_in_one_letter(word: str, other: str) -> bool:
    return len(word) == len(other) and sum(map(str.__ne__, word, other)) == 1


def _is_short_for(shorter: Words, longer: Words) -> bool:
    # “A.B.” is two initials.
    words = " ".join(shorter).replace(".", ". ").split()
    if len(words) < 2 or set(words).isdisjoint(longer):
        return False
    return all(word in longer or _is_initial_in(word, longer) for word in words)


def _is_initial_in(word: str, name: Words) -> bool:
    letters = word.rstrip(".")
    return len(letters) == 1 and any(part.startswith(letters) for part in name)


def _digits(name: Words) -> list[str]:
    return [character for character in "".join(name) if character.isdigit()]
