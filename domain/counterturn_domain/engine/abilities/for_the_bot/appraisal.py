"""Estimates what effects would gain their owner's side, in points of health, from what that side knows.

It serves hints and warnings. No rule reads it, and it rolls no die.
"""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import caught
from counterturn_domain.engine.abilities.for_the_bot import worths
from counterturn_domain.engine.abilities.for_the_bot.worths import BLOW, FACTORS, FALL, UNSURE
from counterturn_domain.engine.abilities.outlines import key_of_used, outline_of
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.modifiers import modifiers
from counterturn_domain.engine.model import effects as fx
from counterturn_domain.engine.model.amounts import Amount, read_amount
from counterturn_domain.engine.model.bearing import bears, condition_of, immunity, words_for
from counterturn_domain.engine.model.conditions import ConditionMark, Sourced
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.filters import listed
from counterturn_domain.engine.model.gauges import TEMPORARY
from counterturn_domain.engine.model.hints import odds
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import cached_property

STRANGER = "?"
"""The id of a middling enemy who is not on the map."""
_DEEPEST = 4
_MOST_STEPS = 2_000
"""The effects that one appraiser looks at. Abilities that use others can branch without end."""
_USUAL_NUMBER = 2
_MOST_SUMMONED = 3


class Appraiser:
    """Appraises effects for the one whose scene it is. An area that has to be aimed is taken to catch the target."""

    def __init__(self, scene: Scene, *, weapon: float = BLOW / 2, escape: float = 0, aims_area: bool = False) -> None:
        """`weapon` is the damage to expect of the weapon in hand, and `escape` the gain of a free move."""
        self._scene, self._state, self._system = scene, scene.state, scene.system
        self._weapon, self._escape, self._aims_area = weapon, escape, aims_area
        self._stranger = replace(scene.me, id=STRANGER, side="", gauges={}, marks=())
        self._depth, self._steps = 0, 0

    def gain(self, effects: fx.Effects, context: Context) -> float:
        total = 0.0
        for effect in effects:
            self._steps += 1
            if self._steps > _MOST_STEPS:
                break
            for one in self._recipients(effect, context):
                own = replace(context, target=one.id) if isinstance(effect.to, fx.Area) else context
                if chance := self._chance(effect, own):
                    total += chance * self._amount(effect.times, own) * self._once(effect, own, one)
        return total

    def bearing(self, name: str, bearer: Combatant) -> float:
        """What a condition does for its bearer in a round. One that is only a name is taken to be unwelcome."""
        condition = self._state.content.conditions.get(name)
        if condition is None:
            return -1.0
        if self._depth >= _DEEPEST:
            return 0
        self._depth += 1
        worth = worths.restraints_worth(condition) + self._modifiers(condition, bearer)
        worth += sum(self.bearing(other, bearer) for other in condition.includes)
        worth += abs(self.bearing(condition.aura.condition, bearer)) if condition.aura else 0
        for granted in condition.grants:
            worth += self._having(self._ability(granted))
        self._depth -= 1
        return worth

    def _modifiers(self, condition: ConditionDefinition, bearer: Combatant) -> float:
        context, pool = Context(me=bearer.id), self._most(self._scene.me, self._system.economy.pool)
        return sum(
            worths.modifier_worth(self._system, one, self._amount(one.amount, context), pool)
            for one in condition.modifiers
        )

    def _having(self, ability: Ability) -> float:
        """What a granted ability does for its owner in a round. It is tried on its owner and a stranger."""
        test, me = ability.only_if, self._scene.me
        acts = not (test and test.subject and "me" in listed(test.subject.relation))
        acts = acts and not (test and test.actor and listed(test.actor.relation) == ("enemy",))
        alone = acts and ability.when in ("turn_start", "turn_end", "round_end", "enters")
        actor, subject = (me.id, STRANGER) if acts else (STRANGER, me.id)
        occasion = Occasion(when=ability.when, actor=actor, subject=subject, amount=int(BLOW), open=STRANGER)
        context = Context(me=me.id, target=me.id if alone else STRANGER, occasion=occasion)
        worth = self.gain(ability.effects, context)
        return worth if ability.automatic else max(0, worth) * UNSURE

    def _ability(self, name: str) -> Ability:
        return outline_of(self._state.content, key_of_used(self._state.content, name)).ability

    def _creature(self, who: str | None) -> Combatant | None:
        return self._stranger if who == STRANGER else self._state.fighters.get(who or "")

    def _sign(self, who: str | None) -> int:
        """1 for one of the owner's side, and -1 for anybody else."""
        one = self._creature(who)
        return 1 if one and one.side == self._scene.me.side else -1

    def _recipients(self, effect: fx.AnyEffect, context: Context) -> list[Combatant]:
        area = effect.area if isinstance(effect, fx.Zone) and effect.area else effect.to
        if isinstance(effect, fx.Change | fx.Cancel | fx.Summon) or (
            isinstance(effect, fx.Use) and area == "target" and context.target is None
        ):
            return [self._scene.me]
        if not isinstance(area, fx.Area):
            ids = [context.who(area)]
        elif context.target == STRANGER or (self._aims_area and area.shape != "around"):
            ids = [context.target]
        else:
            ids = [*caught(self._system, self._state, context, area)]
        return [one for one in map(self._creature, ids) if one and not one.dead]

    def _chance(self, effect: fx.AnyEffect, context: Context) -> float:
        if effect.only_if is None:
            return 1
        if self._depth or context.target == STRANGER:
            return UNSURE
        holds = Evaluator(self._system, self._state, context).holds(effect.only_if)
        return UNSURE if holds is None else float(holds)

    def _amount(self, amount: Amount, context: Context) -> float:
        read = read_amount(amount)
        numbers = Evaluator(self._system, self._state, context).number
        named = (sign * (_USUAL_NUMBER if (it := numbers(name)) is None else it) for sign, name in read.names)
        return read.dice.average + sum(named)

    def _once(self, effect: fx.AnyEffect, context: Context, one: Combatant) -> float:
        sign = self._sign(one.id)
        if one.down and sign < 0 and not isinstance(effect, fx.Heal):
            return 0
        match effect:
            case fx.Attack() | fx.Check():
                return self._roll(effect, replace(context, target=one.id), one)
            case fx.Damage() | fx.Heal() | fx.Adjust():
                amount = self._amount(effect.amount, context) * FACTORS[effect.scale]
                return sign * self._measured(effect, amount, context, one)
            case fx.Apply() | fx.Zone():
                return self._lasting(effect, context, one)
            case fx.Lift():
                word = effect.condition or effect.tag
                lifted = (it.id for it in bears(self._state, one) if word in words_for(self._state.content, it.id))
                return -2 * sign * sum(self.bearing(name, one) for name in lifted)
            case fx.Move(how="push" | "pull"):
                return min(2, 0.15 * self._amount(effect.feet, context)) if sign < 0 else 0
            case fx.Move(how="walk" | "teleport"):
                return self._escape if one.id == context.me else 0
            case fx.Summon():
                return self._summons(effect, context)
            case fx.Use():
                aimed = context if effect.to == "target" else replace(context, target=one.id)
                return max(self._used(name, aimed) for name in effect.choices)
            case fx.Change():
                return self._change(effect, context)
            case fx.Cancel():
                return self._cancel(context.occasion)
        return 0

    def _used(self, name: str, context: Context) -> float:
        outline = outline_of(self._state.content, key_of_used(self._state.content, name))
        area, context = outline.area, replace(context, rank=outline.ability.rank)
        if area is None or context.target == STRANGER or (self._aims_area and area.shape != "around"):
            return self.gain(outline.ability.effects, context)
        inside = caught(self._system, self._state, context, area)
        return sum(self.gain(outline.ability.effects, replace(context, target=who)) for who in inside)

    def _roll(self, effect: fx.Attack | fx.Check, context: Context, one: Combatant) -> float:
        checks, sides = self._system.checks, max(self._system.checks.die.sides)
        if isinstance(effect, fx.Attack):
            edge = checks.bonus(self._scene.me, effect.using) if effect.using else _USUAL_NUMBER
            hits = odds(edge - 1 + self._amount(effect.bonus, context), sides)
            weapon = 0 if effect.using else -self._sign(one.id) * self._weapon
            context = replace(context, dealt=int(BLOW), hits=1)
            return weapon + hits * self.gain(effect.hit, context) + (1 - hits) * self.gain(effect.miss, context)
        bonus = checks.bonus(one, effect.using) if one.gauges else _USUAL_NUMBER
        fails = min(1, max(0, (self._amount(effect.difficulty, context) - 1 - bonus) / sides))
        halved = tuple([it for it in effect.failed if effect.half and isinstance(it, fx.Damage)])
        passed = self.gain(effect.passed, context) + self.gain(halved, context) / 2
        return fails * self.gain(effect.failed, replace(context, dealt=int(BLOW))) + (1 - fails) * passed

    def _measured(
        self, effect: fx.Damage | fx.Heal | fx.Adjust, amount: float, context: Context, one: Combatant
    ) -> float:
        """What an amount of damage, of healing or of a gauge does for the one who gets it."""
        if isinstance(effect, fx.Damage):
            occasion = Occasion(actor=context.me, subject=one.id, tags=tuple(filter(None, [effect.type])))
            for modifier in modifiers(self._system, self._state, one, "damage_taken", occasion):
                amount *= FACTORS[modifier.scale]
            return -max(0, amount)
        if isinstance(effect, fx.Heal) and effect.temporary:
            return 0.6 * amount if 2 * one.gauges.get(TEMPORARY, 0) < amount and not one.down else 0
        gauge = "health" if isinstance(effect, fx.Heal) else effect.gauge
        if gauge in (pool := self._system.economy.pool, "pool"):
            return amount * BLOW / max(1, self._most(self._scene.me, pool))
        if amount < 0 or not one.gauges or self._depth or (isinstance(effect, fx.Adjust) and effect.most):
            return amount
        if gauge == "health":
            most = self._most(one, self._system.health.gauge(one))
            return min(amount, (1 - self._system.health.vitality(one)) * most)
        return min(amount, self._most(one, gauge) - one.gauges.get(gauge, 0))

    def _most(self, one: Combatant, gauge: str) -> int:
        meters = self._scene.remembered((one.id, "meters"), lambda _: self._system.meters(self._state, one))
        return next((meter.most or 0 for meter in meters if meter.key == gauge), 0)

    def _lasting(self, effect: fx.Apply | fx.Zone, context: Context, one: Combatant) -> float:
        """A condition gains nothing on one who has it, nor a ward against an attack that misses anyway."""
        content, occasion, marks = self._state.content, context.occasion, one.all(ConditionMark)
        borne = sum(mark.name == effect.condition for mark in marks)
        if borne >= condition_of(content, effect.condition).stacks and not self._depth:
            return 0
        if one.down or immunity(content, marks, effect.condition) or (effect.sustained and self._sustains):
            return 0
        sign, worth = self._sign(one.id), self.bearing(effect.condition, one)
        if not worth:  # A mark that other abilities look for.
            return float(sign < 0 or effect.to == "me")
        if occasion.when == "rolled" and occasion.subject == one.id and sign > 0 and worth > 0:
            return worth + BLOW * UNSURE if worths.succeeds(occasion) else 0
        return sign * worth * worths.rounds_of(effect)

    @cached_property
    def _sustains(self) -> bool:
        """Whether the owner sustains something already, which anything else that is sustained would end."""
        marks = (mark for one in self._state.fighters.values() for mark in one.all(Sourced))
        lasting = [(it.source, it.limits) for it in marks] + [(it.source, it.limits) for it in self._state.zones]
        return any(source == self._scene.me.id and limits and limits.sustained for source, limits in lasting)

    def _summons(self, effect: fx.Summon, context: Context) -> float:
        fighters, me = self._state.fighters.values(), self._scene.me
        standing = sum(one.summoner == (me.summoner or me.id) and not one.down for one in fighters)
        if standing >= _MOST_SUMMONED or (effect.sustained and self._sustains and standing):
            return 0
        return self._amount(effect.count, context) * worths.rounds_of(effect) * BLOW * 0.7 / (1 + standing)

    def _change(self, change: fx.Change, context: Context) -> float:
        occasion = context.occasion
        added = 0 if change.add is None else self._amount(change.add, context)
        if change.target:
            return self._exposure(occasion.subject) - self._exposure(context.who(change.target))
        if occasion.when in ("declared", "rolled"):
            return self._sign(occasion.actor) * BLOW * worths.chance_changed(self._system, change, added, occasion)
        after = max(0, (occasion.amount + added) * FACTORS[change.scale])
        return self._sign(occasion.subject) * (occasion.amount - after)

    def _exposure(self, who: str | None) -> float:
        """What it costs the owner's side that this one is attacked."""
        one = self._creature(who)
        if one is None or self._sign(who) < 0:
            return -BLOW * UNSURE
        return BLOW * (1.5 - self._system.health.vitality(one))

    def _cancel(self, occasion: Occasion) -> float:
        if occasion.when in ("harming", "dropping"):
            return self._sign(occasion.subject) * (occasion.amount if occasion.when == "harming" else FALL)
        return -self._sign(occasion.actor) * (BLOW / 3 if occasion.when == "leaving" else BLOW + occasion.rank)
