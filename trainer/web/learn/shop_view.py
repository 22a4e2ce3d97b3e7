"""What the shop shows to one visitor."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.learning.shop import GARDEN, GOODS, SHELVES
from trainer.queries.learn.shop import goods_owned, stars_of
from trainer.text.translation import Phrase


@dataclass(frozen=True)
class GoodView:
    """One thing for sale, and what the visitor can do with it."""

    key: str
    name: Phrase
    price: int
    in_use: bool
    is_owned: bool
    is_affordable: bool


@dataclass(frozen=True)
class ShelfView:
    """The goods of one kind, of which at most one is in use."""

    key: str
    heading: Phrase
    has_one_in_use: bool
    goods: list[GoodView]


@dataclass(frozen=True)
class ShopView:
    """The shelves, and the stars that there are to spend."""

    stars: int
    # A guest has no name of her own, and goes by her character's.
    is_nameless: bool
    shelves: list[ShelfView]


def shop_view(visitor: Visitor) -> ShopView:
    """Lay out the goods, marking those that the visitor uses, owns or can afford."""
    stars = stars_of(visitor)
    owned = goods_owned(visitor)
    shelves = [_shelf_view(visitor, shelf, stars, owned) for shelf in SHELVES]
    is_nameless = visitor.learner is None or not visitor.learner.name
    return ShopView(stars=stars, is_nameless=is_nameless, shelves=shelves)


def _shelf_view(visitor: Visitor, shelf: str, stars: int, owned: set[str]) -> ShelfView:
    in_use = None
    if visitor.learner and shelf != GARDEN:
        in_use = getattr(visitor.learner, shelf)
    goods = [
        GoodView(
            key=key,
            name=good.name,
            price=good.price,
            in_use=key == in_use or (shelf == GARDEN and key in owned),
            is_owned=key in owned,
            is_affordable=good.price <= stars,
        )
        for key, good in GOODS.items()
        if good.shelf == shelf
    ]
    return ShelfView(key=shelf, heading=SHELVES[shelf], has_one_in_use=bool(in_use), goods=goods)
