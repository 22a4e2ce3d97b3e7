"""The preview of a class list: what the import will do, and what the teacher can still choose."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from trainer.queries.classes.class_lists import ImportPlan
from trainer.queries.classes.recognising import ClassPlan, Where
from trainer.roster.lists.corrections import EACH, ONLY, TOGETHER
from trainer.school.people import SchoolClass, listed_names
from trainer.text.code_pages import samples_of
from trainer.text.translation import Phrase, _, n_
from trainer.web.classes.import_table_view import Option, SheetTable, sheet_tables
from trainer.web.classes.list_forms import ClassListForm, packed_list

_FEWEST_TEXT_ROWS = 6
_MOST_TEXT_ROWS = 13


class Remark(NamedTuple):
    """A sentence about what the import will do. News is something for the teacher to check."""

    words: Phrase
    is_news: bool = False
    is_bold: bool = False


class ClassSummary(NamedTuple):
    """What the import will do to one class. It has a heading only if the list is split into several."""

    heading: str | None
    is_new: bool
    remarks: list[Remark]


class Question(NamedTuple):
    """Something that the reader of the list had to guess, or could not."""

    field: str
    words: Phrase
    options: list[Option]


@dataclass(frozen=True)
class PreviewView:
    """All that the preview shows, and the hidden fields that carry the list to the next step."""

    url: str
    hidden_fields: dict[str, str]
    asks_class_name: bool
    name_count: int
    # Not until the teacher has said what to do with a list of several classes.
    can_confirm: bool
    # The main button then stands only below them.
    has_rows_to_check: bool
    summaries: list[ClassSummary]
    offers_namesakes: bool
    questions: list[Question]
    # The sheet and the guessed columns that this page shows, by which the next step tells a change.
    sheet_shown: str
    columns_shown: str
    tables: list[SheetTable]
    # For the text box. A browser drops a first line break there, so this begins with one.
    names_as_text: str
    text_rows: int


def preview_view(school_class: SchoolClass | None, form: ClassListForm, plan: ImportPlan) -> PreviewView:
    """Put a plan into words and tables. `school_class` is None if the list is for a new class."""
    source = form.list_sent()
    names = plan.names
    offered = "\n".join(names)
    hidden_fields = {"confirm": "yes", "source": packed_list(source), "outline": plan.outline, "offered": offered}
    if school_class is None and plan.which == EACH:
        hidden_fields["name"] = form.name.data
    text_rows = max(len(names) + 1, _FEWEST_TEXT_ROWS)
    return PreviewView(
        url=request.script_root + request.path,
        hidden_fields=hidden_fields,
        asks_class_name=school_class is None and plan.which != EACH,
        name_count=len(names),
        can_confirm=bool(plan.which),
        has_rows_to_check=not all(known.is_surely_here for known in plan.known.values()),
        summaries=[_summary(class_plan, plan.which, school_class) for class_plan in plan.classes],
        offers_namesakes=any(known.where is Where.HERE for known in plan.known.values()),
        questions=_questions(plan, source, form.sheet.data),
        sheet_shown="".join(form.sheet.shown),
        columns_shown=_guessed_columns(form, plan),
        tables=sheet_tables(plan),
        names_as_text="\n" + offered,
        text_rows=min(text_rows, _MOST_TEXT_ROWS),
    )


def _guessed_columns(form: ClassListForm, plan: ImportPlan) -> str:
    """The columns in which the reader found the names. Empty once the teacher has chosen her own."""
    if form.corrections().choices.columns:
        return ""
    return " ".join(str(column) for column in sorted(plan.reading.sheets[0].columns))


def _summary(plan: ClassPlan, which: str, asked_for: SchoolClass | None) -> ClassSummary:
    heading = None
    remarks = []
    if which == EACH:
        heading = plan.name
        if plan.school_class:
            heading = plan.school_class.name
    elif plan.school_class and not asked_for:
        words = _(
            "You already have a class called {name}, and these pupils will join it. "
            "For a separate class, change the name.",
            name=plan.school_class.name,
        )
        remarks.append(Remark(words, is_news=True))
    remarks.extend(_remarks_on_pupils(plan, which))
    return ClassSummary(heading=heading, is_new=plan.school_class is None, remarks=remarks)


def _remarks_on_pupils(plan: ClassPlan, which: str) -> list[Remark]:
    remarks = []
    already_here = sum(known.is_surely_here for known in plan.known.values())
    if already_here:
        words = n_(
            "{n} of them is in this class already, and will not be added again.",
            "{n} of them are in this class already, and will not be added again.",
            already_here,
        )
        remarks.append(Remark(words))
    # Where every line of one class is new, the table says enough.
    if plan.newcomers and (plan.known or which == EACH):
        names = ", ".join(line.name for line in plan.newcomers)
        remarks.append(Remark(_("Will be added: {names}", names=names), is_bold=True))
    if plan.renamed:
        names = ", ".join(line.name for line in plan.renamed)
        remarks.append(Remark(_("Their names will be corrected: {names}", names=names), is_bold=True))
    to_check = len(plan.known) - already_here
    if to_check:
        remarks.append(Remark(_("Rows to check, marked in yellow: {n}.", n=to_check), is_news=True))
    if already_here and plan.unlisted:
        names = listed_names(plan.unlisted)
        remarks.append(Remark(_("In the class, but not on this list: {names}. They stay in the class.", names=names)))
    if plan.namesakes:
        words = _(
            "These names are there more than once. "
            "Each line will be a pupil of its own, with a number after the name: {names}",
            names=", ".join(plan.namesakes),
        )
        remarks.append(Remark(words, is_news=True))
    return remarks


def _questions(plan: ImportPlan, source: str | bytes, chosen_sheet: int | None) -> list[Question]:
    reading = plan.reading
    questions = []
    if len(reading.classes) > 1:
        questions.append(_which_classes(reading.classes, plan.which))
    if isinstance(source, bytes):
        samples = samples_of(source, reading.encodings)
        if samples:
            questions.append(_which_encoding(samples, reading.encoding))
    if len(reading.sheet_titles) > 1:
        questions.append(_which_sheet(reading.sheet_titles, chosen_sheet))
    return questions


def _which_classes(class_names: list[str], chosen: str) -> Question:
    choices = {EACH: _("Each as a class of its own")}
    for name in class_names:
        if name:
            choices[ONLY + name] = _("Only {name}", name=name)
        else:
            choices[ONLY] = _("Only those with no class")
    choices[TOGETHER] = _("All in one class")
    options = [Option(value, words, is_chosen=value == chosen) for value, words in choices.items()]
    return Question("which", _("This list has several classes. Which do you want?"), options)


def _which_encoding(samples: dict[str, str], chosen: str) -> Question:
    options = [Option(encoding, sample, is_chosen=encoding == chosen) for encoding, sample in samples.items()]
    return Question("encoding", _("Which of these is spelt rightly?"), options)


def _which_sheet(titles: list[str], chosen: int | None) -> Question:
    options = [Option("", _("Those with pupils"), is_chosen=chosen is None)]
    for number, title in enumerate(titles):
        options.append(Option(str(number), title, is_chosen=number == chosen))
    return Question("sheet", _("Sheet"), options)
