"""Rulings that change a key of a sheet, or a house rule."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import inspect

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.events import HouseRuled, SheetChanged
from counterturn_domain.engine.forms import Form, FormField, choice, humanize, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import sheet_faults
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.error_messages import in_words, suggestion
from counterturn_domain.values import Number, Text, Value, Word, Words, spelled_out

V = TypeVar("V", bound=Value)
Setting = bool | Number | Text | Words

_OWN_RULINGS = {
    "id": "Add a combatant",
    "at": "Place",
    "initiative": "Change initiative",
    "hidden": "Hide",
    "conditions": "Add a condition",
    "orders": "Standing orders",
    **dict.fromkeys(("main_hand", "off_hand", "carries", "belt", "pack"), "Give gear"),
    **dict.fromkeys(("reinforcement", "arrives_in_round"), "Prepare reinforcements"),
    "loot": "Give coins or loot",
    "starts_with": "Set a pool or health",
}
"""For each key that an edit cannot set, the GM's button that does."""


def _with(play: Play, old: V, key: str, to: Setting) -> V:
    """Sets a dotted key. Text is read as whatever the key holds, with commas between the words of a list."""
    node = root = spelled_out(old)
    *outer, last = key.split(".")
    if (head := key.partition(".")[0]) not in root:
        raise GM.rules_out(f"There is no {head!r} to set{suggestion(head, list(root))}")
    for name in outer:
        node = node.setdefault(name, {})
        if not isinstance(node, dict):
            raise GM.rules_out(f"{name!r} has no parts")
    holds_ids = bool(outer) and last in play.system.sheet.draws_on  # A table that is new has no list to go by.
    listed = isinstance(to, str) and (isinstance(node.get(last), tuple) or holds_ids)
    if isinstance(to, str) and key in _rows_of(type(old)):
        node[last] = _rows(to)
    else:
        node[last] = str(to).replace(",", " ").split() if listed else to
    try:
        return play.system.codec.convert(root, type(old), strict=False)
    except msgspec.ValidationError as error:
        cause = in_words(error, kind=type(old), raw=root, labels=play.state.content.columns.labels)
        raise GM.rules_out(f"That cannot be set: {cause}") from error


@cache
def _rows_of(kind: type[Value]) -> dict[str, inspect.StructType]:
    """The keys that hold a list of rows, each with what a row is."""
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return {
        field.encode_name: field.type.item_type
        for field in shape.fields
        if isinstance(field.type, inspect.VarTupleType) and isinstance(field.type.item_type, inspect.StructType)
    }


def _rows(typed: str) -> list[dict[str, str]]:
    """Reads rows that are typed as "width 1, height 2; width 3, height 4", or as "none"."""
    rows = [] if typed.strip().lower() == "none" else re.split(r"[;\n]", typed.lower())
    cells = ([re.sub(r"[:=]", " ", cell).split() for cell in row.split(",")] for row in rows if row.strip())
    return [{words[0]: " ".join(words[1:]) for words in row if words} for row in cells]


def _keys(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        yield from (f"{key}.{inner}" for inner in _keys(value)) if isinstance(value, dict) else (key,)


def change_sheet(play: Play, one: Combatant, sheet: Sheet) -> None:
    """Gives a combatant a new sheet. Each gauge moves by as much as its most does, so wounds and spent uses stay."""
    system, content = play.system, play.state.content
    play.emit(SheetChanged(one.id, sheet))
    old = system.gauges(content, one.sheet)
    for gauge, most in system.gauges(content, sheet).items():
        play.set(one.id, gauge, max(0, one.gauges.get(gauge, 0) * (gauge in old) + most - old.get(gauge, 0)))
    if sheet.size > one.size and play.state.space.nearest_vacant(play[one.id]) != one.at:
        raise GM.rules_out(f"There is no room for {one.name} to grow there")
    check_health(play, one.id)


class Edit(TargetedRuling, tag="edit"):
    """Changes one value on a sheet. What depends on it moves by as much: 5 more `health` is 5 more now, too."""

    group = "Numbers"
    for_several = True
    keywords = "stat score maximum rename"

    key: Word
    to: Setting

    def enact(self, play: Play) -> Frames:
        one, system, content = play[self.target], play.system, play.state.content
        if ruling := _OWN_RULINGS.get(self.key.partition(".")[0]):
            raise GM.rules_out(f'Use "{ruling}" for that')
        sheet = _with(play, one.sheet, self.key, self.to)
        if fault := next(sheet_faults(system, content, sheet), None):
            raise GM.rules_out(f"That cannot be set: {fault}")
        if list(system.sheets.worn(sheet)) != list(system.sheets.worn(one.sheet)):
            raise GM.rules_out('Use "Give gear" for that')
        change_sheet(play, one, sheet)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"changes {name}'s sheet" + (
            f": {_titled(self.key)} is {self.to}" if openly and self.key != "notes" else ""
        )

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        fields = text("key", f"Key, such as {one.sheet.example_keys}"), text("to", "To")
        yield Form(cls(one.id, "", ""), "Change the sheet", fields)


class HouseRule(Ruling, tag="house_rule"):
    """Changes one house rule."""

    group = "Table"
    keywords = "option setting variant"

    name: Word
    to: Setting

    def enact(self, play: Play) -> Frames:
        play.emit(HouseRuled(_with(play, play.state.house_rules, self.name, self.to)))
        for who in play.state.fighters:
            check_health(play, who)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        setting = ("on" if self.to else "off") if isinstance(self.to, bool) else humanize(str(self.to))
        return f"sets the house rule for {_titled(self.name)} to {setting}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        house = context.state.house_rules
        settings = spelled_out(house)
        kinds = {field.encode_name: field.type for field in msgspec.structs.fields(house)}
        for key in _keys(settings):
            words = [word for word in get_args(kinds.get(key)) if isinstance(word, str)]
            if isinstance(settings.get(key), bool):
                form_field = FormField("to", "To", "choice", ((True, "on"), (False, "off")))
            elif row := _rows_of(type(house)).get(key):
                needed = [field.encode_name for field in row.fields if field.required]
                example = "; ".join(", ".join(f"{name} {value}" for name in needed) for value in (1, 5))
                form_field = text("to", f"All its rows, such as “{example}”, or “none”")
            elif words:
                form_field = choice("to", "To", words)
            else:
                form_field = text("to", "To") if isinstance(settings.get(key), tuple) else number("to", "To", 0, 99)
            yield Form(cls(key, ""), f"House rule: {_titled(key)}", (form_field,))


def _titled(key: str) -> str:
    outer, _, inner = humanize(key).partition(".")
    return f"{outer} ({inner})" if inner else outer
