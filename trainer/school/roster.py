"""Finding the pupils' names in a class list.

A teacher corrects the reading in a preview, where a stray line is easy to see and a missing pupil is not.
So a doubtful line is kept, and a doubtful layout is refused.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile, takewhile

from trainer.school.sheets import MAX_FILE_BYTES, Row, read_sheets
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.text.typed import DASHES, tidy_name

MAX_PUPILS = 500
MAX_NAME = 100
_MAX_NAME_WORDS = 7
_MAX_NAME_COLUMNS = 12
_MAX_TITLE_ROWS = 30
# Enough rows to tell what a column holds.
_SAMPLE_ROWS = 50


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(pattern.split()), re.IGNORECASE)


# Each of these matches one word of a heading.
_NAME_WORD = _any_of(r"""
    (first|last|full|sur|fore|given|family|middle|student|pupil)?names? first last patronymic
    (student|pupil|learner)s? child(ren)? фио? имя имена фамили[яи] отчеств[оа]
    учени(к|ка|ки|ков|ца|цы) (обучающ|учащ)(ийся|егося|иеся|ихся) ребен(ок|ка) дети детей
""")
_FILLER_WORD = _any_of("""
    s of the and full given family middle legal christian second initials?
    и ф о полное полностью при наличии если есть
""")
_ADULT_WORD = _any_of(r"""
    (parent|guardian|carer|mother|father|teacher|tutor|contact)s? родител\w+ учител[ья] мат(ь|ери) от(ец|ца) мам[аы]
    пап[аы] представител\w+ руководител[ья] педагога? опекуна?
""")
_OTHER_WORD = _any_of(r"""
    № n no nr п пп id number class form group grade year date birth dob age gender sex e mail email phone address
    notes? comments? score login username role номер класс группа дата рождения возраст пол телефон адрес почта
    примечани[ея] оценка логин
""")

_NUMBERING = re.compile(
    rf"^(?:[№#] ?)?[(\[]?\d{{1,4}}(?: ?[.)\]:]+ ?| [{DASHES}] | )(?=\D)|^[{DASHES}*] |^[•·▪◦●\uf0b7] ?"
)
_INLINE_NUMBERING = re.compile(r"(?:^| )\d{1,3}[.)] ?(?=[^\W\d])")
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}"
_EMAIL = r"<?[\w.+-]{1,64}@[\w-]+\.[\w.]+>?"
_TRAILING_DETAIL = re.compile(rf" (?:[{DASHES}] )?\(?(?:{_DATE}|{_EMAIL}|\+?\d[\d ()-]{{9,}}).*")
_TRAILING_CLASS = re.compile(r"(?<=\w) \W{0,2}(?:(?:class|year|grade|form) \d|\d\d? ?\W?\w?\W? класс).*", re.IGNORECASE)
# Cells that have letters and yet are no name.
_DETAIL = _any_of(rf"""
    {_EMAIL} https?:.* [a-z]{{1,3}}[-_]?\d+ \d.* \#[\w/]+[!?]? n/a nan null (fe)?male boy girl yes true false
    муж(ской|\.)? жен(ский|\.)? мальчик девочка да нет (class|year|grade|form|group|класс|группа)\s\w{{1,3}}
""")
_SUMMARY = _any_of(r"""
    (sub|grand\s)?totals?\b average\b итого?\b всего\b (class\s|form\s|head\s?)?teacher\b учитель\b директор\b
    кл(ассный|\.)\s?рук .*:$
""")
_TITLE = _any_of(r"""
    \b(register|roster|school|academy|primary|pupils|students|список|класс[ае]?|школ[аы]|гимнази[яи]|лице[йя]|сош)\b
    \b(м[аб]оу|гбоу|учебный|подпись)\b ^(class|list|export(ed)?|printed|generated|created|updated|signature)\b
    \b(class|name)\slist\b ['’]s\sclass\b \b(class|year|grade|form|group|term|page|группа|стр(аница|\.))\s?\d
    ^(boys|girls|мальчики|девочки|date|дата)\b ^(mrs?|ms|miss)\b\.?\s ^\d\d?\W{0,2}\w?\W?$ ^``` ^\#+\s ^\(.{1,20}\)$
""")
_SMALL_WORD = _any_of("""
    the is are was were of and to in on for with this that it we you will not please dear
    и в на не что это с по для как мы вы к уважаемые
""")


def read_roster(source: bytes | str) -> list[str]:
    """The names in an uploaded file (bytes) or in pasted text (str), in their order, namesakes included."""
    sheets = read_sheets(source)
    # A sheet with a name heading outranks the notes beside it.
    sheets = [sheet for sheet in sheets if _header_place(sheet.rows) is not None] or sheets
    lists: dict[str, list[str]] = {}
    faults: list[InputError] = []
    for sheet in sheets:
        try:
            lists[sheet.title] = _names(sheet.rows)
        except InputError as fault:
            faults.append(fault)
    if not lists:
        raise faults[0]
    names, *others = lists.values()
    if any(new_names(names, other) for other in others):
        raise InputError(
            _(
                "There are lists on several sheets ({sheets}). Copy the one you want and paste it.",
                sheets=excerpt(", ".join(lists)),
            )
        )
    return _within_limits(names)


def names_from_lines(text: str) -> list[str]:
    """The corrected preview: each line is one name, just as it is written."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(_too_many())
    names = [name for line in text.splitlines() if (name := tidy_name(line))]
    if not names:
        raise InputError(_no_names())
    return _within_limits(names)


def new_names(existing: Iterable[str], incoming: Iterable[str]) -> list[str]:
    """The incoming names that the class lacks. Each pupil already there accounts for one namesake."""
    present = Counter(map(_identity, existing))
    fresh = []
    for name in incoming:
        identity = _identity(name)
        if present[identity]:
            present[identity] -= 1
        else:
            fresh.append(name)
    return fresh


def _identity(name: str) -> tuple[str, ...]:
    return tuple(sorted(_folded(tidy_name(name)).replace("’", "'").replace(",", " ").split()))


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


def _no_names() -> Phrase:
    return _("No names were found. Put one name on each line, or head their column “Name”.")


def _several_columns() -> Phrase:
    return _("Several columns hold names. Head only the pupils' column “Name”, or put one name on each line.")


def _too_many() -> Phrase:
    return _("A list can have up to {limit} pupils. Split this one into classes.", limit=MAX_PUPILS)


def _within_limits(names: list[str]) -> list[str]:
    if len(names) > MAX_PUPILS:
        raise InputError(_too_many())
    for name in names:
        if len(name) > MAX_NAME:
            raise InputError(
                _("“{name}” is too long for a name: over {limit} characters.", name=excerpt(name), limit=MAX_NAME)
            )
    return names


def _names(rows: list[Row]) -> list[str]:
    if _mostly(any("???" in cell for cell in row) for row in rows):
        raise InputError(_("The letters in this file have turned into “?”. Save the list as .xlsx or CSV UTF-8."))
    # No name is this long, and the patterns need not wade through the rest.
    rows = [[cell[: 20 * MAX_NAME] for cell in row] for row in rows]
    place = _header_place(rows)
    names = _without_header(rows) if place is None else _with_header(rows, place)
    if not names and place is None and not any(c.isalpha() for row in rows for cell in row for c in cell):
        raise InputError(_("There are only numbers or signs here, and no names."))
    if not names:
        raise InputError(_no_names())
    return names


def _mostly(answers: Iterable[object]) -> bool:
    votes = [bool(answer) for answer in answers]
    return 2 * sum(votes) > len(votes)


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _column(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if _cell(row, column)]


def _bare(cell: str) -> str:
    """A cell without its number or bullet, and the punctuation that ends an item of a list."""
    return _NUMBERING.sub("", cell).rstrip(",; ")


def _could_be_name(cell: str) -> bool:
    text = _bare(cell)
    lettered = sum(map(str.isalpha, text)) > 1 or any(c.isalpha() and ord(c) > 0x2E80 for c in text)
    return text.startswith("=") or (lettered and not _DETAIL.fullmatch(text))


def _is_full_name(cell: str) -> bool:
    return " " in _bare(cell) and _could_be_name(cell)


def _is_prose(text: str) -> bool:
    words = text.split()
    small = [word for word in words if word.islower()]
    if len(words) > _MAX_NAME_WORDS:
        return True
    if not small or len(words) < 2:
        return False
    sentence_case = len(words) > 2 and len(small) == len(words) - 1 and words[0].istitle()
    return sentence_case or small[-1][-1] in ".!?" or any(map(_SMALL_WORD.fullmatch, [words[0], *small]))


def _is_caption(text: str) -> bool:
    """Whether a line is a title, a total or a signature. “Ada Quill, class 5B” is none of them."""
    start = _TRAILING_CLASS.sub("", text)
    if " " in start and start.istitle():
        text = start
    return bool(_SUMMARY.match(text) or _TITLE.search(text)) or _is_heading(text)


def _is_aside(text: str) -> bool:
    """A caption among the pupils, where “Tom Register” gets the benefit of the doubt."""
    if text.istitle() and " " in text and text.replace(" ", "").isalpha():
        return bool(_SUMMARY.match(text)) or _is_heading(text)
    return _is_caption(text)


def _heading_words(cell: str) -> list[str]:
    words = re.findall(r"[^\W_]+|№", _folded(cell)) if len(cell) < MAX_NAME else []
    initials = "".join(words)
    return [initials] if initials in ("фио", "фи") else [word for word in words if not _FILLER_WORD.fullmatch(word)]


def _is_name_heading(cell: str) -> bool:
    words = _heading_words(re.sub(r"(?i)ф\. ?и\.", "фи ", cell))
    return bool(words) and all(map(_NAME_WORD.fullmatch, words))


def _is_adult_heading(cell: str) -> bool:
    return any(map(_ADULT_WORD.fullmatch, _heading_words(cell)))


def _is_heading(cell: str) -> bool:
    words = _heading_words(cell)
    known = [any(kind.fullmatch(word) for kind in (_NAME_WORD, _OTHER_WORD, _ADULT_WORD)) for word in words]
    return (len(cell) > 2 and bool(words) and all(known)) or cell.upper() in ("№", "#", "ID") or _is_name_heading(cell)


def _header_place(rows: list[Row]) -> int | None:
    """The row with the most headings, among those that head a column of names."""
    scores = {}
    for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        # “Student” all down a column is a role, not a heading.
        if any(_is_name_heading(cell) and not _is_repeated(rows, place, column) for column, cell in enumerate(row)):
            scores[place] = sum(map(_is_heading, row)) + sum(map(_is_name_heading, row))
    return max(scores, key=scores.__getitem__, default=None)


def _is_repeated(rows: list[Row], place: int, column: int) -> bool:
    neighbours = rows[max(place - 1, 0) : place] + rows[place + 1 : place + 2]
    return any(row != rows[place] and _cell(row, column) == rows[place][column] for row in neighbours)


def _with_header(rows: list[Row], place: int) -> list[str]:
    header, above = rows[place], rows[:place]
    if sum(map(_is_name_heading, header)) > _MAX_NAME_COLUMNS:
        raise InputError(_several_columns())
    body = [row for row in rows[place + 1 :] if row != header]
    names = []
    for columns in _name_columns(header, above[-1] if above else [], body):
        found = _read_columns(body, columns, header)
        names += _sorted_above(above, columns, body, found) + found
    return names


def _name_columns(header: Row, groups: Row, body: list[Row]) -> list[list[int]]:
    """The columns that make up a name: one set, or several where the list goes on side by side."""
    blocks: list[list[int]] = [[]]
    for column, heading in enumerate(header):
        # A heading above several columns stands in the first of them.
        group = next((cell for cell in reversed(groups[: column + 1]) if cell), "")
        adults = len(groups) > 1 and _is_adult_heading(group) and _is_heading(group) and group != groups[0]
        lettered = (cell.isalpha() or _could_be_name(cell) for cell in _column(body, column))
        if _is_name_heading(heading) and not adults and any(lettered):
            if any(_folded(header[earlier]) == _folded(heading) for earlier in blocks[-1]):
                blocks.append([])
            blocks[-1].append(column)
    return [_without_repeats(block, body) for block in blocks if block]


def _without_repeats(columns: list[int], body: list[Row]) -> list[int]:
    """Beside a full name, its parts add nothing."""
    kept = list(columns)
    for column in reversed(columns):
        if any(_is_part_of(body, column, other) for other in kept if other != column):
            kept.remove(column)
    return kept


def _is_part_of(body: list[Row], column: int, other: int) -> bool:
    pairs = [(row[column], _cell(row, other)) for row in body if _cell(row, column)]
    return all(whole for _part, whole in pairs) and _mostly(
        set(_identity(part)) <= set(_identity(whole)) for part, whole in pairs[:_SAMPLE_ROWS]
    )


def _sorted_above(above: list[Row], columns: list[int], body: list[Row], names: list[str]) -> list[str]:
    """Pupils whom sorting has put above the header: rows shaped just like those below it."""
    shapes = {_shape(row) for row in body[:_SAMPLE_ROWS]}
    spellings = set(map(_capitals, names))
    found: list[str] = []
    for row in reversed(above):
        name = _joined(_cell(row, column) for column in columns)
        if _shape(row) not in shapes or _capitals(name) not in spellings or _is_caption(name) or _is_prose(name):
            break
        found.insert(0, name)
    return found


def _capitals(name: str) -> tuple[bool, ...]:
    return tuple(word[0].isupper() for word in name.split())


def _shape(row: Row) -> tuple[tuple[bool, bool], ...]:
    return tuple((cell[:1].isalpha(), cell[:1].isdigit()) for cell in row)


def _joined(cells: Iterable[str]) -> str:
    # A dash stands for “none” in a column such as Отчество.
    return _bare(" ".join(cell for cell in cells if cell.strip(DASHES)))


def _read_columns(rows: list[Row], columns: list[int], header: Row) -> list[str]:
    openings = [next(filter(None, row)) for row in rows]
    labelled = _mostly(map(_SUMMARY.match, openings))
    numbered = _mostly(row[0][:1].isdigit() for row in rows if len(row) > 1)
    # Where most names run on into the next cell, so does “Van der Berg, Anna”.
    split = _mostly(len(_name_cells(row, columns, header)) > len(columns) for row in rows[:_SAMPLE_ROWS])
    names = []
    for row, opening in zip(rows, openings, strict=True):
        name = _joined(_name_cells(row, columns, header, split))
        # A pupil typed in without the number that the others have.
        if numbered and not _could_be_name(name) and opening == row[0] and _is_full_name(opening):
            name = "" if _is_prose(opening) else _bare(opening)
        if not any(c.isalpha() for c in name) and not re.match(r"[=+@-]\d.*[-+*/]|=\S*\w", name):
            continue
        counted = re.fullmatch(r"\d+[.)]?", opening) is not None
        summary = not labelled and _SUMMARY.match(opening)
        if counted or not (summary or _is_aside(name)):
            names.append(name)
    return names


def _name_cells(row: Row, columns: list[int], header: Row, split: bool = False) -> list[str]:
    cells = [_cell(row, column) for column in columns]
    if header and len(columns) == 1 and (split or " " not in _bare(cells[0])):
        # The rest of a name that a merged heading or an unquoted comma has left in the next cells.
        overflow = columns[0] + len(row) - len(header)
        spill = takewhile(
            lambda c: (not _cell(header, c) or c <= overflow) and row[c][:1].isupper() and _could_be_name(row[c]),
            range(columns[0] + 1, len(row)),
        )
        cells += [row[column] for column in spill]
    return cells


def _without_header(rows: list[Row]) -> list[str]:
    headings = next((row for row in rows[:_MAX_TITLE_ROWS] if len(row) > 1 and _mostly(map(_is_heading, row))), [])
    if headings:
        rows = rows[rows.index(headings) + 1 :]
    untitled = dropwhile(_is_title, rows)
    lines = [row for row in untitled if len(row) > 1 or not _is_aside(_bare(row[0]))]
    if len(lines) == 1 and not headings:
        names = _on_one_line(lines[0])
    elif headings or _mostly(sum(map(bool, row)) > 1 for row in lines):
        names = _from_table(lines, headings)
    else:
        names = [name for row in lines for name in _from_line(row)]
    names = [_TRAILING_DETAIL.sub("", name) for name in names]
    prose = [name for name in names if _is_prose(name)]
    if prose and 2 * len(prose) >= len(names):
        raise InputError(
            _("This reads as sentences, not as a list: “{text}”. Put one name on each line.", text=excerpt(prose[0]))
        )
    plausible = [name for name in names if _could_be_name(name) and not re.search(r"^[^=<]*(\w ?=|[{}])", name)]
    return names if 2 * len(plausible) >= len(names) else []


def _is_title(row: Row) -> bool:
    return len(row) == 1 and _is_caption(row[0]) and not _INLINE_NUMBERING.match(row[0])


def _on_one_line(row: Row) -> list[str]:
    label, colon, first = row[0].partition(": ")
    if colon and len(row) > 1 and _is_caption(label):
        row = [first, *row[1:]]
    cells = [name for cell in row for name in _INLINE_NUMBERING.split(cell) if _could_be_name(name)]
    if len(cells) > MAX_PUPILS:
        raise InputError(_too_many())
    # “Quill, Ada” is one pupil, and so is a name with a patronymic.
    one_pupil = len(cells) == 2 or (len(cells) == 3 and re.search("(ич|вна|чна)$", cells[2]))
    if len(row) > 1 and one_pupil and not any(map(_is_full_name, cells)) and not _INLINE_NUMBERING.match(row[-1]):
        return _from_line(cells)
    if len(cells) > 1:
        cells[-1:] = re.split(
            r"(?:^| )(?:and|и|&) ", cells[-1].removesuffix(".") if cells[-1][-2].islower() else cells[-1]
        )
    return [name for cell in cells if cell for name in _from_line([cell])]


def _from_line(row: Row) -> list[str]:
    cells = [cell for cell in row if cell]
    wordy = [cell for cell in cells if _could_be_name(cell)]
    if len(wordy) > 1 and all(map(_is_full_name, wordy)) and not any(map(_is_prose, wordy)):
        return [name for cell in wordy for name in _from_line([cell])]
    return _read_columns([[" ".join(wordy or cells)]], [0], [])


def _from_table(rows: list[Row], headings: Row) -> list[str]:
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    columns = [
        column
        for column in range(max(map(len, wide), default=0))
        if _mostly(map(_could_be_name, _column(wide[:_SAMPLE_ROWS], column)))
        and not _is_heading(_cell(headings, column))
        and not _is_adult_heading(_cell(headings, column))
    ]
    # A class, a house or a role comes again and again.
    columns = [column for column in columns if _is_varied(_column(wide, column))] or columns
    if not columns:
        return []
    full = [column for column in columns if _mostly(map(_is_full_name, _column(wide[:_SAMPLE_ROWS], column)))]
    people = [column for column in full if not any(map(_is_prose, _column(wide[:_SAMPLE_ROWS], column)))]
    if len(people) > 1:
        raise InputError(_several_columns())
    if columns[0] in full:
        columns = columns[:1]
    else:
        adjacent = [column for place, column in enumerate(columns[:3]) if column == columns[0] + place]
        columns = [column for column in adjacent if column not in full or column in people]
    # A line typed without separators holds the whole name.
    aligned = [[""] * columns[0] + row if len(row) == 1 else row for row in rows]
    return _read_columns(aligned, columns, [])


def _is_varied(cells: list[str]) -> bool:
    return len(set(cells)) > min(5, len(cells) // 3) and not all(map(_is_heading, cells))
