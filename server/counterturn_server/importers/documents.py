"""Reads a file's bytes, its text, and the TOML or JSON in it."""

import json
import re
import tomllib
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import msgspec

from counterturn_server.importers.errors import UnusableFile
from counterturn_server.ops.input_shape import TooIntricate, check_json, check_toml
from counterturn_server.ops.parsing_process import parse_apart

Raw = dict[str, Any]
Syntax = Literal["toml", "json"]

LARGEST = 64 * 2**20

_PASTED_IN = {
    "[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]": "a no-break space, where it needs a plain one",
    "[“”‘’]": "curly quotation marks, where it needs straight ones",
    "^```": "a Markdown fence, which is no part of the file",
}
"""What copying from a web page or a word processor leaves in a line."""


def check_size(size: int) -> None:
    if size > LARGEST:
        raise UnusableFile(f"it is larger than {LARGEST // 2**20} MB")


def file_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise UnusableFile(f"it cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise UnusableFile("it cannot be read: no file can have that name") from error
    check_size(len(content))
    return content


def utf8(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UnusableFile("it is not UTF-8 text; save it as UTF-8") from error


def parsed(text: str, syntax: Syntax) -> Any:
    check_size(len(text))
    return parse_apart(_parsed, text, syntax)


def _parsed(text: str, syntax: Syntax) -> Any:
    if not text.strip():
        raise UnusableFile("it is empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        (check_json if syntax == "json" else check_toml)(text.encode())
        raw = json.loads(text, object_pairs_hook=_unique) if syntax == "json" else tomllib.loads(text)
        msgspec.json.encode(raw)  # JSON can spell half a character, and UTF-8 cannot.
    except TooIntricate as error:
        raise UnusableFile(f"it {error}") from error
    except (ValueError, RecursionError) as error:
        raise UnusableFile(f"it is not valid {syntax.upper()}: {error}{_pasted_in(text, error)}") from error
    return raw


def _pasted_in(text: str, error: Exception) -> str:
    """Names what is hard to see in the line at which a parser stopped."""
    place = re.search(r"line (\d+),? column (\d+)", str(error))
    rest = "".join(islice(StringIO(text), int(place[1]) - 1, int(place[1])))[int(place[2]) - 1 :] if place else ""
    return next((f"; it has {what}" for pattern, what in _PASTED_IN.items() if re.match(pattern, rest)), "")


def _unique(pairs: list[tuple[str, Any]]) -> Raw:
    raw: Raw = {}
    for key, value in pairs:
        if key in raw:
            raise ValueError(f"the key {key!r} is given twice")
        raw[key] = value
    return raw
