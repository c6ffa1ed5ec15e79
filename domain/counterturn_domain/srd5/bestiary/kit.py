"""The definitions that are made for one monster, and the entries that are left to the GM."""

import textwrap
from collections.abc import Iterable
from itertools import chain, count

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.effects import AskGm
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.srd5.bestiary.records import Record
from counterturn_domain.srd5.bestiary.wording import id_of, names_for, sentences, uniform

LONGEST_CARD = 1_000


class Shelf:
    """The definitions of all the monsters of one file. None takes an id that the starter set has."""

    def __init__(self, starter: Content) -> None:
        self.starter = starter
        self.abilities: dict[str, Ability] = {}
        self.conditions: dict[str, ConditionDefinition] = {}

    def free_id(self, wanted: str) -> str:
        taken = (self.abilities, self.conditions, self.starter.abilities, self.starter.spells, self.starter.conditions)
        ids = chain([wanted[:58]], (f"{wanted[:58]}_{number}" for number in count(2)))
        return next(id for id in ids if not any(id in section for section in taken))


class Kit:
    """What one monster has gained from the entries that have been read so far."""

    def __init__(self, record: Record, shelf: Shelf) -> None:
        self.record, self.shelf = record, shelf
        self.abilities: list[str] = []
        self.traits: list[str] = []
        self.left_to_gm: list[str] = []
        self.actions: dict[str, list[str]] = {}
        """The abilities that each action became, by its `key_of`. An attack has one for each way to make it."""
        self.weapon_tags: tuple[str, ...] = ()
        self._own_names = names_for(record.name, (record.type or "").lower())

    def uniform(self, text: str) -> list[str]:
        """The sentences of one of its entries, as patterns expect them."""
        return [uniform(sentence, self._own_names) for sentence in sentences(text)]

    def define(self, thing: Ability | ConditionDefinition) -> str:
        """Keeps a definition, under an id that is made of the monster's index and the thing's name."""
        id = self.shelf.free_id(id_of(f"{self.record.index} {thing.name}") or "unnamed")
        if isinstance(thing, Ability):
            self.shelf.abilities[id] = thing
        else:
            self.shelf.conditions[id] = thing
        return id

    def give(self, thing: Ability | ConditionDefinition) -> str:
        """Defines an ability or a trait, and lists it on the sheet."""
        (self.abilities if isinstance(thing, Ability) else self.traits).append(id := self.define(thing))
        return id

    def give_all(self, things: Iterable[Ability | ConditionDefinition]) -> None:
        for thing in things:
            self.give(thing)

    def marker(self, id: str) -> str:
        """Makes sure of a condition that all monsters share, and that only filters test, such as `undead`."""
        if id not in self.shelf.starter.conditions:
            self.shelf.conditions.setdefault(id, ConditionDefinition(name=humanize(id)))
        return id

    def leave(self, name: str) -> None:
        """Notes that an entry is not wholly carried out."""
        if name not in self.left_to_gm:
            self.left_to_gm.append(name)


def card(text: str) -> str:
    """As much of a text as a card holds."""
    return text if len(text) <= LONGEST_CARD else f"{text[: LONGEST_CARD - 1]}…"


def prompts(text: str, only_if: Filter | None = None) -> tuple[AskGm, ...]:
    """The effects that put a text to the GM: one, unless it is too long for that."""
    pieces = textwrap.wrap(text, LONGEST_CARD, break_on_hyphens=False) or ["It has no text."]
    return tuple(AskGm(text=piece, only_if=only_if) for piece in pieces)
