"""The frames of spells that earlier versions stored at open prompts. Each hands over to the shared effects."""

from msgspec.structs import asdict, replace

from counterturn_domain.counter_actions.areas import Area
from counterturn_domain.counter_actions.power import Power
from counterturn_domain.counter_actions.power_effects import PowerRelease
from counterturn_domain.counter_actions.rulebook import C33, C35
from counterturn_domain.engine.abilities.declaring import declaration_of
from counterturn_domain.engine.abilities.release import LandArea
from counterturn_domain.engine.abilities.running import run_branch, run_effects
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.effects import Attack
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import SpareDie
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.geometry import Tile


class PowerEffect(Frame, tag="release"):
    """A spell or an ability that has been declared, and has yet to land."""

    power: Power
    target: str | None = None
    center: Tile | None = None
    target_was_down: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,) if self.target else ()

    def run(self, play: Play) -> Frames:
        content, name = play.state.content, self.power.name
        sections = ("spells", content.spells), ("abilities", content.abilities)
        named = [((section, key), it) for section, known in sections for key, it in known.items() if it.name == name]
        if not named:
            return ()
        key = next((key for key, it in named if it == self.power), named[0][0])
        # If it waited for the defense's real dice, the attack's are rolled already. A second serves for luck.
        play.spare += [SpareDie(one.who, one.purpose, 10, one.natural) for one in play.kept for _ in range(2)]
        context = Context(me=self.who, at=self.center, targets=self.others(), rank=self.power.rank)
        release = declaration_of(play.system, key).release(play.system, play.state, context)
        own = {"announced": True, "was_down": self.others() * self.target_was_down}
        return [PowerRelease(**asdict(release) | own | {"turn": "last" if self.power.rounds else "only"})]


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
        context = Context(me=self.who, name=self.power.name, rule=C33.id, critical=self.critical)
        return run_branch(attack.hit, context, self.target)


def _context_of(area: Area) -> Context:
    return Context(me=area.caster, at=area.center, name=area.power.name, rule=C35.id, in_area=True)


class AreaDamage(Frame, tag="burst"):
    """A harmful area whose damage has yet to be rolled."""

    area: Area

    def run(self, play: Play) -> Frames:
        return [
            LandArea(self.area.power.short_effects(), self.area.shape, who=self.who, context=_context_of(self.area))
        ]


class Save(Frame, tag="save"):
    """One creature's check against an area whose damage has been rolled."""

    area: Area
    damage: int | None

    def run(self, play: Play) -> Frames:
        if self.area.caster not in play.state.fighters:
            return ()
        rolled = replace(self.area.power, damage=None if self.damage is None else str(self.damage))
        return run_effects(rolled.short_effects(), replace(_context_of(self.area), targets=(self.who,)))
