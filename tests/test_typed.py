import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.text.decoding import decode
from trainer.text.errors import InputError
from trainer.text.typed import plain, tidy_name

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)
RUSSIAN = "Лесная Вера\nЁлкин Пётр\nРечной Илья\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp866", "koi8-r", "mac-cyrillic"],
)
def test_russian_in_any_usual_encoding(encoding):
    assert decode(RUSSIAN.encode(encoding)) == RUSSIAN


@pytest.mark.parametrize("text", ["Ян", "Юля", "ЖУКОВ ФЁДОР", "щукин яша", "5Б;Ada", "№;Имя\n1;«Вера»", "Ли\xa0Ия"])
def test_short_windows_1251(text):
    assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize("text", ["Zoë", "Inés Peña", "Åsa Öberg", "Tom O’Fenn – Émile", "3×4", "8 ÷ 2"])
def test_short_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


def test_line_ends_and_terminal_leftovers():
    assert decode(b"a\0\r\n\x1b[31mb\x1b[0m\rc\n\x1a") == "a\nb\nc\n"


def test_binary_is_refused():
    with pytest.raises(InputError, match="not a text file"):
        decode(bytes(range(256)))


def test_damaged_utf_8_is_not_read_as_a_code_page():
    with pytest.raises(InputError, match="damaged"):
        decode(RUSSIAN.encode()[:-2])


def test_plain_keeps_powers():
    assert plain("１２\u200b＋3²") == "12+3²"


def test_tidy_name():
    assert tidy_name(" Zoe\u0308\xa0\t Mar\u200bsh\x00\n") == "Zoë Marsh"


@quick
@given(st.text())
def test_a_tidy_name_stays_as_it_is(text):
    name = tidy_name(text)
    assert name == tidy_name(name) == unicodedata.normalize("NFC", name)


@quick
@given(st.binary())
def test_any_bytes_are_read_or_refused(data):
    with suppress(InputError):
        assert "\r" not in decode(data)
