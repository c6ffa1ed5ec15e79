"""Reads stored and sent values back as one rule system's own types."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

from counterturn_domain.engine.model.content import Content

T = TypeVar("T")


class Codec:
    """Decodes JSON in which a `OneOf[...]` field may hold any of one rule system's subclasses, chosen by its tag."""

    def __init__(self, families: Mapping[type, list[type]]) -> None:
        """`families` gives the members that each `OneOf[family]` can hold."""
        self._families = {
            family: (_tag_field(family), {tag_of(one) if _tag_field(family) else None: one for one in members})
            for family, members in families.items()
        }
        self._in_use = WeakValueDictionary[tuple[type, bytes], object]()

    def decoder(self, kind: type[T]) -> msgspec.json.Decoder[T]:
        return msgspec.json.Decoder(kind, dec_hook=self._member)

    def convert(self, raw: object, kind: type[T], *, strict: bool = True) -> T:
        return msgspec.convert(raw, kind, strict=strict, dec_hook=self._member)

    def _member(self, one_of: Any, raw: Any) -> Any:
        """`one_of` is an `OneOf`, the one type here that msgspec does not know."""
        field, members = self._families[one_of.family]
        if field is None:
            return self._shared(members[None], raw)
        tag = raw.get(field) if isinstance(raw, dict) else None
        try:
            kind = members[tag]
        except (KeyError, TypeError):
            raise ValueError(f"there is no {one_of.family.__name__.lower()} {tag!r}") from None
        return msgspec.convert(raw, kind, dec_hook=self._member)

    def _shared(self, kind: type, raw: object) -> object:
        """Decodes a value, or returns an equal one that is in use already.

        A log's opening holds its content and sheets twice, and most tables have the starter set, so one copy serves.
        """
        key = kind, hashlib.sha256(msgspec.json.encode(raw)).digest()
        if (value := self._in_use.get(key)) is None:
            value = self._in_use[key] = msgspec.convert(raw, kind, dec_hook=self._member)
        return value.for_another_encounter() if isinstance(value, Content) else value


def tagged_members(family: type[T], packages: tuple[str, ...]) -> list[type[T]]:
    """The subclasses in these packages that give themselves a tag. The rest are shared bases.

    The order does not depend on what was imported first: the last package leads, and within each the modules go by
    name. A class with the tag of one in an earlier package takes that one's place.
    """
    kinds = sorted(dict.fromkeys(_subclasses(family)), key=lambda kind: kind.__module__)
    found: dict[str, type[T]] = {}
    for package in packages:
        own = {tag_of(kind): kind for kind in kinds if _is_in(kind, package) and tag_of(kind) != kind.__name__}
        found = {tag: kind for tag, kind in own.items() if tag not in found} | {
            tag: own.get(tag, kind) for tag, kind in found.items()
        }
    return list(found.values())


def _subclasses(family: type[T]) -> Iterator[type[T]]:
    for kind in family.__subclasses__():
        yield kind
        yield from _subclasses(kind)


def _is_in(kind: type, package: str) -> bool:
    return f"{kind.__module__}.".startswith(f"{package}.")


def tag_of(kind: Any) -> str:
    return str(kind.__struct_config__.tag)


def _tag_field(kind: Any) -> str | None:
    field: str | None = kind.__struct_config__.tag_field
    return field
