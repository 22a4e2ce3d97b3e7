"""A list as the teacher has corrected it in the preview."""

import zlib
from collections import Counter
from dataclasses import dataclass, field, replace

from trainer.roster.lists.cells import joined
from trainer.roster.lists.entry import MAX_NAME, MAX_PUPILS, Entry, LeftOut
from trainer.roster.lists.grid import cell_at
from trainer.roster.lists.matching import Person, match_people
from trainer.roster.lists.reading import Choices, ListReading, names_from_lines
from trainer.text.typed import tidy_name

# For a file with several classes. Otherwise `which` is ONLY and a class's name.
EACH, TOGETHER, ONLY = "each", "together", "only:"


@dataclass(frozen=True)
class Corrections:
    choices: Choices = field(default_factory=Choices)
    which: str = ""
    # By the keys of lines.
    names: dict[str, str] = field(default_factory=dict)
    ticked: frozenset[str] = frozenset()
    answers: dict[str, str] = field(default_factory=dict)
    # The names as plain text: as the page offered them, and as they came back.
    offered: str = ""
    typed: str = ""


@dataclass(frozen=True)
class Line:
    key: str
    # None for a pupil who was typed in.
    sheet: int | None
    entry: Entry
    name: str
    is_taken: bool


def which_classes(reading: ListReading, wish: str, class_name: str) -> str:
    """Empty while the teacher has yet to say."""
    if len(reading.classes) < 2:
        return TOGETHER
    if wish in (EACH, TOGETHER, *(ONLY + name for name in reading.classes)):
        return wish
    same = reading.class_called(class_name)
    return ONLY + same if same else ""


def corrected_lines(reading: ListReading, corrections: Corrections, which: str) -> list[Line]:
    lines = []
    for sheet in reading.sheets:
        for number, entry in enumerate(sheet.entries):
            if not entry.left_out and which.startswith(ONLY) and not entry.is_in(which.removeprefix(ONLY)):
                entry = replace(entry, left_out=LeftOut.OTHER_CLASS)
            if not entry.name:
                row = sheet.sheet.rows[entry.row]
                entry = replace(entry, name=joined(cell_at(row, column) for column in sheet.columns) or joined(row))
            # With another choice of columns or class, it is another line, and what was said of it no longer holds.
            key = f"{sheet.number}-{number}-{zlib.crc32(f'{entry.name}{entry.left_out}'.encode()):x}"
            name = tidy_name(corrections.names.get(key, entry.name)[: 10 * MAX_NAME])
            is_taken = key in corrections.ticked or (key not in corrections.names and not entry.left_out)
            lines.append(Line(key, sheet.number, entry, name, is_taken and bool(name)))
    # Those who were typed in on an earlier visit to the preview.
    for key, name in corrections.names.items():
        if key.startswith("typed-") and key in corrections.ticked and (name := tidy_name(name[: 10 * MAX_NAME])):
            lines.append(typed_line(key, name))
    return _with_typed_changes(lines, corrections)


def typed_line(key: str, name: str) -> Line:
    return Line(key, None, Entry(0, name), name, True)


def _with_typed_changes(lines: list[Line], corrections: Corrections) -> list[Line]:
    """A name changed in the plain text stays tied to its row, so that the next import knows it."""
    if corrections.typed.splitlines() == corrections.offered.splitlines():
        return lines
    before, after = corrections.offered.splitlines()[: 10 * MAX_PUPILS], names_from_lines(corrections.typed)

    def people(names: list[str]) -> list[Person]:
        in_step = len(before) == len(after)
        return [Person((name,), frozenset([str(place)] if in_step else [])) for place, name in enumerate(names)]

    matches = match_people(people(after), people(before))
    kept = {match.place for match in matches.values()}
    dropped = Counter(name for place, name in enumerate(before) if place not in kept)
    unclaimed, ordered = [line for line in lines if line.is_taken], []
    for place, name in enumerate(after):
        if place not in matches:
            ordered.append(typed_line(f"typed-{len(lines) + place}", name))
        elif line := next(
            (one for one in unclaimed if before[matches[place].place] in (one.name, one.entry.name)), None
        ):
            unclaimed.remove(line)
            ordered.append(line if name == before[matches[place].place] else replace(line, name=name))
    for line in unclaimed:
        ordered.append(replace(line, is_taken=dropped[line.name] <= 0))
        dropped[line.name] -= 1
    return ordered + [line for line in lines if not line.is_taken]
