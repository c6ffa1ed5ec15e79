"""A spell or an ability, with the keys that `counter-actions` has as shorthand (C33 to C35)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from counterturn_domain import dice
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import Apply, Attack, Check, Damage, Effects, Heal
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.values import Count, Number, Word

_USUAL_ACTIONS = 2


class Power(Ability, kw_only=True):
    """An entry of `[spells]` or `[abilities]`."""

    actions: Count | None = None
    """By default 2, or none for one that has `pay`, `when` or `effects`."""
    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    essence: Count = 0
    damage: str | None = None
    heal: str | None = None
    condition: Word | None = None
    instinct: Word = "reaction"
    difficulty: Number = 7
    counter: Literal["appears", "in_reach", "attacks", "casts"] | None = None

    def __post_init__(self) -> None:
        dice.check(self.damage, self.heal)
        if self.damage and self.heal:
            raise ValueError("it can have `damage` or `heal`, not both")
        if self.rounds and (self.counter or self.when):
            raise ValueError("what takes `rounds` cannot be a `counter` action (C25)")
        if self.counter and self.when:
            raise ValueError("it can have `counter` or `when`, not both")
        for gauge, written in (("actions", self.actions), ("essence", self.essence)):
            if written and gauge in self.pay:
                raise ValueError(f"it gives its {gauge} twice: by itself, and in `pay`")

    @property
    def asked(self) -> bool:
        return super().asked or self.counter is not None

    def expanded(self) -> Ability:
        """What the shorthand does comes before any `effects`."""
        unwritten = 0 if self.pay or self.when or self.effects else _USUAL_ACTIONS
        short = {"actions": unwritten if self.actions is None else self.actions, "essence": self.essence}
        pay = {gauge: points for gauge, points in short.items() if points} | self.pay
        shared = {key: value for key, value in asdict(self).items() if key in Ability.__struct_fields__}
        return replace(Ability(**shared), pay=pay, effects=(*self.short_effects(), *self.effects))

    def short_effects(self) -> Effects:
        """What `damage`, `heal` and `condition` stand for."""
        inflicted = (Apply(condition=self.condition),) if self.condition else ()
        if self.heal:
            return *inflicted, Heal(amount=self.heal)
        harm = (Damage(amount=self.damage), *inflicted) if self.damage else inflicted
        if harm and self.area is not None:
            return (Check(using=self.instinct, difficulty=self.difficulty, half=bool(self.damage), failed=harm),)
        return (Attack(using="channeling", hit=harm),) if self.damage else harm


def power_of(state: Encounter, key: tuple[str, str]) -> Power:
    """A spell or an ability as it is written, by its section and its id."""
    power = (state.content.spells if key[0] == "spells" else state.content.abilities)[key[1]]
    assert isinstance(power, Power)
    return power
