"""The `attack` effect of a trap, which has no attacker (G48)."""

from msgspec.structs import replace

from counterturn_domain.dice import Dice
from counterturn_domain.engine.abilities.effects.frames import roll_amount, roll_for_trap
from counterturn_domain.engine.abilities.effects.running import run_branch
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.effect_results import ContextFrame, record_hit
from counterturn_domain.engine.mechanics.roll_modifiers import flat_terms, modifiers_on
from counterturn_domain.engine.mechanics.rolls import BONUS, roll, total
from counterturn_domain.engine.model.effects import Attack
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G48


class TrapAttack(ContextFrame, tag="trap_attack"):
    """Rolls the system's check die plus the effect's `bonus` against a guard, and runs the effects for the outcome."""

    effect: Attack
    target: str

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def run(self, play: Play) -> Frames:
        context, one = self.context, play[self.target]
        tags = (*context.tags, "attack", *self.effect.tags)
        bonus = G48.term(context.name, roll_amount(play, context, self.effect.bonus, BONUS))
        attack = roll_for_trap(play, context, "attack", play.system.checks.die, bonus).total
        against = self.guard(play, Occasion(subject=one.id, tags=tags))
        hit = one.down or attack >= total(against)
        play.emit(Judged(one.id, "hit_by_trap" if hit else "missed_by_trap", G48.id, one.id, against))
        if not hit:
            self.on_miss(play)
        context = replace(
            record_hit(play, context) if hit else context,
            tags=(*tags, "hit" if hit else "missed"),
            occasion=replace(context.occasion, margin=attack - total(against)),
            armored=True,
        )
        return run_branch(self.effect.hit if hit else self.effect.miss, context, one.id)

    def guard(self, play: Play, occasion: Occasion) -> tuple[Term, ...]:
        """What the attack has to reach."""
        one = play[self.target]
        dice, terms = play.system.attacks.guard_against_traps(play.state, one)
        if dice and not one.down:
            return self.rolled(play, occasion, "defense", dice, terms)
        return *terms, *self.guard_changes(play, occasion)

    def guard_changes(self, play: Play, occasion: Occasion) -> tuple[Term, ...]:
        return flat_terms(modifiers_on(play, play[self.target], "guard", occasion))

    def rolled(self, play: Play, occasion: Occasion, purpose: str, dice: Dice, terms: tuple[Term, ...]) -> tuple[Term]:
        """A guard that the target rolls."""
        result = roll(play, self.target, purpose, dice, *terms, *self.guard_changes(play, occasion), occasion=occasion)
        return (G48.term(purpose, result.total),)

    def on_miss(self, play: Play) -> None:
        """Does what the target's defense brings about, ahead of the effects for a miss."""
