"""What cards say of the keys and conditions of `action-points`."""

from collections.abc import Iterable, Iterator, Mapping

from counterturn_domain.action_points.content import (
    BUILT_IN_MANEUVERS,
    Ability,
    Content,
    Maneuver,
    Sheet,
    Weapon,
    content,
)
from counterturn_domain.action_points.maneuvers import maneuvers
from counterturn_domain.action_points.special_moves import uses
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system_parts.cards import ENGINE_CONDITIONS, Cards, SheetCard

_KINDS = {
    "light": "Light: in my off hand, it adds to my parries.",
    "one_handed": "One-handed.",
    "two_handed": "Two-handed.",
    "bow": "A bow: it takes both hands, and never runs out.",
    "machine": "A machine: it takes both hands.",
    "thrown": "Thrown: it lands on the target's tile.",
}
_MANEUVERS = {
    "shove": "push somebody beside me back one tile",
    "trip": "knock somebody beside me prone",
    "disarm": "make somebody beside me drop a weapon",
    "grapple": "hold somebody beside me, who then cannot move or dodge",
    "escape": "break a hold on me",
}


class PointsCards(Cards):
    """The words for weapons, special moves and maneuvers."""

    conditions = {
        **ENGINE_CONDITIONS,
        "prone": "I cannot move or dodge until I stand up, for 5 AP.",
        "grappled": "I cannot move or dodge. The hold ends if I escape, or when the holder is down or not beside me.",
    }
    names = {"ap": "AP", "hp": "HP", "str": "STR", "dex": "DEX", "end": "END"}
    steps = {"maneuvers": ("maneuver", "name")}

    def facts(self, known: common.Content, thing: Definition) -> Iterable[str]:
        match thing:
            case Weapon():
                yield from self._weapon(thing)
            case Maneuver():
                yield f"I {_MANEUVERS[thing.effect]}, if I hit with STR and athletics."
                yield f"Costs {thing.ap} AP."
                if thing.needs:
                    yield f"Needs: {humanize(thing.needs)}."
            case Ability(effects=()):
                yield "Part of a special move."
                yield from _part(thing)
                yield f"The move has {abs(thing.cost)} {'more' if thing.cost < 0 else 'fewer'} uses for it."
                if thing.skill and thing.level:
                    yield f"Needs {humanize(thing.skill)} at level {thing.level}."
            case common.Supply() if thing.heal or thing.effects:
                yield "It is used up." if "ap" in thing.pay else "Using it up costs 10 AP."

    def _weapon(self, weapon: Weapon) -> Iterator[str]:
        skill = f" + {humanize(weapon.skill)}" if weapon.skill else ""
        bonus = f" {'+' if weapon.bonus > 0 else '-'} {abs(weapon.bonus)}" if weapon.bonus else ""
        yield f"An attack costs {weapon.ap} AP, and rolls d20 + {self.name(weapon.stat)}{skill}{bonus}."
        yield _KINDS[weapon.kind]
        if weapon.kind == "machine":
            yield f"It holds {weapon.capacity} {'shot' if weapon.capacity == 1 else 'shots'}."
            yield f"Reloading costs {weapon.reload_ap} AP."
        if handling := (-2 if weapon.ranged else 0) if weapon.parry is None else weapon.parry:
            yield f"{handling:+} to parry."

    def added_to_damage(self, thing: Definition) -> str:
        return self.name(thing.stat) if isinstance(thing, Weapon) else ""

    def built_in(self, known: common.Content) -> dict[str, Mapping[str, Definition]]:
        assert isinstance(known, Content)
        return {"maneuvers": {**BUILT_IN_MANEUVERS, **known.maneuvers}}

    def open_to(self, state: Encounter, one: Combatant) -> Iterable[str]:
        """The maneuvers that need nothing, or something that it carries (A29)."""
        known, means = content(state), {None, *(item.what for item in one.gear)}
        for weapon in (known.weapons[item.what] for item in one.gear if item.kind == "weapon"):
            means.update((weapon.kind, weapon.variant_of))
        return [f"maneuvers.{key}" for key, maneuver in maneuvers(state).items() if maneuver.needs in means]

    def on_sheet(self, known: common.Content, stats: common.Sheet) -> Iterable[SheetCard]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        for key, most in uses(known, stats).items():
            parts = [known.abilities[part] for part in stats.special_moves[key].abilities]
            facts = [
                "An attack with my main hand.",
                *(f"{part.name.capitalize()}: {' '.join([*_part(part), part.text]).strip()}" for part in parts),
                f"{most} {'use' if most == 1 else 'uses'} between rests.",
            ]
            yield SheetCard(key, humanize(key), "special move", tuple(facts), (("special", key),))


def _part(part: Ability) -> Iterator[str]:
    """What one part does for a special move (A26)."""
    if part.to_hit:
        yield f"{part.to_hit:+} to hit."
    if part.damage:
        yield f"{part.damage:+} damage."
    if part.ignore_armor:
        yield "It ignores armor."
    if part.condition:
        yield f"A hit leaves the target {humanize(part.condition)}."
    if part.needs_off_hand:
        yield "It needs a weapon in my off hand."
