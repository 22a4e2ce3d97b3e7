"""A list as the teacher has corrected it in the preview."""

import zlib
from collections import Counter
from dataclasses import dataclass, field, replace

from trainer.roster.lists.cells import joined
from trainer.roster.lists.entry import MAX_NAME, MAX_PUPILS, Entry, LeftOut
from trainer.roster.lists.grid import cell_at
from trainer.roster.lists.matching import Person, match_people
from trainer.roster.lists.reading import Choices, ListReading, SheetReading, names_from_lines
from trainer.text.typed import tidy_name

# For a file with several classes. Otherwise `which` is ONLY and a class's name.
EACH = "each"
TOGETHER = "together"
ONLY = "only:"
# How the key of a line begins, if the teacher typed it in.
_TYPED = "typed-"


@dataclass(frozen=True)
class Corrections:
    """Everything that the teacher has said in the preview."""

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
    """One line of the preview: an entry of the list, its name as corrected, and whether it is to be a pupil."""

    key: str
    # None for a pupil who was typed in.
    sheet: int | None
    entry: Entry
    name: str
    is_taken: bool


def which_classes(reading: ListReading, wish: str, class_name: str) -> str:
    """Which classes of a list to take: EACH, TOGETHER, or ONLY and a name. Empty until the teacher says."""
    if len(reading.classes) < 2:
        return TOGETHER
    if wish in (EACH, TOGETHER, *(ONLY + name for name in reading.classes)):
        return wish
    if name_in_list := reading.class_called(class_name):
        return ONLY + name_in_list
    return ""


def corrected_lines(reading: ListReading, corrections: Corrections, which: str) -> list[Line]:
    """The lines of the preview: every entry of the list as the teacher has corrected it, and any that were typed in."""
    lines = []
    for sheet in reading.sheets:
        for number, entry in enumerate(sheet.entries):
            shown = _as_shown(entry, sheet, which)
            lines.append(_corrected_line(shown, sheet.number, number, corrections))
    lines += _lines_typed_earlier(corrections)
    return _with_typed_changes(lines, corrections)


def _as_shown(entry: Entry, sheet: SheetReading, which: str) -> Entry:
    """An entry that is left out if its class was not chosen, and that shows its row's text if it has no name."""
    is_in_another_class = which.startswith(ONLY) and not entry.is_in(which.removeprefix(ONLY))
    if is_in_another_class and not entry.left_out:
        entry = replace(entry, left_out=LeftOut.OTHER_CLASS)
    if not entry.name:
        row = sheet.sheet.rows[entry.row]
        in_name_columns = joined(cell_at(row, column) for column in sheet.columns)
        entry = replace(entry, name=in_name_columns or joined(row))
    return entry


def _corrected_line(entry: Entry, sheet_number: int, number: int, corrections: Corrections) -> Line:
    # With another choice of columns or class, it is another line, and what was said of it no longer holds.
    checksum = zlib.crc32(f"{entry.name}{entry.left_out}".encode())
    key = f"{sheet_number}-{number}-{checksum:x}"
    name = _tidied(corrections.names.get(key, entry.name))
    is_taken_by_default = key not in corrections.names and not entry.left_out
    is_wanted = key in corrections.ticked or is_taken_by_default
    return Line(key=key, sheet=sheet_number, entry=entry, name=name, is_taken=is_wanted and bool(name))


def _lines_typed_earlier(corrections: Corrections) -> list[Line]:
    """The pupils who were typed in on an earlier visit to the preview, and are still ticked."""
    lines = []
    for key, typed in corrections.names.items():
        if not key.startswith(_TYPED) or key not in corrections.ticked:
            continue
        if name := _tidied(typed):
            lines.append(typed_line(key, name))
    return lines


def _tidied(name: str) -> str:
    return tidy_name(name[: 10 * MAX_NAME])


def typed_line(key: str, name: str) -> Line:
    """The line of a pupil who was typed in, and so is on no sheet."""
    return Line(key=key, sheet=None, entry=Entry(0, name), name=name, is_taken=True)


def _with_typed_changes(lines: list[Line], corrections: Corrections) -> list[Line]:
    """The lines after the teacher's changes to the plain text, and in its order.

    A name that was changed there stays tied to its row, so that the next import knows it.
    """
    if corrections.typed.splitlines() == corrections.offered.splitlines():
        return lines
    offered = corrections.offered.splitlines()[: 10 * MAX_PUPILS]
    typed = names_from_lines(corrections.typed)
    offered_as = _names_as_offered(typed, offered)
    unclaimed = [line for line in lines if line.is_taken]
    ordered = []
    for place, name in enumerate(typed):
        if place not in offered_as:
            ordered.append(typed_line(f"{_TYPED}{len(lines) + place}", name))
            continue
        line = _line_called(offered_as[place], unclaimed)
        if line is None:
            continue
        unclaimed.remove(line)
        if name != offered_as[place]:
            line = replace(line, name=name)
        ordered.append(line)
    deleted = Counter(offered) - Counter(offered_as.values())
    for line in unclaimed:
        ordered.append(replace(line, is_taken=deleted[line.name] <= 0))
        deleted[line.name] -= 1
    return ordered + [line for line in lines if not line.is_taken]


def _names_as_offered(typed: list[str], offered: list[str]) -> dict[int, str]:
    """The offered name that each typed one stands for, by its place. A new name has none."""
    # While no line has been added or deleted, a name's place is a kind of id.
    places_are_ids = len(typed) == len(offered)
    matches = match_people(_people(typed, places_are_ids), _people(offered, places_are_ids))
    return {place: offered[match.place] for place, match in matches.items()}


def _people(names: list[str], places_are_ids: bool) -> list[Person]:
    if places_are_ids:
        return [Person((name,), frozenset({str(place)})) for place, name in enumerate(names)]
    return [Person((name,)) for name in names]


def _line_called(name: str, lines: list[Line]) -> Line | None:
    for line in lines:
        if name in (line.name, line.entry.name):
            return line
    return None
