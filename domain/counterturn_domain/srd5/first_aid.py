"""Stabilizing the dying, and knocking a creature out (S34, S35)."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.dying import DeathSaves, stabilize
from counterturn_domain.srd5.vitals_rules import S34, S35


class Stabilize(Declaration, tag="stabilize"):
    """Gives first aid to a dying creature."""

    rule = S34
    verb = "gives first aid"
    purposes = ("heal",)

    target: str | None = None

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def aim(self, scene: Scene) -> Objections:
        patient = scene.target(self.target)
        if not has(patient, "dying"):
            raise S34.rules_out(f"{patient.name} is not dying")
        return scene.beyond(patient, 5, "first aid", S34)

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [FirstAid("medicine", scene.target(self.target).id, who=scene.me.id, progress="declaring")]

    def phrase(self, scene: Scene) -> str:
        return self.verb + scene.state.naming(self.target, " to")

    def hint(self, scene: Scene) -> Hint | None:
        """It is worth less than any healing. With an enemy at hand, it waits until a friend has failed a save."""
        me, everybody = scene.me, scene.state.fighters.values()
        tallies = [one.mark(DeathSaves) for one in everybody if one.side == me.side and has(one, "dying")]
        beset = any(one.side != me.side and not one.down and scene.state.space.adjacent(me, one) for one in everybody)
        pressing = any(tally and tally.failures for tally in tallies)
        return Hint("heal", 0.5, reach=5, needs="move") if tallies and (pressing or not beset) else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if any(one.down and has(one, "dying") for one in scene.state.fighters.values()):
            yield Form(cls(), "Stabilize", (scene.targets(helping=True),), note="Medicine, DC 10")


class FirstAid(CheckAttempt, tag="first_aid"):
    """Rolls the Medicine check that stabilizes a creature."""

    patient: str

    def others(self) -> tuple[str, ...]:
        return (self.patient,)

    def cited(self) -> str:
        return S34.id

    def to_reach(self) -> int:
        return 10

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        if passed and has(play[self.patient], "dying"):
            stabilize(play, self.patient)
        return ()


class KnockOut(Declaration, tag="knock_out"):
    """The answer that leaves a creature unconscious and stable."""

    rule = S35
    verb = "pulls the blow"
    group = "Answer"
    on_turn = False
    readiable = False
    counts = False

    def perform(self, play: Play, scene: Scene) -> Frames:
        victim = play[scene.asked(Mercy).victim]
        if victim.down and not victim.dead:
            stabilize(play, victim.id)
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Knock out")


class Mercy(Question, tag="knock_out"):
    """Asks an attacker whether the creature that it has just dropped is only knocked out."""

    answers = (KnockOut,)
    orders: ClassVar = {"never": (), "ask": (), "always": (KnockOut,)}
    declining = "Strike to kill"
    is_reaction = False

    victim: str

    def others(self) -> tuple[str, ...]:
        return (self.victim,)

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} drops{scene.state.naming(self.victim)}. Knock them out?"


def chance_to_knock_out(play: Play, who: str, source: str | None, tags: tuple[str, ...]) -> Frames:
    """The question, if a melee attack has dropped the creature, and the attacker has a standing order for it."""
    if source is None or play[who].dead or not {"attack", "melee"} <= set(tags):
        return ()
    order = play.table.order_for(play.state, source, Mercy.kind())
    return [Mercy(who, who=source)] if order and order.answer != "never" else ()
