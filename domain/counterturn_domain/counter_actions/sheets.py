"""What makes a sheet wrong, and the numbers that follow from one."""

from collections.abc import Iterable, Iterator

from counterturn_domain.counter_actions import moving, pool
from counterturn_domain.counter_actions.areas import ProtectionRole
from counterturn_domain.counter_actions.attack_sources import AttackSource, skill_for
from counterturn_domain.counter_actions.content import Content, Sheet, sheet
from counterturn_domain.counter_actions.health import ActionHealth
from counterturn_domain.counter_actions.rolls import D10, before_roll, defense, feint_luck, skill_term
from counterturn_domain.counter_actions.rulebook import C2, C32
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.mechanics.gear import weapons_held
from counterturn_domain.engine.mechanics.rolls import score
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Figure, Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.checks import Checks, Exposure
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules


class ActionSheets(SheetRules):
    """Checks `counter-actions` sheets, and works out their gauges and figures."""

    def depending_on_others(self, state: Encounter) -> tuple[str, ...]:
        return ()

    def named_conditions(self, known: common.Content) -> Iterable[tuple[str, str]]:
        assert isinstance(known, Content)
        for section, powers in (("spells", known.spells), ("abilities", known.abilities)):
            yield from ((f"{section}.{key}", power.condition) for key, power in powers.items() if power.condition)

    def gauges(self, known: common.Content, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return {"essence": stats.essence, "movement": stats.speed}

    def worn(self, stats: common.Sheet) -> Iterator[tuple[common.GearKind, str, Slot]]:
        assert isinstance(stats, Sheet)
        if stats.armor:
            yield "armor", stats.armor, "worn"

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        yield Meter("essence", "Essence", "other", one.gauges["essence"], sheet(one).essence)

    def figures(self, state: Encounter, one: Combatant) -> Iterator[Figure]:
        def attack(label: str, hand: Hand) -> Figure:
            weapon = AttackSource.of(one, hand).weapon(state)
            terms = score(one, "attack", skill_term(one, skill_for(weapon, hand)))
            return Figure.adding(f"{label}, {weapon.name}", terms, str(D10))

        dice, terms = defense(state, one)
        yield Figure("Actions", str(pool.full_actions(one)))
        yield attack("Attack", "main")
        yield Figure.adding("Defense", score(one, "guard", *score(one, "defense", *terms)), str(dice))
        yield Figure("Damage", AttackSource.of(one).weapon(state).damage)
        yield Figure("Reduction", str(-ActionHealth().armor(state, one, None).value))
        yield Figure("Feet a turn", str(moving.speed(one)))
        if one.held("off"):
            yield attack("Off-hand attack", "off")

    def implied_conditions(self, state: Encounter, one: Combatant) -> tuple[str, ...]:
        return ("jammed",) if any(item.gauges.get("jammed") for _, item in weapons_held(one)) else ()

    def reach(self, state: Encounter, one: Combatant) -> int:
        return AttackSource.of(one).weapon(state).range


class ActionChecks(Checks):
    """Initiative and the GM's checks, on a d10, from instincts and skills (C2)."""

    die = D10
    modifiable = ("attack", "defense", "damage", "healing", "check", "initiative")
    scores = ("reduction", "speed", "pool")
    agility = "reaction"
    hardiness = "stamina"

    def initiative(self, one: Combatant) -> Term:
        return C2.term("reaction", sheet(one).instincts.get("reaction", 0))

    def names(self, one: Combatant) -> list[str]:
        return list(dict.fromkeys(["perception", "reaction", *sheet(one).instincts, *sheet(one).skills]))

    def bonus(self, one: Combatant, name: str) -> int:
        return (sheet(one).instincts | sheet(one).skills).get(name, 0)

    def luck(self, one: Combatant) -> tuple[Term, ...]:
        return feint_luck(one)

    def exposure(self, play: Play, one: Combatant) -> Exposure | None:
        """A protector takes an area in full, and whoever it protects is lucky (C32)."""
        area = play.chain[-1].id if play.chain else None
        role = next((mark for mark in one.all(ProtectionRole) if mark.area == area), None)
        return Exposure(C32.id, (C32.term("protected", 1),), fails=role.protects) if role else None

    def before_check(self, play: Play, who: str) -> Frames:
        return before_roll(play, who, "check")

    def after_check(self, play: Play, who: str) -> None:
        remove_condition(play, who, "feinted")
