"""Reading a class list: every row of the file, as a pupil or with the reason why it is none.

A teacher corrects the reading in a preview, where a stray line is easy to see and a missing pupil is not.
So a doubtful line is kept, and a doubtful layout is a fault.
"""

from collections import Counter
from dataclasses import dataclass, replace

from trainer.roster.files.reading import is_text, read_sheets
from trainer.roster.files.sheet import MAX_FILE_BYTES, Row, Sheet
from trainer.roster.lists.details import with_details
from trainer.roster.lists.entry import (
    MAX_NAME,
    Entry,
    LeftOut,
    Names,
    folded,
    name_words,
    no_names,
    too_many,
    within_limits,
)
from trainer.roster.lists.grid import mostly
from trainer.roster.lists.headings import header_place
from trainer.roster.lists.names import read_columns
from trainer.roster.lists.with_header import read_table
from trainer.roster.lists.without_header import read_lines
from trainer.roster.lists.words import is_a
from trainer.text.decoding import likely_encodings
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import tidy_name

_CYRILLIC_TO_LATIN = str.maketrans("аесо", "aeco")


@dataclass(frozen=True)
class Choices:
    """What the teacher has chosen. The rest is guessed."""

    encoding: str = ""
    sheet: int | None = None
    columns: tuple[int, ...] = ()


@dataclass(frozen=True)
class SheetReading:
    """One sheet as it was read. If it gave no pupils, `fault` says why."""

    number: int
    sheet: Sheet
    # The place of the header among the rows.
    header: int | None
    columns: list[int]
    entries: list[Entry]
    fault: InputError | None

    @property
    def pupils(self) -> list[Entry]:
        """The entries that are not left out."""
        return [entry for entry in self.entries if not entry.left_out]


@dataclass(frozen=True)
class ListReading:
    """A whole file as it was read, with the choices that the teacher has about it."""

    # The readings of its letters between which to choose, and the one taken.
    encodings: list[str]
    encoding: str
    sheet_titles: list[str]
    # Those that hold the pupils.
    sheets: list[SheetReading]

    @property
    def pupils(self) -> list[Entry]:
        """The entries that are not left out, from every sheet."""
        pupils = []
        for sheet in self.sheets:
            pupils += sheet.pupils
        return pupils

    @property
    def classes(self) -> list[str]:
        """The pupils' classes, in the order of the file. The name is empty where the file gives none."""
        return list(dict.fromkeys(entry.class_name for entry in self.pupils))

    def class_called(self, name: str) -> str | None:
        """The file's own spelling of a class, or None if it has no such class."""
        for class_name in self.classes:
            if class_key(class_name) == class_key(name):
                return class_name
        return None


def class_key(name: str) -> str:
    """A class's name in a form for comparing, which is the same for “5 «а»” and “5A”, in either alphabet."""
    letters_and_digits = "".join(filter(str.isalnum, folded(name)))
    return letters_and_digits.translate(_CYRILLIC_TO_LATIN)


def read_list(source: bytes | str, choices: Choices) -> ListReading:
    """Read the class list in an uploaded file (bytes) or in pasted text (str)."""
    sheets = read_sheets(source)
    encodings = [""]
    if isinstance(source, bytes) and is_text(source):
        encodings = likely_encodings(source)
    encoding = encodings[0]
    if choices.encoding in encodings[1:]:
        encoding = choices.encoding
        sheets = read_sheets(source, encoding)
    if choices.sheet is not None and choices.sheet < len(sheets):
        readings = [_read_sheet(choices.sheet, sheets[choices.sheet], choices.columns)]
    else:
        readings = [_read_sheet(number, sheet, choices.columns) for number, sheet in enumerate(sheets)]
        readings = _with_pupils(readings)
    return ListReading(
        encodings=encodings,
        encoding=encoding,
        sheet_titles=[sheet.title for sheet in sheets],
        sheets=_with_one_spelling_of_classes(readings),
    )


def read_roster(source: bytes | str, class_name: str | None = None) -> list[str]:
    """The pupils' names in their order, namesakes included. With several classes, one must be named."""
    reading = read_list(source, Choices())
    if fault := reading.sheets[0].fault:
        raise fault
    chosen = _chosen_class(reading, class_name)
    return within_limits([entry.name for entry in reading.pupils if entry.is_in(chosen)])


def _chosen_class(reading: ListReading, class_name: str | None) -> str:
    classes = excerpt(", ".join(name or "—" for name in reading.classes), 200)
    if class_name is None:
        if len(reading.classes) > 1:
            raise InputError(_("This list has several classes: {classes}. Choose one with --class.", classes=classes))
        return reading.classes[0]
    chosen = reading.class_called(class_name)
    if chosen is None:
        raise InputError(
            _("This list has no class “{name}”. Its classes: {classes}", name=excerpt(class_name), classes=classes)
        )
    return chosen


def names_from_lines(text: str) -> list[str]:
    """The names in a list that was corrected by hand: each line is one, just as it is written."""
    if len(text) > MAX_FILE_BYTES:
        raise too_many()
    names = [tidy_name(line) for line in text.splitlines()]
    return within_limits([name for name in names if name])


def _read_sheet(number: int, sheet: Sheet, chosen_columns: tuple[int, ...]) -> SheetReading:
    rows = [_shortened(row) for row in sheet.rows]
    place_of_header = header_place(rows)
    header = []
    if place_of_header is not None:
        header = rows[place_of_header]
    fault = None
    try:
        names = _read_names(rows, place_of_header, list(chosen_columns))
    except InputError as error:
        names = Names(columns=[], entries=[])
        fault = error
    entries = with_details(names.entries, replace(sheet, rows=rows), header)
    rows_read = {entry.row for entry in entries}
    entries += [Entry(place, "", LeftOut.HEADING) for place in range(len(rows)) if place not in rows_read]
    if not fault and all(entry.left_out for entry in entries):
        fault = _why_no_pupils(rows)
    return SheetReading(
        number=number,
        sheet=sheet,
        header=place_of_header,
        columns=names.columns,
        entries=entries,
        fault=fault,
    )


def _shortened(row: Row) -> Row:
    # No name is this long, and the patterns need not wade through the rest.
    return [cell[: 20 * MAX_NAME] for cell in row]


def _read_names(rows: list[Row], place_of_header: int | None, chosen_columns: list[int]) -> Names:
    if mostly("???" in " ".join(row) for row in rows):
        raise InputError(_("The letters in this file have turned into “?”. Save the list as .xlsx or CSV UTF-8."))
    if place_of_header is not None:
        return read_table(rows, place_of_header, chosen_columns)
    if chosen_columns:
        return Names(chosen_columns, read_columns(dict(enumerate(rows)), chosen_columns, header=[]))
    return read_lines(rows)


def _why_no_pupils(rows: list[Row]) -> InputError:
    for row in rows:
        if any(map(str.isalpha, "".join(row))):
            return no_names()
    return InputError(_("There are only numbers or signs here, and no names."))


def _with_pupils(readings: list[SheetReading]) -> list[SheetReading]:
    """The sheets that hold the pupils: not the staff's, nor notes, nor one that lists the same pupils again.

    If there are several, each is a class.
    """
    readings = [reading for reading in readings if not is_a("adult_sheet", reading.sheet.title)] or readings
    readings = [reading for reading in readings if reading.header is not None] or readings
    kept: list[SheetReading] = []
    listed: Counter[tuple[str, ...]] = Counter()
    for reading in readings:
        names = Counter(name_words(entry.name) for entry in reading.pupils)
        if names - listed:
            kept.append(reading)
            listed |= names
    if not kept:
        return readings[:1]
    if len(kept) == 1:
        return kept
    return [_with_title_as_class(reading) for reading in kept]


def _with_title_as_class(reading: SheetReading) -> SheetReading:
    entries = [replace(entry, class_name=entry.class_name or reading.sheet.title) for entry in reading.entries]
    return replace(reading, entries=entries)


def _with_one_spelling_of_classes(readings: list[SheetReading]) -> list[SheetReading]:
    """The sheets with each class spelt as it first is, so that “5b” joins “5B”.

    Where the file names only one class, a pupil with none joins that.
    """
    spellings: dict[str, str] = {}
    for reading in readings:
        for pupil in reading.pupils:
            if pupil.class_name:
                spellings.setdefault(class_key(pupil.class_name), pupil.class_name)
    if len(spellings) == 1:
        (only_class,) = spellings.values()
        spellings[""] = only_class

    def respelt(entry: Entry) -> Entry:
        return replace(entry, class_name=spellings.get(class_key(entry.class_name), entry.class_name))

    return [replace(reading, entries=list(map(respelt, reading.entries))) for reading in readings]
