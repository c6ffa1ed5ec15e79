"""A spell or an ability taking effect, where `counter-actions` adds to that (C32, C34)."""

from typing import Literal

from counterturn_domain.counter_actions.areas import Area, ProtectChance
from counterturn_domain.counter_actions.pool import Task, has_mastery
from counterturn_domain.counter_actions.power import Power, power_of
from counterturn_domain.counter_actions.rulebook import C34
from counterturn_domain.engine.abilities.areas import aim_of
from counterturn_domain.engine.abilities.casting.release import LandArea, Release
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.effects import Check
from counterturn_domain.engine.model.state import Combatant, Encounter, Stake
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections


class Channeling(Task, tag="channeling"):
    """The progress on a spell or an ability that takes several rounds (C34)."""

    is_spell: bool
    rank: int | None = None
    """The rank that was paid for, if that is above its own."""

    @property
    def key(self) -> AbilityKey:
        return "spells" if self.is_spell else "abilities", self.what

    def survives_counters(self, bearer: Combatant) -> bool:
        return has_mastery(bearer, "counter")

    def work(self, state: Encounter) -> str:
        return power_of(state, self.key).name

    def stake(self, state: Encounter) -> Stake:
        essence = power_of(state, self.key).expanded().pay.get("essence")
        paid = "" if not essence else " and its essence" if self.rank else f" and its {essence} essence"
        return Stake(super().stake(state).what + paid, C34)

    def describe(self, state: Encounter) -> str:
        return f"{self.work(state)}: {self.done} of {self.needed} turns"


class PowerRelease(Release, tag="release_power", kw_only=True):
    """Lands a long spell only on its last turn, and lets those in a harmful area protect each other."""

    turn: Literal["only", "early", "last"] = "only"

    def canceled(self, play: Play, why: Objection) -> Frames:
        if self.turn != "only":
            play.clear(self.who, Channeling)
        return super().canceled(play, why)

    def take_effect(self, play: Play) -> Frames:
        return () if self.turn == "early" else super().take_effect(play)

    def objections(self, play: Play) -> Objections:
        yield from super().objections(play)
        if self.turn == "last" and not play[self.who].mark(Channeling):
            raise C34.rules_out(f"{play[self.who].name} was hurt, and must start over")

    def checked(self, play: Play) -> None:
        if self.turn == "last":
            play.clear(self.who, Channeling)

    def land(self, play: Play, landing: LandArea) -> Frames:
        """One who protects spoils their own check to better an ally's, so there has to be a check."""
        if not any(isinstance(one, Check) and one.to == "target" for one in self.effects):
            return [landing]
        context, shape = self.context, landing.area
        area = Area(play.chain[-1].id, self.who, aim_of(play.state, context), Power(name=context.name, area=shape))
        return [*(ProtectChance(area, who=one) for one in area.caught(play.system, play.state)), landing]
