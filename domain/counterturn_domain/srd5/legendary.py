"""Legendary actions, and legendary resistance (S39, S40)."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.engine.abilities.casting import declaring
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.attempts.checks import overturn_failure
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.vitals_rules import S39, S40

RESISTANCE = "legendary_resistance"
"""The gauge of the uses that are left."""


class LegendaryActionTaken(Mark, tag="legendary_action_taken"):
    """Says that its bearer has taken a legendary action as this turn ends."""


class UseAbility(declaring.UseAbility, tag="ability"):
    """Uses a feature. Only one legendary action follows each turn."""

    def objections(self, scene: Scene) -> Objections:
        yield from super().objections(scene)
        if scene.me.mark(LegendaryActionTaken) and "legendary" in self.outline(scene).ability.pay:
            yield S39.forbids(f"{scene.me.name} has taken a legendary action in this turn")

    def spend(self, play: Play, scene: Scene) -> None:
        super().spend(play, scene)
        if "legendary" in self.outline(scene).ability.pay:
            play.replace_mark(scene.me.id, LegendaryActionTaken(until=play.state.this_turn))


class Resist(Declaration, tag="resist"):
    """The answer that turns a failed save into a success."""

    rule = S40
    verb = "uses legendary resistance"
    group = "Answer"
    purposes = ("aid",)
    on_turn = False
    readiable = False
    counts = False

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.spend(scene.me.id, RESISTANCE, 1)
        overturn_failure(play, scene.me.id)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("aid", worth=10)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Succeed instead", note=f"{scene.me.gauges[RESISTANCE]} left today")


class LegendaryResistance(Question, tag="legendary_resistance"):
    """Asks a creature that has failed a save whether it succeeds instead."""

    answers = (Resist,)
    orders: ClassVar = {"ask": (), "always": (Resist,), "never": ()}
    declining = "Fail the save"
    while_down = True
    is_reaction = False

    save: str
    against: tuple[str, ...] = ()
    """Whoever has called for the save."""

    def others(self) -> tuple[str, ...]:
        return self.against

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} fails the {humanize(self.save)}. Use legendary resistance?"
