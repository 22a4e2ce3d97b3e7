"""Where the shipped templates, static files and puzzle data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the three folders inside the package; a checkout keeps them beside it.
_IS_WHEEL = (_PACKAGE / "assets").is_dir()


def _assets_folder() -> Path:
    if _IS_WHEEL:
        return _PACKAGE / "assets"
    return _PACKAGE.parent


def _command() -> str:
    if _IS_WHEEL:
        return "trainer"
    if os.name == "nt":
        return "run"
    return "./run"


TEMPLATES = _assets_folder() / "templates"
STATIC = _assets_folder() / "static"
PUZZLES = _assets_folder() / "puzzles"
CATALOGUES = _PACKAGE / "locale"
# What to type for `trainer`, where a page tells someone to run it.
COMMAND = _command()
# The live database, in the data folder.
DATABASE = "trainer.db"
