"""Writes the wire messages as TypeScript types. With --check, fails if the written ones are stale."""

import importlib
import json
import pkgutil
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, inspect

WEB = Path(__file__).resolve().parent.parent
TARGET = WEB / "src" / "wire" / "types.ts"
sys.path[:0] = [str(WEB.parent.parent / package) for package in ("domain", "projections")]

from counterturn_domain.engine.model.icon_set import ICON_GROUPS  # noqa: E402
from counterturn_projections import wire  # noqa: E402
from counterturn_projections.wire import messages  # noqa: E402

UNIONS = {"ClientMessage": messages.ClientMessage, "ServerMessage": messages.ServerMessage, "Reply": messages.Reply}
SCALARS = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


def spell(shape: inspect.Type, interfaces: dict[str, str]) -> str:
    """The TypeScript for a type. Each struct met on the way is added to `interfaces`."""
    match shape:
        case inspect.Metadata():
            return spell(shape.type, interfaces)
        case inspect.LiteralType():
            return " | ".join(json.dumps(value) for value in shape.values)
        case inspect.UnionType():
            return " | ".join(spell(member, interfaces) for member in shape.types)
        case inspect.TupleType():
            return f"[{', '.join(spell(item, interfaces) for item in shape.item_types)}]"
        case inspect.CollectionType():
            item = spell(shape.item_type, interfaces)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<string, {spell(shape.value_type, interfaces)}>"
        case inspect.StructType():
            interfaces[shape.cls.__name__] = interface(shape, interfaces)
            return shape.cls.__name__
    return SCALARS[type(shape)]


def interface(struct: inspect.StructType, interfaces: dict[str, str]) -> str:
    tag = [f"  {struct.tag_field}: {json.dumps(struct.tag)};\n"] if struct.tag else []
    fields = [f"  {f.encode_name}{'' if f.required else '?'}: {spell(f.type, interfaces)};\n" for f in struct.fields]
    return f"export interface {struct.cls.__name__} {{\n{''.join(tag + fields)}}}\n"


def bodies() -> Iterator[type]:
    """Every struct outside the socket's messages, whose unions name theirs."""
    for found in pkgutil.iter_modules(wire.__path__, f"{wire.__name__}."):
        module = importlib.import_module(found.name)
        for kind in vars(module).values() if module is not messages else ():
            if isinstance(kind, type) and issubclass(kind, Struct) and kind.__module__ == found.name:
                yield kind


def typescript() -> str:
    interfaces: dict[str, str] = {}
    unions = [
        f"export type {name} = {spell(inspect.type_info(union), interfaces)};\n" for name, union in UNIONS.items()
    ]
    for body in bodies():
        spell(inspect.type_info(body), interfaces)
    heading = "// Generated from counterturn_projections.wire by `npm run wire`. Do not edit.\n"
    return "\n".join([heading, *(interfaces[name] for name in sorted(interfaces)), *unions])


if __name__ == "__main__":
    icons = json.dumps(ICON_GROUPS, indent=2) + "\n"
    for target, text in ((TARGET, typescript()), (TARGET.with_name("icon-groups.json"), icons)):
        if "--check" not in sys.argv:
            target.write_text(text)
        elif target.read_text() != text:
            sys.exit(f"src/wire/{target.name} is stale: run `npm run wire` in clients/web.")
