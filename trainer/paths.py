"""Where the shipped templates, static files and puzzle data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the three folders inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
PUZZLES = _ASSETS / "puzzles"
CATALOGUES = _PACKAGE / "locale"
# What to type for `trainer`, where a page tells someone to run it.
COMMAND = "trainer" if _PACKAGE.parent != _ASSETS else "run" if os.name == "nt" else "./run"
# The live database, in the data folder.
DATABASE = "trainer.db"
