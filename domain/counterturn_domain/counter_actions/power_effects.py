"""A spell or an ability taking effect (C33, C34)."""

from counterturn_domain.counter_actions.areas import Area, begin_area
from counterturn_domain.counter_actions.content import Power, content
from counterturn_domain.counter_actions.pool import Task, has_mastery
from counterturn_domain.counter_actions.rolls import attack_roll, doubled, roll_defense
from counterturn_domain.counter_actions.rulebook import C8, C33, C34
from counterturn_domain.dice import parse
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.consequences import Inflict, add_condition
from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.mechanics.supplies import ApplyHealing
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.state import Combatant, Encounter, Stake
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G12
from counterturn_domain.grid.geometry import Tile


class Channeling(Task, tag="channeling"):
    """The progress on a spell or an ability that takes several rounds (C34)."""

    is_spell: bool

    def survives_counters(self, bearer: Combatant) -> bool:
        return has_mastery(bearer, "counter")

    def _power(self, state: Encounter) -> Power:
        return (content(state).spells if self.is_spell else content(state).abilities)[self.what]

    def work(self, state: Encounter) -> str:
        return self._power(state).name

    def stake(self, state: Encounter) -> Stake:
        essence = self._power(state).essence
        paid = f" and its {essence} essence" if essence else ""
        return Stake(super().stake(state).what + paid, C34)

    def describe(self, state: Encounter) -> str:
        return f"{self.work(state)}: {self.done} of {self.needed} turns"


class PowerEffect(Frame, tag="release"):
    """Brings a spell or an ability about, once others have reacted to it (C33)."""

    power: Power
    target: str | None = None
    center: Tile | None = None
    target_was_down: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,) if self.target else ()

    def run(self, play: Play) -> Frames:
        power = self.power
        fizzled = play.fizzles(self.who, power.name, self._fizzle_objections(play.state))
        if power.rounds:
            play.clear(self.who, Channeling)
        if fizzled:
            return ()
        if self.center is not None:
            area = Area(play.chain[-1].id, self.who, self.center, power)
            if power.harmful:
                return begin_area(play, area)
            return self._apply_at_once(play, tuple(one.id for one in area.caught(play.state)))
        assert self.target is not None
        if not power.damage:
            return self._apply_at_once(play, (self.target,))
        attack = attack_roll(play, self.who, "channeling")
        critical = attack.natural == 10
        hits = roll_defense(play, attack, self.target, critical=critical)
        return [SpellDamage(power, self.target, critical, who=self.who)] if hits else ()

    def _apply_at_once(self, play: Play, touched: tuple[str, ...]) -> Frames:
        """Applies the condition and the healing that need no attack and no check."""
        if condition := self.power.condition:
            for who in touched:
                add_condition(play, who, condition, self.who)
        return [ApplyHealing(self.power.heal, touched, who=self.who)] if self.power.heal else ()

    def _fizzle_objections(self, state: Encounter) -> Objections:
        me, power = state.fighters[self.who], self.power
        if me.down:
            raise G12.rules_out(f"{me.name} is down")
        if power.rounds and not me.mark(Channeling):
            raise C34.rules_out(f"{me.name} was hurt, and must start over")
        if self.target is not None:
            may_be_down = self.target_was_down or bool(power.heal)
            yield from target_objections(state, me.id, self.target, power.range, C8, was_down=may_be_down)
        elif self.center is not None and not state.space.within(me, self.center, power.range):
            yield C8.forbids("The tile is out of range")


class SpellDamage(Frame, tag="sear"):
    """Rolls and deals the damage of a spell or an ability that has hit."""

    power: Power
    target: str
    critical: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def run(self, play: Play) -> Frames:
        power = self.power
        assert power.damage is not None
        damage = roll(play, self.who, "damage", doubled(power.damage) if self.critical else parse(power.damage)).total
        deal_damage(play, self.target, (C33.term(power.name, damage),), source=self.who)
        return [Inflict(power.condition, self.who, who=self.target)] if power.condition else ()
