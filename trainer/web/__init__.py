"""The site. `create_app` and the routes are public; every other name here is internal."""

import os
from pathlib import Path

from flask import Flask

from trainer.engine.board import Board
from trainer.paths import STATIC, TEMPLATES
from trainer.store.folder import DataFolder
from trainer.web import errors, learn, play, safety, teach, templating
from trainer.web.pages import IdConverter
from trainer.web.site import Site, public_url

__all__ = ["create_app"]


def create_app(
    data: str | os.PathLike[str], *, board: Board | None = None, cdn: bool = True, url: str | None = None
) -> Flask:
    """The site as a WSGI application, on the data folder `data`. `url` is the address printed on login cards."""
    address = public_url(url) if url else None
    site = Site(DataFolder(Path(data)), board or Board.standard(), cdn, address)
    app = Flask("trainer", template_folder=TEMPLATES, static_folder=STATIC, static_url_path="/static")
    app.extensions["trainer"] = site
    app.url_map.converters["id"] = IdConverter
    app.url_map.strict_slashes = False
    # The language comes first, so that a refusal by a guard is translated too.
    templating.install(app)
    safety.install(app, site)
    errors.install(app)
    app.teardown_request(lambda _error: site.folder.release())
    for blueprint in (*learn.BLUEPRINTS, *play.BLUEPRINTS, *teach.BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app
