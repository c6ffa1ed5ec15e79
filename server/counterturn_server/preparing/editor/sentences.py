"""Makes the editor's sentences from the types of a system's definitions, so that no key is out of its reach."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.definitions import Definition
from counterturn_projections.wire.editor import Blank, Sentence
from counterturn_projections.wire.options import Choice
from counterturn_server.preparing.catalog import LONGEST_LINE
from counterturn_server.preparing.editor.wording import KeyWording, Wording


class Sentences:
    """This collects the sentence of each struct that it is given, and of each struct within those."""

    def __init__(self, wording: Wording, menus: Mapping[str, tuple[Choice, ...]]) -> None:
        self._wording, self._menus = wording, menus
        self.made: dict[str, Sentence] = {}

    def add(self, shape: inspect.StructType) -> str:
        """Returns the name of the struct's sentence."""
        struct, words = shape.cls, self._wording.of(shape.cls)
        name = f"{struct.__module__.rpartition('.')[2]}.{struct.__name__}"
        if name in self.made:
            return name
        tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
        title = words.title or capitalized(humanize(str(shape.tag or struct.__name__)))
        lead = words.lead or (title if tag and not words.title else "")
        # It is listed before its blanks are made, since one of them may hold it again.
        self.made[name] = Sentence(title, (), tag | words.start, lead, words.help, tag, words.aimed)
        common = Definition.__struct_fields__ if issubclass(struct, Definition) else words.omitted
        fields = {field.encode_name: field for field in shape.fields if field.name not in common}
        order = (key for key in dict.fromkeys((*words.first, *words.keys, *fields)) if key in fields)
        blanks = tuple(self._blank(fields[key], words.keys.get(key, KeyWording())) for key in order)
        required = {blank.key: blank.start for blank in blanks if fields[blank.key].required}
        self.made[name] = replace(self.made[name], blanks=blanks, start=tag | required | words.start)
        return name

    def _blank(self, field: inspect.Field, words: KeyWording) -> Blank:
        label = words.label or capitalized(humanize(field.encode_name))
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        blank = Blank(
            field.encode_name,
            label,
            words.phrase,
            "text",
            entry=words.entry,
            help=words.help,
            group=words.group,
            shown=words.shown or field.required,
            needs=words.needs,
            default=None if field.required else default,
            menu=words.menu,
            sections=words.sections,
            keys_menu=words.keys_menu,
            joiner=words.joiner,
            repeats=words.repeats,
        )
        blank = self._shaped(blank, list(_members(field.type)), words.choices)
        blank = replace(blank, kind=words.kind or blank.kind)
        return replace(
            blank,
            phrase=words.phrase or (label if blank.kind == "flag" else f"{label}: {{}}"),
            start=self._start(blank) if words.start is None else words.start,
        )

    def _shaped(self, blank: Blank, members: list[inspect.Type], labels: Mapping[str, str]) -> Blank:
        """The blank for a value of any of these types."""
        for member in members:
            if isinstance(member, inspect.CollectionType):
                return self._shaped(replace(blank, holds="list"), list(_members(member.item_type)), labels)
            if isinstance(member, inspect.DictType):
                return self._shaped(replace(blank, holds="table"), list(_members(member.value_type)), labels)
        blank = replace(blank, sentences=tuple(self.add(it) for it in members if isinstance(it, inspect.StructType)))
        match [member for member in members if not isinstance(member, inspect.StructType)]:
            case []:
                return replace(blank, kind="part")
            case [inspect.BoolType()] if not labels:
                return replace(blank, kind="flag")
            case [inspect.BoolType()]:
                return replace(blank, kind="choice", choices=_choices((False, True), labels))
            case [inspect.LiteralType(), *_] as literals:
                values = tuple(value for it in literals if isinstance(it, inspect.LiteralType) for value in it.values)
                named = {str(choice.value): choice.label for choice in self._menus.get(blank.menu, ())}
                if blank.menu == "luck":  # Each has a second name, which is stored and need not be offered.
                    values = tuple(value for value in values if value in named)
                return replace(blank, kind="choice", menu="", choices=_choices(values, named | dict(labels)))
            case [inspect.TupleType(item_types=(inspect.IntType(), inspect.IntType()))]:
                return replace(blank, kind="tile")
            case [inspect.IntType(ge=least, le=most)]:
                return replace(blank, kind="number", least=least, most=most)
            case [inspect.IntType(), inspect.StrType()] | [inspect.StrType(), inspect.IntType()]:
                return replace(blank, kind="amount", menu=blank.menu or "numbers")
            case [inspect.StrType()] if blank.menu or blank.sections:
                return replace(blank, kind="word" if blank.menu else "choice")
            case [inspect.StrType(max_length=most)]:
                return replace(blank, kind="notes" if most and most > LONGEST_LINE else "text", most=most)
        raise TypeError(f"no sentence can ask for {blank.key}, which is one of {members}")

    def _start(self, blank: Blank) -> Any:
        """What a blank holds when it is added: something that can be used as it is, wherever there is such a thing."""
        offered = [choice.value for choice in (*blank.choices, *self._menus.get(blank.menu, ()))]
        one: Any = ""
        if blank.kind == "part":
            one = self.made[blank.sentences[0]].start
        elif blank.kind in ("number", "amount"):
            one = blank.default if isinstance(blank.default, int) and blank.default else max(blank.least or 0, 1)
        elif blank.kind == "tile":
            one = 0, 0
        elif blank.kind == "flag":
            one = not blank.default
        elif offered and not blank.sections:
            one = next((value for value in offered if value != blank.default), offered[0])
        if blank.holds == "table":
            return {choice.value: one for choice in self._menus.get(blank.keys_menu, ())[:1]}
        if blank.holds == "list":
            return [one] if len(blank.sentences) == 1 else []
        return one


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def _members(shape: inspect.Type) -> Iterator[inspect.Type]:
    """The types that a value may have, other than None."""
    if isinstance(shape, inspect.UnionType):
        yield from (member for one in shape.types for member in _members(one))
    elif isinstance(shape, inspect.Metadata):
        yield from _members(shape.type)
    elif not isinstance(shape, inspect.NoneType):
        yield shape


def _choices(values: tuple[Any, ...], labels: Mapping[str, str]) -> tuple[Choice, ...]:
    """The values that have labels, in the labels' order, and then the others."""
    by_name = {str(value).lower(): value for value in values}
    names = (name for name in dict.fromkeys((*labels, *by_name)) if name in by_name)
    return tuple(Choice(by_name[name], label) for name in names if (label := labels.get(name, humanize(name))))
