"""How often an ability can still be used, and its recharging (G24)."""

from msgspec.structs import replace

from counterturn_domain.dice import parse
from counterturn_domain.engine.abilities.outlines import definition
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.mechanics.turns import DelayedEffect
from counterturn_domain.engine.model.definitions import Ability, Period
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G24

_D6 = parse("1d6")
_SPANS = {
    "turn": "this turn",
    "round": "this round",
    "encounter": "in this encounter",
    "rest": "since the last rest",
    "day": "today",
    "ever": "in all",
}


class UsesSpent(Mark, tag="uses_spent"):
    """How often its bearer has used one ability. It stays even if the ability is lost and gained again."""

    key: AbilityKey
    count: int
    per: Period

    def describe(self, state: Encounter) -> str | None:
        if self.until is not None:
            return None
        return f"{definition(state.content, self.key).name}: used {_times(self.count)} {_SPANS[self.per]}"


class Recharging(DelayedEffect, tag="recharging"):
    """Says that an ability is spent. As its bearer's next turn starts, it rolls for it, and stays if that fails."""

    key: AbilityKey
    needs: int

    def expire(self, play: Play, who: str) -> None:
        back, name = roll(play, who, "recharge", _D6).total >= self.needs, definition(play.state.content, self.key).name
        play.emit(Affected(who, f"can use {name} again" if back else f"cannot use {name} again yet", G24.id), "side")
        if not back:
            play.mark(who, replace(self, until=play[who].next_turn("turn_start")))

    def describe(self, state: Encounter) -> str:
        return f"{definition(state.content, self.key).name}: recharges on {_faces(self.needs)}"


def spent(one: Combatant) -> list[UsesSpent | Recharging]:
    """The marks of all that a combatant has used up."""
    return [mark for mark in one.marks if isinstance(mark, UsesSpent | Recharging)]


def spent_until_rest(one: Combatant) -> list[UsesSpent]:
    """The spent uses that are carried into the next encounter."""
    return [mark for mark in one.all(UsesSpent) if mark.per in ("rest", "day", "ever")]


def use_objections(one: Combatant, key: AbilityKey, ability: Ability) -> Objections:
    if ability.uses and (count := _count(one, key)) >= ability.uses.count:
        yield G24.forbids(f"{one.name} has used {ability.name} {_times(count)} {_SPANS[ability.uses.per]}")
    if ability.recharge and any(mark.key == key for mark in one.all(Recharging)):
        yield G24.forbids(f"{one.name}'s {ability.name} is spent, and recharges on {_faces(ability.recharge)}")


def uses_note(one: Combatant, key: AbilityKey, ability: Ability) -> str | None:
    """What a button says of an ability's uses."""
    if ability.uses:
        return f"{max(0, ability.uses.count - _count(one, key))} of {ability.uses.count} left"
    return f"Recharges on {_faces(ability.recharge)}" if ability.recharge else None


def spend_use(play: Play, who: str, key: AbilityKey, ability: Ability) -> None:
    one, state = play[who], play.state
    if not (ability.uses or ability.recharge):
        return
    play.unmark(who, *(mark for mark in spent(one) if mark.key == key))
    if ability.uses:
        until = {"turn": state.this_turn, "round": state.this_round}.get(ability.uses.per)
        play.mark(who, UsesSpent(key, _count(one, key) + 1, ability.uses.per, until=until))
    if ability.recharge:
        play.mark(who, Recharging(key, ability.recharge, until=one.next_turn("turn_start")))


def _count(one: Combatant, key: AbilityKey) -> int:
    return sum(mark.count for mark in one.all(UsesSpent) if mark.key == key)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _faces(least: int) -> str:
    return {6: "a 6", 5: "a 5 or 6"}.get(least, f"a {least} or more")
