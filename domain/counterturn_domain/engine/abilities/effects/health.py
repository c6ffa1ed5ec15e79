"""The effects that change numbers: `damage`, `heal` and `adjust` (G32, G33)."""

from counterturn_domain.engine.abilities.effects.frames import EffectFrame, amount_parts, occasion_of, roll_amount
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.damage import check_health, deal_damage, heal
from counterturn_domain.engine.mechanics.effect_results import record_dealt
from counterturn_domain.engine.mechanics.filters import Evaluator, gauge_called
from counterturn_domain.engine.mechanics.modifiers import Applied, modifiers
from counterturn_domain.engine.mechanics.rolls import roll, total
from counterturn_domain.engine.model.amounts import read_amount, scaled
from counterturn_domain.engine.model.bearing import is_immune
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.effects import Adjust, AnyEffect, Damage, Heal
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.filter_names import numbers_named
from counterturn_domain.engine.model.gauges import TEMPORARY, most_gauge
from counterturn_domain.engine.model.occasions import Context, Harm
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G32, G33


class DealDamage(EffectFrame, tag="damage_effect"):
    """Rolls one or more `damage` effects, and deals them as one blow, so that armor and reactions come once."""

    does = Damage

    effect: Damage

    @classmethod
    def goes_with(cls, first: AnyEffect, later: AnyEffect) -> bool:
        """Damage joins that before it if it goes to the same place, unless it asks what that one dealt."""
        assert isinstance(first, Damage)
        if not isinstance(later, Damage) or (later.to, later.part) != (first.to, first.part):
            return False
        if (first.times, later.times) != (1, 1):
            return False
        return "dealt" not in (*numbers_named(later.only_if), *(name for _, name in read_amount(later.amount).names))

    def run(self, play: Play) -> Frames:
        return () if self.stopped(play) else self.carry_out(play, self.present_context())

    def carry_out(self, play: Play, context: Context) -> Frames:
        holds = Evaluator(play.system, play.state, context).holds
        effects = [one for one in (self.effect, *self.joined) if isinstance(one, Damage) and holds(one.only_if)]
        counted: list[Applied] = []
        if not (harms := [*(self._rolled(play, context, one, counted) for one in effects), *context.extra]):
            return ()
        part, first = self.effect.part or context.part, harms[0]
        armor = play.system.health.armor(play.state, play[self.on], part) if context.armored else None
        deal_damage(
            play, self.on, first.terms, part, context.owner,
            type=first.type, more=tuple(harms[1:]), tags=context.tags, armor=armor, dealer=self.dealer(),
        )  # fmt: skip
        return ()

    def _rolled(self, play: Play, context: Context, effect: Damage, counted: list[Applied]) -> Harm:
        """Rolls one type. The owner's modifiers count once in a blow, and in a hit they count even with no dice.

        They never count against the owner itself, so that its rage does not feed the fire that burns it.
        """
        dice, named = amount_parts(play, context, effect.amount)
        found = modifiers(play.system, play.state, play[self.who], "damage", occasion_of(context, effect, self.on))
        applied = [it for it in found if context.owner not in (None, self.on) and (it not in counted or it.scale)]
        if context.trap:
            amount = roll_amount(play, context, effect.amount, "damage")
        elif dice.sides or (applied and effect.to == "target" and "hit" in context.tags):
            counted += applied
            dice = dice.doubled() if context.critical else dice
            amount = roll(play, self.who, "damage", dice, *named, applied=applied).total
        else:
            amount = dice.natural(()) + dice.flat + total(named)
        amount, rule = max(0, scaled(amount, effect.scale)), context.rule or G33.id
        label = f"{context.name} ({effect.type})" if effect.type and self.joined else context.name
        resisted = (Term("resisted", scaled(amount, "half") - amount, rule),) if context.halved else ()
        return Harm(effect.type, (Term(label, amount, rule), *resisted))


class GiveHealth(EffectFrame, tag="heal_effect"):
    """Heals, or gives temporary health, of which the larger amount is kept."""

    does = Heal

    effect: Heal

    def carry_out(self, play: Play, context: Context) -> Frames:
        rolled = roll_amount(play, context, self.effect.amount, "healing", occasion_of(context, self.effect, self.on))
        amount = max(0, scaled(rolled, self.effect.scale))
        if not self.effect.temporary:
            heal(play, self.on, amount, self.effect.part, context.owner, context.tags)
        elif is_immune(play.state.content, play[self.on], play[self.on].all(ConditionMark), TEMPORARY):
            play.emit(Affected(self.on, "can gain no temporary health", G33.id), "side")
        elif amount > (had := play[self.on].gauges.get(TEMPORARY, 0)):
            play.emit(Affected(self.on, f"has {amount} temporary health", G33.id), "side")
            play.set(self.on, TEMPORARY, amount)
        elif amount:
            play.emit(Affected(self.on, f"keeps the {had} temporary health from before", G33.id), "side")
        return ()


class AdjustGauge(EffectFrame, tag="adjust_effect"):
    """Raises or lowers a gauge, or its most. Only a pool can go above its most, and nothing reacts to a drain."""

    does = Adjust

    effect: Adjust

    def carry_out(self, play: Play, context: Context) -> Frames:
        effect, one = self.effect, play[self.on]
        change = scaled(roll_amount(play, context, effect.amount, "amount"), effect.scale)
        key = gauge_called(play.system, one, effect.gauge)
        meter = next((it for it in play.system.meters(play.state, one) if it.key == key and key in one.gauges), None)
        make = self._change_most if effect.most else self._change
        made = make(play, meter, change) if meter else 0
        if not meter:
            self._tell(play, f"has no {effect.gauge.replace('_', ' ')}")
        if change < 0:
            record_dealt(play, self.dealer(), -made)
        if made:
            check_health(play, self.on)
        return ()

    def _change(self, play: Play, meter: Meter, change: int) -> int:
        """Makes as much of the change as there is room for, and returns that."""
        now = play[self.on].gauges[meter.key]
        room = change if meter.most is None or meter.role == "pool" else max(0, meter.most - now)
        if made := max(-now, min(change, room)):
            self._tell(play, f"{'gains' if made > 0 else 'loses'} {_in_words(play, meter, abs(made))}")
            play.set(self.on, meter.key, now + made)
        return made

    def _change_most(self, play: Play, meter: Meter, change: int) -> int:
        """A lower most takes the gauge down with it. A higher one only makes room."""
        gauges, held_in = play[self.on].gauges, most_gauge(meter.key)
        if meter.most is None or not (made := max(-meter.most, change)):
            return 0
        self._tell(play, f"can now have at most {_in_words(play, meter, meter.most + made)}")
        play.set(self.on, held_in, gauges.get(held_in, 0) + made)
        if made < 0:
            play.set(self.on, meter.key, min(gauges[meter.key], meter.most + made))
        return made

    def _tell(self, play: Play, phrase: str) -> None:
        play.emit(Affected(self.on, phrase, G32.id), "side")


def _in_words(play: Play, meter: Meter, points: int) -> str:
    """So much of a gauge, as in "3 mana"."""
    if meter.role == "pool":
        return play.system.economy.amount(points, meter.key)
    return f"{points} health in the {meter.label.lower()}" if meter.part else f"{points} {meter.label.lower()}"
