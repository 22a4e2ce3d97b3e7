"""Login codes: short, with no two characters that look alike, and forgiving to type."""

import secrets

from trainer.text.typed import plain

# Left out: 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G (6), V (U).
ALPHABET = "ACDEFHJKMNPRTUWXY34679"
LENGTH = 9
_SAME_KEY = str.maketrans("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "QWERTYUIOPASDFGHJKLZXCVBNM")
_SAME_LOOK = str.maketrans("АСЕНКМРТХУЗ", "ACEHKMPTXY3")


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def grouped(code: str) -> str:
    size = 4 if len(code) % 3 else 3
    return "-".join(code[at : at + size] for at in range(0, len(code), size))


def readings(typed: str, length: int = LENGTH) -> list[str]:
    """The codes that may be meant: Cyrillic is either the wrong keyboard layout or letters that look the same."""
    packed = "".join(c for c in plain(typed[:100]).upper() if c.isalnum())
    both = dict.fromkeys((packed.translate(_SAME_KEY), packed.translate(_SAME_LOOK)))
    return [code for code in both if len(code) == length and set(code) <= set(ALPHABET)]
