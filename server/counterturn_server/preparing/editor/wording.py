"""Reads the editor's words: those of the TOML files here, under those of an `editor.toml` beside a system's module."""

import inspect
import tomllib
from functools import cache, reduce
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from counterturn_domain.engine.system import System
from counterturn_projections.wire.editor import BlankKind
from counterturn_projections.wire.preparing import Definitions, Raw


class KeyWording(Struct, frozen=True, forbid_unknown_fields=True):
    """The words for one key. Each has the meaning that it has in `Blank`, and a key needs none of them."""

    label: str = ""
    phrase: str = ""
    entry: str = "{value} {key}"
    help: str = ""
    group: str = ""
    kind: BlankKind | None = None
    shown: bool = False
    needs: str = ""
    start: Any = None
    menu: str = ""
    keys_menu: str = ""
    sections: tuple[str, ...] = ()
    joiner: str = "and"
    repeats: bool = False
    choices: dict[str, str] = {}
    """The label of each value. A value whose label is empty is not offered."""


class StructWording(Struct, frozen=True, forbid_unknown_fields=True):
    """The words for a struct. It also has those of the structs that it extends."""

    title: str = ""
    lead: str = ""
    help: str = ""
    start: Raw = {}
    aimed: str = ""
    first: tuple[str, ...] = ()
    """The keys that come first. The others follow as they are listed here, and then as the struct lists them."""
    omitted: tuple[str, ...] = ()
    """The keys that are set in another way, as a thing's tile is on the map."""
    keys: dict[str, KeyWording] = {}


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    """The words for one `when`."""

    group: str = "Other moments"
    label: str = ""
    roles: dict[str, str] = {}
    usual: tuple["UsualCase", ...] = ()


class UsualCase(Struct, frozen=True, forbid_unknown_fields=True):
    """A moment with a filter that is often wanted."""

    label: str
    only_if: Raw = msgspec.field(name="if")
    aim: str = "me"


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """All the words of the editor."""

    roles: dict[str, str]
    menus: dict[str, dict[str, str]]
    prefixes: dict[str, str]
    refusals: dict[str, str]
    """By a regular expression for a part of a refusal, the words that replace it."""
    moments: dict[str, Moment]
    structs: dict[str, Raw]
    """By the name of the class."""
    ready: Definitions

    def of(self, struct: type) -> StructWording:
        inherited = (self.structs.get(base.__name__, {}) for base in reversed(struct.__mro__))
        return msgspec.convert(reduce(_overlaid, inherited), StructWording)


@cache
def wording_for(system: System) -> Wording:
    here, its_own = Path(__file__), Path(inspect.getfile(type(system)))
    files = here.with_name("editor.toml"), here.with_name("dungeon.toml"), its_own.with_name("editor.toml")
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.exists())
    return msgspec.convert(reduce(_overlaid, tables), Wording)


def _overlaid(under: Raw, over: Raw) -> Raw:
    both = (key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict))
    return under | over | {key: _overlaid(under[key], over[key]) for key in both}
