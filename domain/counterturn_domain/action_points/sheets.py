"""What makes a sheet wrong, and the numbers that follow from one."""

from collections.abc import Iterable, Iterator
from typing import get_args

from counterturn_domain.action_points import body, special_moves
from counterturn_domain.action_points.anatomy import parts_with, roles
from counterturn_domain.action_points.content import (
    PARTS,
    Content,
    Sheet,
    WeaponKind,
    content,
    sheet,
)
from counterturn_domain.action_points.defenses import dodge_score, parry_terms
from counterturn_domain.action_points.economy import pool_terms
from counterturn_domain.action_points.rulebook import A3
from counterturn_domain.action_points.strike import Strike, to_hit, weapon_of
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.gear import held_name, weapons_held
from counterturn_domain.engine.mechanics.rolls import score, total
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Figure, Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.checks import Checks
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules


class PointsSheets(SheetRules):
    """Checks `action-points` sheets, and works out their gauges and figures."""

    def depending_on_others(self, state: Encounter) -> tuple[str, ...]:
        return ()

    def named_conditions(self, known: common.Content) -> Iterable[tuple[str, str]]:
        assert isinstance(known, Content)
        return [(f"abilities.{key}", one.condition) for key, one in known.abilities.items() if one.condition]

    def content_faults(self, known: common.Content) -> Iterator[str]:
        assert isinstance(known, Content)
        for key, maneuver in known.maneuvers.items():
            if maneuver.needs not in (None, *get_args(WeaponKind), *known.weapons, *known.items):
                yield f"maneuvers.{key}: needs {maneuver.needs!r}, which is no weapon, kind of weapon or item"

    def faults(self, known: common.Content, stats: common.Sheet) -> Iterator[str]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        if stats.off_hand and not known.weapons[stats.off_hand].suits_off_hand:
            yield f"only a light or one-handed weapon goes in the off hand, not {stats.off_hand!r} (A6)"
        if not parts_with(stats, "vital"):
            yield "its body needs a part whose role is vital (G41)"
        for part in sorted({*stats.hp, *stats.armor} - {*PARTS, *roles(stats)}):
            yield f"it has HP or armor for its {humanize(part)}, but its body has no such part (G41)"
        yield from special_moves.faults(known, stats)

    def gauges(self, known: common.Content, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        return {f"uses.{name}": most for name, most in special_moves.uses(known, stats).items()}

    def meters(self, state: Encounter, one: Combatant) -> Iterator[Meter]:
        gauges, stats = one.gauges, sheet(one)
        yield Meter("pain", "Pain", "other", body.pain(state, one))
        for name, most in special_moves.uses(content(state), stats).items() if stats.special_moves else ():
            yield Meter(f"uses.{name}", humanize(name).capitalize(), "other", gauges[f"uses.{name}"], most)

    def figures(self, state: Encounter, one: Combatant) -> Iterator[Figure]:
        def attack(label: str, hand: Hand) -> Figure:
            item = one.held(hand)
            strike = Strike(one.id, "", "torso", hand, item.id if item else None)
            terms = score(one, "attack", *to_hit(state, strike))
            return Figure.adding(f"{label}, {weapon_of(state, item).name}", terms, "d20")

        stats = sheet(one)
        pool = score(one, "pool", *pool_terms(stats))
        yield Figure("AP", str(max(0, total(pool))), pool)
        yield attack("Attack", "main")
        yield Figure.adding("Dodge", score(one, "guard", *dodge_score(state, one)))
        for _, item in weapons_held(one):
            parry = score(one, "guard", *score(one, "parry", *parry_terms(state, one, item)))
            yield Figure.adding(f"Parry, {held_name(state, item)}", parry, "d20")
        for name, most in special_moves.uses(content(state), stats).items():
            yield Figure(f"Uses of {humanize(name)}", str(most))
        if one.held("off"):
            yield attack("Off-hand attack", "off")

    def reach(self, state: Encounter, one: Combatant) -> int:
        return weapon_of(state, one.held("main")).range


class PointsChecks(Checks):
    """Initiative and the GM's checks, from stats and skills (A3)."""

    modifiable = ("attack", "parry", "damage", "healing", "check", "initiative")
    scores = ("dodge", "armor", "speed", "pool")
    agility = "dex"
    hardiness = "end"

    def initiative(self, one: Combatant) -> Term:
        return A3.term("DEX", sheet(one).bonus("dex"))

    def names(self, one: Combatant) -> list[str]:
        return list(dict.fromkeys(["str", "dex", "end", "athletics", *sheet(one).skills]))

    def bonus(self, one: Combatant, name: str) -> int:
        stats = sheet(one)
        return {"str": stats.bonus("str"), "dex": stats.bonus("dex"), "end": stats.endurance}.get(
            name, stats.skill(name)
        )
