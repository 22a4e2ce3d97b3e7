"""A teacher's pages."""

from trainer.web.teach import (
    accounts,
    boards,
    builder,
    classes,
    editor,
    exports,
    needs,
    printing,
    pupils,
    results,
    sets,
    showing,
)

BLUEPRINTS = [
    accounts.entrance,
    *(
        area.pages
        for area in (
            accounts,
            boards,
            builder,
            classes,
            editor,
            exports,
            needs,
            printing,
            pupils,
            results,
            sets,
            showing,
        )
    ),
]
