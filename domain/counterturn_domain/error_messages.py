"""Says what is wrong with something that a person wrote, in their words and not in msgspec's."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import inspect

_NOUNS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bytes": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named values",
}
_NOT_NOUNS = {"at": "place", "when": "trigger", "then": "action", "to": "value", "until": "end"}
_PATH_STEP = re.compile(r"\.([^.\[`]+)|\[(\d+)\]|\[\.\.\.\]")
_UNSEEN = object()
"""Stands for a value that the caller did not hand over."""


def in_words(
    error: Exception, subject: str = "", *, kind: Any = None, raw: Any = _UNSEEN, labels: Mapping[str, str] = {}
) -> str:
    """One of msgspec's errors as a clause with no full stop: "Ada's speed must be a whole number".

    `subject` names what was being read. With the `kind` that it was read as, the clause gives ranges and choices.
    With the `raw` value too, it quotes what was written, and names the entry of a table.
    `labels` spells out the short words in its keys.
    """
    if not isinstance(error, msgspec.ValidationError):
        return f"{subject or 'it'} {_unreadable(error)}"
    cause, _, path = str(error).partition(" - at `")
    parts, kind, raw = _follow(path, kind, raw, labels)
    if missing := re.fullmatch("Object missing required field `(.*)`", cause):
        return f"{_named(subject, [*parts, label_of(missing[1], labels)])} is missing"
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = (field.encode_name for field in _fields(kind))
        return f"{_named(subject, parts)} cannot have {quoted(unknown[1])}{suggestion(unknown[1], known)}"
    if path.startswith("key`"):
        keys = next(iter(get_args(_bare(kind))), None)
        return f"each name in {_named(subject, parts)} {_demand(cause, keys, _UNSEEN) or 'must be a word'}"
    if demand := _demand(cause, kind, raw):
        return f"{_named(subject, parts)} {demand}"
    return f"{_named(subject, parts)}: {cause[:200]}" if subject or parts else cause[:200]


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of a sentence that names the nearest known word. It is empty unless that begins alike and is close."""
    typed = str(word)[:64].strip().lower()
    close = get_close_matches(typed, [one for one in known if one[:1].lower() == typed[:1]], n=1, cutoff=0.75)
    return f"; the nearest is {close[0]!r}" if close else ""


def quoted(text: str) -> str:
    return repr(text if len(text) <= 64 else f"{text[:63]}…")


def _unreadable(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "is not UTF-8 text"
    if isinstance(error, RecursionError):
        return "is nested too deeply"
    if byte := re.search(r"\(byte (\d+)\)", str(error)):
        return f"is not valid JSON, from byte {byte[1]} on"
    return "is empty or cut short"


def _follow(path: str, kind: Any, raw: Any, labels: Mapping[str, str]) -> tuple[list[str], Any, Any]:
    """The name of each step of an error's path, and the type and the value at its end, as far as they are known."""
    parts = []
    for step in _PATH_STEP.finditer(path.partition("$")[2].partition("`")[0]):
        inner = get_args(_bare(kind))
        key: Any
        if step[1]:
            key, kind = step[1], next((field.type for field in _fields(kind) if field.encode_name == step[1]), None)
            parts.append(label_of(key, labels))
        elif step[2]:
            key = int(step[2])
            kind = inner[key if key < len(inner) and ... not in inner else 0] if inner else None
            parts.append(f"item {key + 1}")
        else:
            kind = inner[1] if len(inner) == 2 else None
            key = _first_misfit(raw, kind)
            parts.append("one entry" if key is None else label_of(str(key)[:64], labels))
        try:
            raw = raw[key]
        except (LookupError, TypeError):
            raw = _UNSEEN
    return parts, kind, raw


def _first_misfit(table: Any, kind: Any) -> Any:
    """The key of the first value that is not of this kind, which msgspec's path leaves out."""
    for key, value in table.items() if isinstance(table, Mapping) and kind else ():
        try:
            msgspec.convert(value, kind)
        except msgspec.ValidationError:
            return key
    return None


def _bare(kind: Any) -> Any:
    """The type without its limits, and without None as an alternative."""
    options = [option for option in get_args(kind) if option is not NoneType]
    if get_origin(kind) is Annotated or (get_origin(kind) in (Union, UnionType) and len(options) == 1):
        return _bare(options[0])
    return kind


def _fields(kind: Any) -> tuple[msgspec.structs.FieldInfo, ...]:
    bare = _bare(kind)
    return msgspec.structs.fields(bare) if isinstance(bare, type) and issubclass(bare, msgspec.Struct) else ()


def label_of(key: str, labels: Mapping[str, str]) -> str:
    """A field's key as a GM would say it."""
    if key in _NOT_NOUNS:
        return f"{_NOT_NOUNS[key]} ({key})"
    return " ".join(labels.get(word, word) for word in key.split("_"))


def _named(subject: str, parts: list[str]) -> str:
    if not parts:
        return subject or "it"
    if parts[1:]:  # The key in brackets gives way to the path in brackets.
        parts = [f"{parts[0].partition(' (')[0]} ({', '.join(parts[1:])})"]
    whose = "the" if not subject else f"{subject}'" if subject.endswith("rules") else f"{subject}'s"
    return f"{whose} {parts[0]}"


def _demand(cause: str, kind: Any, raw: Any) -> str | None:
    """What the value must be. It is None when the cause is not msgspec's, and so is in plain words already."""
    shape = inspect.type_info(kind or Any)
    if isinstance(shape, inspect.UnionType) and len(shape.types) == 2 and shape.includes_none:
        shape = next(option for option in shape.types if not isinstance(option, inspect.NoneType))
    if isinstance(shape, inspect.LiteralType):
        return f"must be {_either(map(str, shape.values))}{_instead(raw)}"
    if wrong := re.fullmatch("Invalid (?:enum )?value (.*)", cause, re.DOTALL):
        return f"cannot be {wrong[1][:66]}"
    if re.fullmatch("(Number|Integer value) out of range", cause):
        return "is too large a number"
    if not (expected := re.fullmatch("Expected `([^`]*)`(.*)", cause, re.DOTALL)):
        return "is not written as it should be" if cause.startswith("Invalid ") else None
    types, detail = expected.groups()
    if bound := re.fullmatch(r" ([<>])=? (\S+)", detail):
        least, most = getattr(shape, "ge", None), getattr(shape, "le", None)
        if least is not None and most is not None:
            return f"must be from {least:,} to {most:,}{_instead(raw)}"
        return f"must be at {'least' if bound[1] == '>' else 'most'} {float(bound[2]):,.16g}{_instead(raw)}"
    if length := re.match(r" of (at least |at most )?length ([<>]= )?(\d+(?: to \d+)?)", detail):
        limit = length[1] or {">= ": "at least ", "<= ": "at most ", None: ""}[length[2]]
        if f"{limit}{length[3]}" == "at least 1":
            return "cannot be empty"
        return f"must have {limit}{length[3]} {'characters' if types == 'str' else 'items'}"
    if detail.startswith(" matching"):
        return f"cannot be {quoted(raw)}" if isinstance(raw, str) else "is not written as it should be"
    nouns = [_NOUNS[name] for name in types.split(" | ") if name in _NOUNS]
    return f"must be {_either(nouns or ['empty'])}{_instead(raw)}"


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def _instead(raw: Any) -> str:
    match raw:
        case None | "":
            return ", and is empty"
        case bool():
            return f", not {str(raw).lower()}"
        case int() | float() if abs(raw) < 1e15:
            return f", not {raw}"
        case str():
            return (
                f", not the text {quoted(raw)}"
                if re.fullmatch(r"[-+\d. ]+|true|false", raw)
                else f", not {quoted(raw)}"
            )
        case _:
            return ""
