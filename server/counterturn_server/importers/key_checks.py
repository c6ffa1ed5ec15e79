"""Checks a file for keys that are unknown or misspelled."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import inspect

from counterturn_domain.engine.model.steps import Step
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.values import OneOfType
from counterturn_server.importers.errors import UnusableFile, about

DEEPEST = 32
"""Tables and lists within each other."""


def check_keys(raw: Mapping[str, Any], known: Iterable[str], where: str) -> None:
    right = list(known)
    for key in raw:
        if key not in right:
            raise UnusableFile(about(where, f"unknown key {quoted(key)}{suggestion(key, right)}"))


def check_spelling(raw: Any, kind: type, where: str) -> None:
    if _depth(raw) > DEEPEST:
        raise UnusableFile(about(where, f"it is nested more than {DEEPEST} deep"))
    _walk(raw, _shape(kind), where, None)


def check_step(raw: Any, steps: Mapping[str, type[Step]], where: str, also: tuple[str, ...] = ()) -> None:
    """Checks only a step's keys. One with an unknown `do` or a wrong value is refused when it is played."""
    do = raw.get("do") if isinstance(raw, dict) else None
    if isinstance(do, str) and do in steps:
        _walk_fields(raw, _shape(steps[do]), where, steps, ("do", *also))


def _depth(raw: Any) -> int:
    depth, level = 0, [raw]
    while level := [it for it in level if isinstance(it, dict | list)]:
        depth, level = depth + 1, [part for it in level for part in (it.values() if isinstance(it, dict) else it)]
    return depth


@cache
def _shape(kind: type) -> Any:
    return inspect.type_info(kind)


def _walk(raw: Any, shape: inspect.Type, where: str, steps: Mapping[str, type[Step]] | None) -> None:
    match shape:
        case inspect.StructType() if isinstance(raw, dict):
            _walk_fields(raw, shape, where, steps, ())
        case inspect.DictType() if isinstance(raw, dict):
            if isinstance(shape.key_type, inspect.LiteralType):
                check_keys(raw, map(str, shape.key_type.values), where)
            for key, value in raw.items():
                _walk(value, shape.value_type, about(where, f"in {key}"), steps)
        case inspect.VarTupleType() if isinstance(raw, list):
            for value in raw:
                _walk(value, shape.item_type, where, steps)
        case inspect.UnionType(types=(inspect.StructType(tag_field=str(by)), *_)) if isinstance(raw, dict):
            tagged = {option.tag: option for option in shape.types if isinstance(option, inspect.StructType)}
            if not isinstance(tag := raw.get(by), str) or tag not in tagged:
                raise UnusableFile(about(where, f"`{by}` must be one of {', '.join(map(str, tagged))}"))
            _walk_fields(raw, tagged[tag], about(where, f"in {tag}"), steps, (by,))
        case inspect.UnionType():
            for option in shape.types:
                _walk(raw, option, where, steps)
        case inspect.CustomType(cls=OneOfType() as opening) if steps and opening.family is Step:
            check_step(raw, steps, where)


def _walk_fields(
    raw: dict[str, Any],
    shape: inspect.StructType,
    where: str,
    steps: Mapping[str, type[Step]] | None,
    also: tuple[str, ...],
) -> None:
    fields = {field.encode_name: field.type for field in shape.fields}
    check_keys(raw, (*fields, *also), where)
    for key, value in raw.items():
        if key in fields:
            _walk(value, fields[key], about(where, f"in {key}"), steps)
