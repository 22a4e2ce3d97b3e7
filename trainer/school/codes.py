"""Login codes: short, with no two characters that look alike, and forgiving to type."""

import secrets

from trainer.text.typed import plain

# Left out: 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G (6), V (U).
ALPHABET = "ACDEFHJKMNPRTUWXY34679"
LENGTH = 9
_SAME_KEY = str.maketrans("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "QWERTYUIOPASDFGHJKLZXCVBNM")
_SAME_LOOK = str.maketrans("АСЕНКМРТХУЗ", "ACEHKMPTXY3")


def new_code(length: int = LENGTH) -> str:
    """Make a random code. The caller checks that nobody has it yet."""
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def grouped(code: str) -> str:
    """A code as it is printed: with a dash after every three characters, or every four if three do not fit."""
    size = 3
    if len(code) % 3:
        size = 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def readings(typed: str, length: int = LENGTH) -> list[str]:
    """The codes that may be meant: Cyrillic is either the wrong keyboard layout or letters that look the same."""
    capitals = plain(typed[:100]).upper()
    packed = "".join(character for character in capitals if character.isalnum())
    candidates = dict.fromkeys((packed.translate(_SAME_KEY), packed.translate(_SAME_LOOK)))
    return [code for code in candidates if len(code) == length and set(code) <= set(ALPHABET)]
