"""Rulings that give a combatant a spell, an ability, a condition or gear, which the GM may have just invented."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.commands.rulings.inventory import give_gear
from counterturn_domain.engine.commands.rulings.settings import change_sheet
from counterturn_domain.engine.events.content import Defined
from counterturn_domain.engine.forms import Form, FormField, deliberate, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import content_faults, sheet_faults
from counterturn_domain.engine.mechanics.consequences import add_condition
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.references import Reference, overlaid, title_of
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand
from counterturn_domain.engine.model.variants import kept_apart
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.system import System
from counterturn_domain.values import OneOf, Word

Listed = Literal["spells", "abilities", "conditions"]
"""The sections whose definitions a sheet lists, and nobody carries."""

MOST_DEFINITIONS = 5_000
_MOST_LISTED = 100
_NOUNS: dict[Listed, str] = {"spells": "a spell", "abilities": "an ability", "conditions": "a trait"}
_SHEET_KEYS: dict[Listed, str] = {"spells": "spells", "abilities": "abilities", "conditions": "traits"}


def define(play: Play, brought: Content) -> dict[Reference, str]:
    """Adds definitions to the encounter, changing none that it has. Returns the new id of each whose own was taken."""
    held = asdict(play.state.content)
    apart, new_ids = kept_apart(_named(brought), held)
    new = {
        section: {key: it for key, it in by_id.items() if key not in held[section]}
        for section, by_id in asdict(apart).items()
    }
    if not any(new.values()):
        return new_ids
    if sum(map(len, (*held.values(), *new.values()))) > MOST_DEFINITIONS:
        raise GM.rules_out(f"An encounter has at most {MOST_DEFINITIONS:,} definitions")
    added = replace(apart, **new)
    if fault := next(content_faults(play.system, overlaid(play.state.content, added)), None):
        raise GM.rules_out(f"That cannot be used: {fault}")
    play.emit(Defined(added))
    return new_ids


class Grant(TargetedRuling, tag="grant"):
    """Gives a combatant the definition `what`, which is among the `definitions` that this brings, or the encounter's.

    A condition becomes a trait, unless it is given `openly`. Gear goes where `give` would put it.
    """

    group = "Effects"
    scope = "side"
    after_the_end = True
    keywords = "teach learn"

    section: Word
    what: Word
    definitions: OneOf[Content] | None = None
    hand: Hand | None = None
    openly: bool = False

    def enact(self, play: Play) -> Frames:
        new_ids = define(play, self.definitions) if self.definitions else {}
        what, content = new_ids.get((self.section, self.what), self.what), play.state.content
        if self.section == "sheets" or what not in asdict(content).get(self.section, ()):
            raise GM.rules_out(f"There is no {self.what!r} among the {self.section}")
        listed = next((section for section in _NOUNS if section == self.section), None)
        kind = next((kind for kind, _ in content.sections() if f"{kind}s" == self.section), None)
        if self.section == "conditions" and self.openly:
            add_condition(play, self.target, what)
        elif listed:
            self._list(play, listed, what)
        elif kind:
            give_gear(play, self.target, kind, what, self.hand)
        return ()  # Anything else serves everybody, once it is defined.

    def _list(self, play: Play, section: Listed, what: str) -> None:
        """A definition that had to take a new id replaces, on this sheet, the one whose id it had."""
        one = play[self.target]
        if what in (old := _listed(one.sheet, section)):
            raise GM.rules_out(f"{one.name} already has {_name(play.state.content, section, what)}")
        by_id = asdict(play.state.content)[section]
        kept = [
            key for key in old if what == self.what or self.what not in (key, key in by_id and by_id[key].variant_of)
        ]
        if len(kept) >= _MOST_LISTED:
            raise GM.rules_out(f"Nobody has more than {_MOST_LISTED} {_SHEET_KEYS[section]}")
        _relist(play, one, section, (*kept, what))

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        brought = self.definitions and self.what in asdict(self.definitions).get(self.section, ())
        content = self.definitions if self.definitions and brought else state.content
        return f"gives {name}: {_name(content, self.section, self.what)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        for section in get_args(Listed):
            defined = asdict(context.state.content)[section].items()
            had = _listed(one.sheet, section)
            if lacking := tuple(
                (key, title_of(it, key))
                for key, it in defined
                if key not in had and not _fault(context.system, context.state, _with(one, section, (*had, key)))
            ):
                what = deliberate(FormField("what", "What", "choice", lacking))
                yield Form(cls(one.id, section, ""), f"Give {_NOUNS[section]}", (what,))


class Ungrant(TargetedRuling, tag="ungrant"):
    """Takes a spell, an ability or a trait off a combatant's sheet."""

    group = "Effects"
    scope = "side"
    after_the_end = True

    section: Listed
    what: Word

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        if self.what not in (old := _listed(one.sheet, self.section)):
            raise GM.rules_out(f"{one.name} has no {self.what!r}")
        _relist(play, one, self.section, tuple(key for key in old if key != self.what))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"takes from {name}: {_name(state.content, self.section, self.what)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        for section in get_args(Listed):
            if had := tuple((key, _name(context.state.content, section, key)) for key in _listed(one.sheet, section)):
                what = FormField("what", "What", "choice", had)
                yield Form(cls(one.id, section, ""), f"Take away {_NOUNS[section]}", (what,))


def _listed(sheet: Sheet, section: Listed) -> tuple[str, ...]:
    return {"spells": sheet.spells, "abilities": sheet.abilities, "conditions": sheet.traits}[section]


def _with(one: Combatant, section: Listed, keys: tuple[str, ...]) -> Sheet:
    return replace(one.sheet, **{_SHEET_KEYS[section]: keys})


def _fault(system: System, state: Encounter, sheet: Sheet) -> str | None:
    return next(sheet_faults(system, state.content, replace(sheet, starts_with={})), None)


def _relist(play: Play, one: Combatant, section: Listed, keys: tuple[str, ...]) -> None:
    sheet = _with(one, section, keys)
    if fault := _fault(play.system, play.state, sheet):
        raise GM.rules_out(f"{one.name} cannot have that: {fault}")
    change_sheet(play, one, sheet)


def _name(content: Content, section: str, key: str) -> str:
    thing = asdict(content).get(section, {}).get(key)
    return (thing and thing.name) or humanize(key)


def _named(content: Content) -> Content:
    """As in a file, a definition without a name is called by its id."""
    sections = {
        section: {key: replace(it, name=it.name or humanize(key)) for key, it in by_id.items()}
        for section, by_id in asdict(content).items()
    }
    return replace(content, **sections)
