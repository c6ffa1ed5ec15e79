"""Casting a spell and using an ability, in every rule system (G23)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import aim_of
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.casting.release import Release
from counterturn_domain.engine.abilities.outlines import outline_of
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.values import Word


class Cast(Invoke, tag="cast"):
    """Casts a spell."""

    verb = "casts a spell"
    at_hand = True
    section = "spells"
    lack = "knows no such spell"
    doing = "cast"

    spell: Word

    @property
    def key(self) -> AbilityKey:
        return self.section, self.spell


class UseAbility(Invoke, tag="ability"):
    """Uses an ability."""

    verb = "uses an ability"
    at_hand = True
    section = "abilities"
    lack = "knows no such ability"

    name: Word

    @property
    def key(self) -> AbilityKey:
        return self.section, self.name


def declaration_of(system: System, key: AbilityKey) -> Cast | UseAbility:
    """The system's own declaration of a spell or an ability, as yet unaimed."""
    kind = system.steps[(Cast if key[0] == Cast.section else UseAbility).do()]
    assert issubclass(kind, Cast | UseAbility)
    return kind(key[1])


def release_unpaid(system: System, state: Encounter, outer: Context, key: AbilityKey, on: str | None) -> Release:
    """The frame of an ability that another uses, at that one's target `on` or its tile. It is declared like any."""
    outline = outline_of(state.content, key)
    context = Context(
        me=outer.me,
        source=outer.source,
        stacks=outer.stacks,
        occasion=outer.occasion,
        run=outer.run,
        rank=outline.ability.rank,
        at=aim_of(state, replace(outer, target=on)) if outline.aimed_area else outer.at,
        targets=(on or outer.me,) if outline.takes_target else (),
    )
    return declaration_of(system, key).release(system, state, context)
