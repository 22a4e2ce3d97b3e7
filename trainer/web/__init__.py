"""The site. `create_app` and the routes are public; every other name here is internal."""

import os
from pathlib import Path

from flask import Flask

from trainer.engine.board import Board
from trainer.paths import STATIC, TEMPLATES
from trainer.store.folder import DataFolder
from trainer.text.addresses import read_site_address
from trainer.web.blueprints import BLUEPRINTS
from trainer.web.demonstration import gate
from trainer.web.setup import addresses, compression, cookies, errors, guards, language, templating
from trainer.web.site import FRAMED_BLUEPRINTS, Site, give_back_connections

__all__ = ["create_app"]


def create_app(
    data: str | os.PathLike[str], *, board: Board | None = None, cdn: bool = True, url: str | None = None
) -> Flask:
    """The site as a WSGI application, on the data folder `data`. `url` is the address printed on login cards."""
    address = read_site_address(url) if url else None
    site = Site(DataFolder(Path(data)), board or Board.standard(), cdn, address)
    app = Flask("trainer", template_folder=TEMPLATES, static_folder=STATIC, static_url_path="/static")
    app.extensions["trainer"] = site
    app.teardown_request(give_back_connections)
    # The language comes first, so that a refusal by a guard is translated too.
    language.install(app)
    addresses.install(app, site)
    cookies.install(app, site)
    guards.install(app, site)
    gate.install(app)
    compression.install(app)
    errors.install(app)
    templating.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for name in FRAMED_BLUEPRINTS:
        app.extensions["csrf"].exempt(app.blueprints[name])
    return app
