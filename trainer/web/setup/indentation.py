"""Templates are indented for their readers. Browsers are sent each line break and its indentation as one space."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

# The formatter may give the end of a long tag a line of its own.
_BEFORE_A_TAGS_END = re.compile(r"\s*\n\s*(?=/?>)")
_LINE_BREAK = re.compile(r"\s*\n\s*")


class WithoutIndentation(Extension):
    """Shortens a template's own text once, as it is compiled. Values are left as they are."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                text = _BEFORE_A_TAGS_END.sub("", token.value)
                yield token._replace(value=_LINE_BREAK.sub(" ", text))
            else:
                yield token
