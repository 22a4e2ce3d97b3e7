"""Sending style sheets, scripts and pictures compressed. Pages are not, since they hold secrets beside users' text."""

import gzip
from functools import lru_cache

from flask import Flask, request
from werkzeug import Response

_COMPRESSED = (".css", ".js", ".svg")
_packed = lru_cache(maxsize=128)(gzip.compress)


def install(app: Flask) -> None:
    """Compress static text for browsers that accept it."""

    @app.after_request
    def compress(response: Response) -> Response:
        if request.endpoint != "static" or not request.path.endswith(_COMPRESSED):
            return response
        response.vary.add("Accept-Encoding")
        if response.status_code == 200 and request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(_packed(response.get_data()))
            response.content_encoding = "gzip"
        return response
