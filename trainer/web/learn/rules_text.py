"""The words of the rules' page."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.queries.learn.examples import Example, example
from trainer.text.translation import Phrase, _


class Link(NamedTuple):
    endpoint: str
    label: Phrase


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of a rule. A ruling decides something that the game's description leaves open."""

    text: Phrase
    is_ruling: bool = False
    second_sentence: Phrase | None = None
    link: Link | None = None


@dataclass(frozen=True)
class Rule:
    """A section of the rules, and the example that is drawn beside it."""

    heading: Phrase
    example_name: str
    caption: Phrase
    paragraphs: list[Paragraph]

    @property
    def example(self) -> Example:
        return example(self.example_name)


INTRODUCTION = _(
    "Last Digit is a Russian game for two. Only the words of its description have survived. Where "
    "they leave a question open, this trainer decides it, and marks that as a ruling."
)
RULES = [
    Rule(
        heading=_("The board and the goal"),
        example_name="start",
        caption=_("The start. Blue rings are single, and red rings are double."),
        paragraphs=[
            Paragraph(
                _(
                    "Each side has ten rings on its home row. Whoever first puts a ring on the other side's home row "
                    "wins. That move is a landing."
                )
            ),
            Paragraph(
                _(
                    "Every row has a letter and holds each digit once. So a square is named by its row and its digit: "
                    "f2 is the 2 in row f."
                )
            ),
            Paragraph(_("Blue's home is row a, red's is row m, and blue moves first."), is_ruling=True),
            Paragraph(
                _("This board is a reconstruction: the original's picture is lost."),
                second_sentence=_("The description's two examples fix 24 squares, and the rest were chosen to fit."),
                link=Link("reference.board_sheet", _("A board to print")),
            ),
        ],
    ),
    Rule(
        heading=_("Two rings make a move"),
        example_name="common",
        caption=_("The lines of f2 and g3, and the squares where they meet."),
        paragraphs=[
            Paragraph(
                _("Choose two of your rings. One will move, and the other is its partner and stays where it is.")
            ),
            Paragraph(
                _(
                    "A ring looks along its row, its column and its diagonals. The move must go to a common square: "
                    "one that both rings look at."
                )
            ),
        ],
    ),
    Rule(
        heading=_("Say the sum"),
        example_name="move",
        caption=_("The rings on 2 and 3 can go to 9, because 12 − 3 = 9."),
        paragraphs=[
            Paragraph(
                _(
                    "A ring on 2 stands for any number that ends in 2: 2, 12, 22… Take one number for each ring. Add, "
                    "subtract, multiply, divide or raise to a power, just once. The result must end in the square's "
                    "digit."
                )
            ),
            Paragraph(
                _(
                    "For the move in the picture, 3² = 9 and 32 − 13 = 19 are just as good. For a power, the last "
                    "digit of the result is enough."
                ),
                link=Link("reference.table", _("Table of digits")),
            ),
            Paragraph(
                _(
                    "Numbers are whole and never below zero. 0 is a number too, so 2⁰ = 1 counts. A division must "
                    "leave nothing over. Dividing by 0, and 0⁰, do not count. In the table, a digit that can be made "
                    "both with and without a power is black."
                ),
                is_ruling=True,
            ),
        ],
    ),
    Rule(
        heading=_("Both paths must be free"),
        example_name="blocked",
        caption=_("The red ring on d7 keeps the pair from c1."),
        paragraphs=[
            Paragraph(
                _(
                    "The square must be empty: nothing is ever captured. No third ring, of either colour, may stand "
                    "between the square and either ring of the pair."
                )
            ),
            Paragraph(_("A ring may not return to its own home row while more than five rings stand there.")),
            Paragraph(_("Moving along the home row is not returning."), is_ruling=True),
        ],
    ),
    Rule(
        heading=_("Pairs on one line"),
        example_name="one-line",
        caption=_("h9 goes to d2 over its partner e7."),
        paragraphs=[
            Paragraph(
                _(
                    "When two rings share a line, every other square of that line is common. So are the crossings of "
                    "their other lines."
                )
            ),
            Paragraph(_("The two rings of a pair never block each other: one may pass over its partner.")),
        ],
    ),
    Rule(
        heading=_("Check and mate"),
        example_name="check",
        caption=_("Check: blue threatens to land on m4."),
        paragraphs=[
            Paragraph(
                _(
                    "If you could land on your next move, you must say “check”, and the other side must defend. A "
                    "check with no defence is mate."
                )
            ),
            Paragraph(
                _(
                    "In check, you may only stop every threat or land yourself. Out of check, a move that lets the "
                    "other side land is allowed, though bad. Mate ends the game."
                ),
                is_ruling=True,
            ),
            Paragraph(
                _(
                    "A side that has no move, and is not in check, passes. When a position stands for the third time, "
                    "the game is a draw."
                ),
                is_ruling=True,
            ),
        ],
    ),
]
