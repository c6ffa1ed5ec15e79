"""Checks how deep JSON or TOML is, and how many values it has, before a parser builds any of it.

A size in bytes is not enough: three bytes of JSON make a list of sixty, and `tomllib` needs memory by the square of a
key's parts. Text that is not valid passes or not as it happens, and is then its parser's to refuse.
"""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice

DEEPEST = 100
MOST_VALUES = 2_000_000
MOST_TOML_KEYS = 250_000
MOST_TOML_TEXTS = 500_000
MOST_KEY_PARTS = 32
LONGEST_TOML_WORD = 1_000

_PIECE = 2**18
"""How many bytes one call looks at. Other threads run between the calls."""
_NO_MARKS = bytes(set(range(256)) - set(b'"[]{},'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")

_TOML_TEXT = re.compile(
    rb'"""[^"\\]*+(?:(?:\\.?|"(?!""))[^"\\]*+)*+"{0,5}'
    rb"|'{3}.*?(?:'{3,5}|\Z)"
    rb'|"[^"\\\n]*+(?:\\.?[^"\\\n]*+)*+"?'
    rb"|'[^'\n]*+'?"
    rb"|#[^\n]*+",
    re.DOTALL,
)
"""A string or a comment. One that is left open matches too, so that no text is gone over twice."""
_LONG_KEY = re.compile(rb"\.(?:[ \t]*+[\w-]++[ \t]*+\.){%d}" % (MOST_KEY_PARTS - 1))
_LONG_WORD = re.compile(rb"\b\w{%d}" % (LONGEST_TOML_WORD + 1))
_KEY_PART = re.compile(rb"=|\.[\w \t-]*+(?=[.=])|\n[ \t]*+\[(?=[^,\n]*+(?:\n|\Z))")


class TooIntricate(ValueError):
    """An input is past a limit on its shape. The message follows its subject: "is nested too deeply"."""


def check_json(content: bytes) -> None:
    """Raises `TooIntricate` if this JSON is too deep, or has too many values."""
    if len(content) > MOST_VALUES or content.count(b"[") + content.count(b"{") > DEEPEST:
        _check_marks(_json_marks(content))


def check_toml(content: bytes) -> None:
    """Raises `TooIntricate` if this TOML is too deep, or has too many values."""
    bare, texts = _TOML_TEXT.subn(lambda text: b"" if text[0].startswith(b"#") else b"s", content, MOST_TOML_TEXTS + 1)
    if texts > MOST_TOML_TEXTS:
        raise _too_many(MOST_TOML_TEXTS, "strings and comments")
    _check_marks(piece.translate(None, _NO_MARKS) for piece in _pieces(bare))
    if _LONG_KEY.search(bare):
        raise TooIntricate(f"is nested too deeply: a key may have {MOST_KEY_PARTS} parts at most")
    if _LONG_WORD.search(bare):
        raise TooIntricate(f"has a key or a number of more than {LONGEST_TOML_WORD:,} characters")
    if any(islice(_KEY_PART.finditer(bare), MOST_TOML_KEYS, None)):
        raise _too_many(MOST_TOML_KEYS, "keys")


def _pieces(content: bytes) -> Iterator[bytes]:
    return (content[start : start + _PIECE] for start in range(0, len(content), _PIECE))


def _json_marks(content: bytes) -> Iterator[bytes]:
    """The brackets and commas that are outside strings, a piece at a time."""
    escape, in_string = b"", 0
    for piece in _pieces(content):
        plain = (escape + piece).replace(b"\\\\", b"")
        escape = b"\\" if plain.endswith(b"\\") else b""
        parts = plain.replace(b'\\"', b"").translate(None, _NO_MARKS).split(b'"')
        yield b"".join(parts[in_string::2])
        in_string = (in_string + len(parts) - 1) % 2


def _check_marks(pieces: Iterable[bytes]) -> None:
    depth = values = 0
    for marks in pieces:
        steps = array("b", marks.translate(_STEPS, b","))
        if max(accumulate(chain((depth,), steps))) > DEEPEST:
            raise TooIntricate(f"is nested too deeply: the most is {DEEPEST} levels")
        depth += sum(steps)
        values += len(marks) - steps.count(-1)
        if values > MOST_VALUES:
            raise _too_many(MOST_VALUES, "values")
        if depth < 0:
            return  # No parser gets past this.


def _too_many(most: int, things: str) -> TooIntricate:
    return TooIntricate(f"has more than {most:,} {things}, which is the most")
