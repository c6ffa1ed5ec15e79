"""Defending against a trap's attack, which has no attacker (A10, G48)."""

from msgspec.structs import replace

from counterturn_domain.action_points.content import house
from counterturn_domain.action_points.defenses import Dodge, Parry, dodge_score, parry_terms, sidestep
from counterturn_domain.action_points.exchange import D20, Defense
from counterturn_domain.action_points.rulebook import A11, A12, A15
from counterturn_domain.engine.abilities.effects.trap_attack import TrapAttack
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.roll_modifiers import flat_terms, modifiers_on
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile


class DefendedTrapAttack(TrapAttack, tag="defended_trap_attack"):
    """A trap's attack on one who has chosen how to defend."""

    dodge: Tile | None = None
    parry: Parry | None = None

    def guard(self, play: Play, occasion: Occasion) -> tuple[Term, ...]:
        state, one = play.state, play[self.target]
        if self.parry and (weapon := self.parry.weapon(state, one)):
            ranged = [A15.term("against a ranged weapon", -10)] if "ranged" in occasion.tags else []
            return self.rolled(play, occasion, "parry", D20, tuple(parry_terms(state, one, weapon, ranged)))
        if self.dodge is None:
            score: tuple[Term, ...] = (A11.term("undefended", house(state).undefended_score),)
        else:
            score = (*dodge_score(state, one), *flat_terms(modifiers_on(play, one, "dodge", occasion)))
        return *score, *self.guard_changes(play, occasion), A12.term("to beat it", 1)

    def on_miss(self, play: Play) -> None:
        if self.dodge is not None:
            sidestep(play, self.target, self.dodge)


class TrapDefense(Question, tag="trap_defense"):
    """Asks a trap's target how it defends. To a player, and to a standing order, it is a `defense` like any other."""

    answers = Defense.answers
    orders = Defense.orders
    declining = Defense.declining
    evident = True

    attack: DefendedTrapAttack

    @classmethod
    def kind(cls) -> str:
        return Defense.kind()

    def others(self) -> tuple[str, ...]:
        return (self.attack.who,)

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} is attacked by the {self.attack.context.name}."

    def then(self, answer: Declaration) -> Frames:
        dodge, parry = (answer.to if isinstance(answer, Dodge) else None), answer if isinstance(answer, Parry) else None
        return [replace(self.attack, dodge=dodge, parry=parry)]
