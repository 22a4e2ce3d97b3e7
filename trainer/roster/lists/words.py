"""The patterns in words.toml."""

import re
import tomllib
from pathlib import Path

WORDS = {
    kind: re.compile("|".join(patterns.split()), re.IGNORECASE)
    for kind, patterns in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}


def is_a(kind: str, text: str) -> bool:
    return WORDS[kind].fullmatch(text) is not None
