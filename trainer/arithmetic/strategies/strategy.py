"""One way to work out one fact."""

from dataclasses import dataclass

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.pictures import Picture
from trainer.text.translation import Phrase


@dataclass(frozen=True)
class Strategy:
    """An idea in one sentence, the easier sums that carry it out, and its picture. A rule has no steps."""

    name: str
    idea: Phrase
    steps: tuple[Fact, ...]
    picture: Picture
    # Whether its first step is another fact of the same table.
    from_neighbour: bool = False
