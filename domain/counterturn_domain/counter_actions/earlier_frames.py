"""The frames of spells that earlier versions stored at open prompts. Each hands over to the shared effects."""

from msgspec.structs import replace

from counterturn_domain.counter_actions.areas import Area
from counterturn_domain.counter_actions.power import Power
from counterturn_domain.counter_actions.power_effects import PowerRelease
from counterturn_domain.counter_actions.rulebook import C33, C35
from counterturn_domain.engine.abilities.casting.declaring import declaration_of
from counterturn_domain.engine.abilities.casting.release import LandArea
from counterturn_domain.engine.abilities.effects.running import run_branch, run_effects
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.rolls import Modifier
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.effects import Attack
from counterturn_domain.engine.model.luck import luck_value
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter, SpareDie
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.geometry import Tile


def _key_of(state: Encounter, power: Power) -> AbilityKey | None:
    """These frames hold a definition without its id. If the GM has rewritten it since, its name tells."""
    sections = ("spells", state.content.spells), ("abilities", state.content.abilities)
    known = {(section, key): it for section, by_id in sections for key, it in by_id.items() if it.name == power.name}
    return max(known, key=lambda key: known[key] == power, default=None)


def _context_of(state: Encounter, caster: str, power: Power, center: Tile | None = None) -> Context:
    context = Context(me=caster, ability=_key_of(state, power), name=power.name, rule=C33.id)
    return replace(context, at=center, rule=C35.id, in_area=True) if center else context


class PowerEffect(Frame, tag="release"):
    """A spell or an ability that has been declared, and has yet to land."""

    power: Power
    target: str | None = None
    center: Tile | None = None
    target_was_down: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,) if self.target else ()

    def run(self, play: Play) -> Frames:
        if (key := _key_of(play.state, self.power)) is None:
            return ()
        for attack in play.kept:  # It waited for the defense's real dice, so the attack's are not rolled again.
            play.spare += [SpareDie(attack.who, attack.purpose, 10, attack.natural)] * _dice_for_attack(play[self.who])
        context = Context(me=self.who, at=self.center, targets=self.others(), rank=self.power.rank)
        release = declaration_of(play.system, key).release(play.system, play.state, context)
        assert isinstance(release, PowerRelease)
        was_down = self.others() * self.target_was_down
        return [replace(release, announced=True, was_down=was_down, turn="last" if self.power.rounds else "only")]


def _dice_for_attack(one: Combatant) -> int:
    lucks = {luck_value(mark.luck) for mark in one.all(Modifier) if mark.luck and mark.on == "attack"}
    return 2 if len(lucks | ({-1} if has(one, "feinted") else set())) == 1 else 1


class SpellDamage(Frame, tag="sear"):
    """A spell or an ability that has hit, and whose damage has yet to be rolled."""

    power: Power
    target: str
    critical: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def run(self, play: Play) -> Frames:
        (attack,) = self.power.short_effects()
        assert isinstance(attack, Attack)
        context = replace(_context_of(play.state, self.who, self.power), critical=self.critical)
        return run_branch(attack.hit, context, self.target)


class AreaDamage(Frame, tag="burst"):
    """A harmful area whose damage has yet to be rolled."""

    area: Area

    def run(self, play: Play) -> Frames:
        area = self.area
        context = _context_of(play.state, area.caster, area.power, area.center)
        return [LandArea(area.power.short_effects(), area.shape, who=self.who, context=context)]


class Save(Frame, tag="save"):
    """One creature's check against an area whose damage has been rolled."""

    area: Area
    damage: int | None

    def run(self, play: Play) -> Frames:
        area = self.area
        caster = area.caster if area.caster in play.state.fighters else self.who
        rolled = replace(area.power, damage=None if self.damage is None else str(self.damage))
        context = _context_of(play.state, caster, area.power, area.center)
        return run_effects(rolled.short_effects(), replace(context, targets=(self.who,)))
