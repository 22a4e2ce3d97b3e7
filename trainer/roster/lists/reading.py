"""Reading a class list: every row of the file, as a pupil or with the reason why it is none.

A teacher corrects the reading in a preview, where a stray line is easy to see and a missing pupil is not.
So a doubtful line is kept, and a doubtful layout is a fault.
"""

from collections import Counter
from dataclasses import dataclass, replace

from trainer.roster.files.reading import is_text, read_sheets
from trainer.roster.files.sheet import MAX_FILE_BYTES, Sheet
from trainer.roster.lists.details import with_details
from trainer.roster.lists.entry import MAX_NAME, Entry, LeftOut, folded, name_words, no_names, too_many, within_limits
from trainer.roster.lists.grid import mostly
from trainer.roster.lists.headings import header_place
from trainer.roster.lists.with_header import read_table
from trainer.roster.lists.without_header import read_lines
from trainer.roster.lists.words import is_a
from trainer.text.decoding import likely_encodings
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import tidy_name


@dataclass(frozen=True)
class Choices:
    """What the teacher has chosen. The rest is guessed."""

    encoding: str = ""
    sheet: int | None = None
    columns: tuple[int, ...] = ()


@dataclass(frozen=True)
class SheetReading:
    number: int
    sheet: Sheet
    header: int | None
    columns: list[int]
    entries: list[Entry]
    fault: InputError | None

    @property
    def pupils(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]


@dataclass(frozen=True)
class ListReading:
    # The readings of its letters between which to choose, and the one taken.
    encodings: list[str]
    encoding: str
    sheet_titles: list[str]
    # Those that hold the pupils.
    sheets: list[SheetReading]

    @property
    def pupils(self) -> list[Entry]:
        return [entry for sheet in self.sheets for entry in sheet.pupils]

    @property
    def classes(self) -> list[str]:
        return list(dict.fromkeys(entry.class_name for entry in self.pupils))

    def class_called(self, name: str) -> str | None:
        return next((one for one in self.classes if class_key(one) == class_key(name)), None)


def class_key(name: str) -> str:
    """The same for “5 «а»” and “5A”, in either alphabet."""
    return "".join(filter(str.isalnum, folded(name))).translate(str.maketrans("аесо", "aeco"))


def read_list(source: bytes | str, choices: Choices) -> ListReading:
    """An uploaded file (bytes) or pasted text (str)."""
    sheets = read_sheets(source)
    encodings = likely_encodings(source) if isinstance(source, bytes) and is_text(source) else [""]
    encoding = choices.encoding if choices.encoding in encodings else encodings[0]
    if encoding != encodings[0]:
        sheets = read_sheets(source, encoding)
    if choices.sheet is not None and choices.sheet < len(sheets):
        readings = [_read_sheet(choices.sheet, sheets[choices.sheet], choices.columns)]
    else:
        readings = _with_pupils([_read_sheet(number, sheet, choices.columns) for number, sheet in enumerate(sheets)])
    return ListReading(encodings, encoding, [sheet.title for sheet in sheets], _with_one_spelling_of_classes(readings))


def read_roster(source: bytes | str, class_name: str | None = None) -> list[str]:
    """The pupils' names in their order, namesakes included. With several classes, one must be named."""
    reading = read_list(source, Choices())
    if fault := reading.sheets[0].fault:
        raise fault
    classes = excerpt(", ".join(name or "—" for name in reading.classes), 200)
    if class_name is None and len(reading.classes) > 1:
        raise InputError(_("This list has several classes: {classes}. Choose one with --class.", classes=classes))
    chosen = reading.classes[0] if class_name is None else reading.class_called(class_name)
    if chosen is None:
        raise InputError(
            _(
                "This list has no class “{name}”. Its classes: {classes}",
                name=excerpt(class_name or ""),
                classes=classes,
            )
        )
    return within_limits([entry.name for entry in reading.pupils if entry.is_in(chosen)])


def names_from_lines(text: str) -> list[str]:
    """A list corrected by hand: each line is one name, just as it is written."""
    if len(text) > MAX_FILE_BYTES:
        raise too_many()
    return within_limits([name for line in text.splitlines() if (name := tidy_name(line))])


def _read_sheet(number: int, sheet: Sheet, chosen: tuple[int, ...]) -> SheetReading:
    # No name is this long, and the patterns need not wade through the rest.
    rows = [[cell[: 20 * MAX_NAME] for cell in row] for row in sheet.rows]
    header, fault = header_place(rows), None
    try:
        if mostly(any("???" in cell for cell in row) for row in rows):
            raise InputError(_("The letters in this file have turned into “?”. Save the list as .xlsx or CSV UTF-8."))
        columns, found = read_lines(rows) if header is None and not chosen else read_table(rows, header, list(chosen))
    except InputError as error:
        columns, found, fault = [], [], error
    entries = with_details(found, replace(sheet, rows=rows), [] if header is None else rows[header])
    read = {entry.row for entry in entries}
    entries += [Entry(place, "", LeftOut.HEADING) for place in range(len(rows)) if place not in read]
    if not fault and all(entry.left_out for entry in entries):
        has_letters = any(c.isalpha() for row in rows for cell in row for c in cell)
        fault = no_names() if has_letters else InputError(_("There are only numbers or signs here, and no names."))
    return SheetReading(number, sheet, header, columns, entries, fault)


def _with_pupils(sheets: list[SheetReading]) -> list[SheetReading]:
    """Not the staff's sheet, nor notes, nor one that lists the same pupils again. Each of several is a class."""
    sheets = [one for one in sheets if not is_a("adult_sheet", one.sheet.title)] or sheets
    sheets = [one for one in sheets if one.header is not None] or sheets
    kept: list[SheetReading] = []
    listed: Counter[tuple[str, ...]] = Counter()
    for one in sheets:
        names = Counter(name_words(entry.name) for entry in one.pupils)
        if names - listed:
            kept.append(one)
            listed |= names
    if len(kept) < 2:
        return kept or sheets[:1]
    return [
        replace(one, entries=[replace(entry, class_name=entry.class_name or one.sheet.title) for entry in one.entries])
        for one in kept
    ]


def _with_one_spelling_of_classes(sheets: list[SheetReading]) -> list[SheetReading]:
    """“5b” joins “5B”, and so does a pupil with no class where the file has no other."""
    spellings: dict[str, str] = {}
    for name in (entry.class_name for one in sheets for entry in one.pupils if entry.class_name):
        spellings.setdefault(class_key(name), name)
    if len(spellings) == 1:
        spellings[""] = next(iter(spellings.values()))

    def respelt(entry: Entry) -> Entry:
        return replace(entry, class_name=spellings.get(class_key(entry.class_name), entry.class_name))

    return [replace(one, entries=list(map(respelt, one.entries))) for one in sheets]
