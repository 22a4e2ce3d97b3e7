"""The patterns in words.toml."""

import re
import tomllib
from pathlib import Path


def _read_patterns() -> dict[str, re.Pattern[str]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    patterns = {}
    for kind, alternatives in tomllib.loads(text).items():
        patterns[kind] = re.compile("|".join(alternatives.split()), re.IGNORECASE)
    return patterns


WORDS = _read_patterns()


def is_a(kind: str, text: str) -> bool:
    """Whether the whole of a text is one of the words of a kind, such as `adult_role`."""
    return WORDS[kind].fullmatch(text) is not None
