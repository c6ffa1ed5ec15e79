"""Spells and features, with what this game takes for granted about them."""

from msgspec.structs import force_setattr, replace

from counterturn_domain.dice import parse
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import AnyEffect, Apply, Attack, Check, Timed, flattened
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.values import Word

HIGHEST_LEVEL = 9
_CASTING_TIMES = ("action", "bonus_action", "reaction", "legendary")
_OUTLAST_A_SPELL = ("prone", "hidden")
_ANOTHERS_TURN = Filter(actor=CreatureFilter(negated=CreatureFilter(relation="me")))


class Feature(Ability, kw_only=True):
    """An entry of `[abilities]`. One that is paid with `legendary` waits for the end of another's turn (S39)."""

    def __post_init__(self) -> None:
        if "legendary" in self.pay and self.when is None:
            force_setattr(self, "when", "turn_end")
            test = replace(_ANOTHERS_TURN, alternatives=(self.only_if,)) if self.only_if else _ANOTHERS_TURN
            force_setattr(self, "only_if", test)


class Spell(Ability, kw_only=True):
    """An entry of `[spells]`. Its `rank` is its level, and its `pay` its casting time, by default an action (S28)."""

    concentration: bool = False
    """Whether what it brings about is `sustained`. If some of its effects say so themselves, only those are."""
    hit_point_pool: Word | None = None
    """The dice of the hit points that its area covers, from the weakest creature up (S43)."""
    pool_per_level: Word | None = None
    """What each higher level of slot adds to those."""

    def __post_init__(self) -> None:
        if (self.hit_point_pool or self.pool_per_level) and not (self.hit_point_pool and self.area):
            raise ValueError("a spell with a pool of hit points needs both `hit_point_pool` and an `area`")
        if self.hit_point_pool:
            parse(self.pool_at(HIGHEST_LEVEL))
        if self.rank > HIGHEST_LEVEL:
            raise ValueError(f"a spell's `rank` is its level, from 0 to {HIGHEST_LEVEL}")
        if not self.automatic and self.pay.keys().isdisjoint(_CASTING_TIMES):
            force_setattr(self, "pay", {"reaction" if self.when else "action": 1, **self.pay})

    @property
    def highest_rank(self) -> int:
        """Any spell but a cantrip can be cast from a higher slot, whether or not it gains by that (S26)."""
        return HIGHEST_LEVEL if self.rank else 0

    def pool_at(self, level: int) -> str:
        """The dice of its pool of hit points, from a slot of this level."""
        return "+".join(filter(None, (self.hit_point_pool, *[self.pool_per_level] * (level - self.rank))))

    @property
    def takes_concentration(self) -> bool:
        return self.concentration or _sustains(self)

    def expanded(self) -> Ability:
        """One that needs concentration, and leaves nothing to sustain, has its caster bear `concentrating`."""
        if not self.concentration or _sustains(self):
            return self
        spell = replace(self, effects=tuple(map(_sustained, self.effects)))
        if _sustains(spell) or not self.effects:
            return spell
        return replace(self, effects=(Apply(condition="concentrating", to="me", sustained=True), *self.effects))


def _sustains(spell: Ability) -> bool:
    return any(isinstance(effect, Timed) and effect.sustained for effect in flattened(spell.effects))


def _sustained(effect: AnyEffect) -> AnyEffect:
    match effect:
        case Attack():
            return replace(effect, hit=tuple(map(_sustained, effect.hit)), miss=tuple(map(_sustained, effect.miss)))
        case Check():
            failed, passed = tuple(map(_sustained, effect.failed)), tuple(map(_sustained, effect.passed))
            return replace(effect, failed=failed, passed=passed)
        case Apply() if effect.condition in _OUTLAST_A_SPELL:
            return effect
    return replace(effect, sustained=True) if isinstance(effect, Timed) else effect
