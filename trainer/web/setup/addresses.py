"""How addresses are read: numbers, closing slashes, and a site that lives under a path."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.routing import BaseConverter

from trainer.web.site import DEMONSTRATION_PATH, IN_DEMONSTRATION, Site


class IdConverter(BaseConverter):
    """A number that SQLite can hold."""

    regex = "[0-9]{1,12}"

    def to_python(self, value: str) -> int:
        return int(value)


class UnderPrefix:
    """Serves the site under a path such as `/maths`, whether or not the proxy has cut that off."""

    def __init__(self, app: WSGIApplication, prefix: str) -> None:
        self._app, self._prefix = app, prefix

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A server that has mounted the site somewhere has done this already.
        if not environ.get("SCRIPT_NAME"):
            path = environ.get("PATH_INFO", "")
            if f"{path}/".startswith(f"{self._prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(self._prefix) or "/"
            environ["SCRIPT_NAME"] = self._prefix
        return self._app(environ, start_response)


class AlsoUnderDemo:
    """Serves every page under `/demo` too, and marks those requests."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{DEMONSTRATION_PATH}/"):
            environ["PATH_INFO"] = path.removeprefix(DEMONSTRATION_PATH) or "/"
            environ["SCRIPT_NAME"] = environ.get("SCRIPT_NAME", "") + DEMONSTRATION_PATH
            environ[IN_DEMONSTRATION] = True
        return self._app(environ, start_response)


def install(app: Flask, site: Site) -> None:
    app.wsgi_app = AlsoUnderDemo(app.wsgi_app)  # type: ignore[method-assign]
    app.url_map.converters["id"] = IdConverter
    app.url_map.strict_slashes = False
    if site.prefix:
        app.wsgi_app = UnderPrefix(app.wsgi_app, site.prefix)  # type: ignore[method-assign]
