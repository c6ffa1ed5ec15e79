"""Rulings on pools and health."""

from collections.abc import Iterable, Iterator
from typing import Self

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.abilities.casting.uses import UsesSpent, spent
from counterturn_domain.engine.commands.rulings.base import RulingContext, SharedRuling, TargetedRuling
from counterturn_domain.engine.forms import Form, FormField, choice, flag, humanize, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.damage import check_health, deal_damage, heal
from counterturn_domain.engine.mechanics.gear import held_name, set_gauge, weapons_held
from counterturn_domain.engine.mechanics.healing import nothing_to_heal, part_to_heal
from counterturn_domain.engine.mechanics.own_gauges import AT_A_REST, refill_own_gauges, refilled
from counterturn_domain.engine.mechanics.rolls import roll, seen_by_every_seat
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.gauges import TEMPORARY, passing_gauges
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.system import System
from counterturn_domain.engine.traps.searching import GroundSearched
from counterturn_domain.error_messages import label_of, suggestion
from counterturn_domain.values import Count, Name, Word

_AMOUNT = text("amount", "Amount, or dice such as 2d6")


class SetGauge(TargetedRuling, tag="set"):
    """Sets a pool, health or the like, or a gauge of the weapon in a `hand`."""

    group = "Numbers"
    for_several = True
    keywords = "hp hit points change number gauge"

    gauge: Word
    to: Count
    hand: Hand = "main"

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        if (weapon := one.held(self.hand)) and self.gauge in play.state.content.weapons[weapon.what].gauges:
            set_gauge(play, one.id, weapon, self.gauge, self.to)
        elif self.gauge in (labels := _gauge_labels(play.system, play.state, one)):
            play.set(one.id, self.gauge, self.to)
            check_health(play, one.id)
        else:
            raise GM.rules_out(f"{one.name} has no {self.gauge!r}{suggestion(self.gauge, labels)}")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        table, _, key = self.gauge.partition(".")
        columns = state.content.columns
        phrase = columns.gauge_phrases.get(table)
        what = phrase.format(humanize(key)) if phrase else f"{humanize(key)} {label_of(table, columns.labels)}".strip()
        return f"sets {name}'s {what} to {self.to}" if openly else f"changes a number of {name}'s"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        content, to = context.state.content, number("to", "To", 0, 999)
        gauges = tuple(_gauge_labels(context.system, context.state, one).items())
        yield Form(cls(one.id, "", 0), "Set a pool or health", (FormField("gauge", "What", "choice", gauges), to))
        for hand, weapon in weapons_held(one):
            if kinds := content.weapons[weapon.what].gauges:
                label = f"Set the state of the {held_name(context.state, weapon)}"
                yield Form(cls(one.id, "", 0, hand), label, (choice("gauge", "What", kinds), to))


def _gauge_labels(system: System, state: Encounter, one: Combatant) -> dict[str, str]:
    labels = {meter.key: meter.label for meter in system.meters(state, one)}
    keys = [*system.gauges(state.content, one.sheet), *[TEMPORARY] * (TEMPORARY in labels)]
    return {key: labels.get(key, humanize(key).capitalize()) for key in keys}


class HealthRuling(TargetedRuling):
    """The base of the rulings that damage or heal by an amount."""

    group = "Numbers"

    amount: Count | Name
    """A number, or dice for the GM to roll."""
    part: Word | None = None

    def rolled_amount(self, play: Play, purpose: str) -> int:
        """The amount, rolled if it is dice. The roll is secret unless every side sees the target."""
        try:
            dice = parse(self.amount) if isinstance(self.amount, str) else Dice(flat=self.amount)
        except ValueError as error:
            raise GM.rules_out(str(error)) from error
        if dice.sides:
            return max(0, roll(play, "gm", purpose, dice, secret=not seen_by_every_seat(play, play[self.target])).total)
        if (amount := dice.natural(()) + dice.flat) < 0:
            raise GM.rules_out("The amount cannot be less than 0")
        return amount

    def checked_part(self, play: Play) -> str | None:
        part = self.part and play.system.health.part_named(play[self.target], self.part)
        if self.part is not None and not part:
            raise GM.rules_out(f"There is no body part {self.part!r}")
        return part


class Damage(HealthRuling, tag="damage"):
    """Deals damage that no armor reduces. Its `type`, such as fire, is what resistances go by."""

    common = 1
    for_several = True
    keywords = "hp hit points health harm hurt wound injure dmg"

    type: Word | None = None

    def enact(self, play: Play) -> Frames:
        part, amount = self.checked_part(play), self.rolled_amount(play, "damage")
        kind = "_".join((self.type or "").lower().split()) or None
        deal_damage(play, self.target, (GM.term("the GM's ruling", amount),), part, type=kind)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"deals damage to {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        parts = (choice("part", "Part", context.system.health.parts_of(one)),) if context.system.health.parts else ()
        yield Form(cls(one.id, 0), "Damage", (_AMOUNT, *parts, text("type", "Type, such as fire", optional=True)))


class Heal(HealthRuling, tag="heal"):
    """Heals a combatant."""

    common = 2
    for_several = True
    keywords = "hp hit points health cure restore"

    def enact(self, play: Play) -> Frames:
        part, amount = self.checked_part(play), self.rolled_amount(play, "healing")
        heal(play, self.target, amount, part)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"heals {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        parts = (part_to_heal(context.system, one),) if context.system.health.parts else ()
        yield Form(cls(one.id, 0), "Heal", (_AMOUNT, *parts), nothing_to_heal(context.system, one))


class Rest(SharedRuling, tag="rest"):
    """A rest, for everybody unless it names a `target`. The dead do not rest.

    A system that has more to restore subclasses it, and its subclass then takes this one's place.
    """

    group = "Numbers"
    after_the_end = True
    for_several = True
    keywords = "sleep camp recover refill"

    target: Word | None = None
    health: bool = False
    ammunition: bool = False

    def about(self, play: Play) -> str | None:
        return self.target

    def recover(self, play: Play, resting: list[Combatant]) -> None:
        """Restores what every rest does, whatever the GM has ticked."""

    @property
    def ends_the_day(self) -> bool:
        """Whether what can be used so often a day comes back."""
        return True

    def refills(self, meter: Meter) -> bool:
        """Whether the GM has asked for this gauge to be full again."""
        return self.health and meter.role == "health"

    @classmethod
    def own_flags(cls, resting: Iterable[Combatant]) -> Iterator[FormField]:
        """What else the GM can tick, besides health and ammunition."""
        yield from ()

    @classmethod
    def in_full(cls) -> Self:
        """The rest with everything ticked."""
        return cls(health=True, ammunition=True)

    def enact(self, play: Play) -> Frames:
        self.restore(play, [one for one in play.state.fighters.values() if self.target in (None, one.id)])
        return ()

    def restore(self, play: Play, those: Iterable[Combatant]) -> None:
        """Has these combatants take this rest."""
        resting = [one for one in those if not one.dead]
        self.recover(play, resting)
        for one in resting:
            for gauge in passing_gauges(one) if self.health else ():
                play.set(one.id, gauge, 0)
            for meter in play.system.meters(play.state, play[one.id]):
                if self.refills(meter) and meter.most is not None:
                    play.set(one.id, meter.key, meter.most)
            kept = [mark for mark in one.all(UsesSpent) if mark.per in ("ever", *["day"] * (not self.ends_the_day))]
            play.unmark(one.id, *(mark for mark in spent(one) if mark not in kept), *one.all(GroundSearched))
            refill_own_gauges(play, one.id, *AT_A_REST, *["day"] * self.ends_the_day)
            for item in one.gear if self.ammunition else ():
                if item.kind == "weapon":
                    play.change_item(one.id, item, gauges=play.state.content.weapons[item.what].full)
            check_health(play, one.id)

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"lets {name if self.target else 'everybody'} rest"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        yield cls()._form("Rest, everybody", list(context.state.fighters.values()))

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield cls(one.id)._form("Rest", [one])

    @classmethod
    def restores_unticked(cls, resting: Iterable[Combatant]) -> bool:
        """Whether a rest with nothing ticked does anything for these."""
        return False

    def _form(self, label: str, resting: list[Combatant]) -> Form:
        flags = flag("health", "Restore health"), *self.own_flags(resting), flag("ammunition", "Restore ammunition")
        always = self.restores_unticked(resting) or any(spent(one) or refilled(one, AT_A_REST) for one in resting)
        warning = None if always else "This rest restores only what is ticked."
        return Form(self, label, flags, warning)
