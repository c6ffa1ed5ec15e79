"""A readied action, which its owner may let go by, and which costs the reaction (S17)."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.interrupts.reactions import HeldReaction
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.readying.actions import ResolveReadied
from counterturn_domain.srd5.economy import REACTION
from counterturn_domain.srd5.rulebook import S17


class Fire(Declaration, tag="fire"):
    """The answer that lets a readied action go off."""

    rule = S17
    verb = "takes the readied action"
    group = "Answer"
    purposes = ("attack",)
    on_turn = False
    secret = True
    counts = False

    def cost(self, scene: Scene) -> Cost:
        return REACTION

    def objections(self, scene: Scene) -> Objections:
        scene.asked(ReadiedChance)
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        chance = scene.asked(ReadiedChance)
        play.unmark(scene.me.id, chance.readied)
        return [Firing(chance.readied, chance.trigger, chance.already_down, who=scene.me.id)]

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("attack", worth=5)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Do it now")


class ReadiedChance(Question, ResolveReadied, tag="fire"):
    """Asks whether a readied action goes off. It is kept for the next trigger if it does not, or could not."""

    answers = (Fire,)
    orders = {"ask": (), "never": (), "always": (Fire,)}
    declining = "Keep waiting"

    early: bool = False
    """Whether what set it off has only been declared, and is to be finished first."""

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        found = super().set_off(system, state, watcher, trigger)
        return replace(found, early=True) if isinstance(found, cls) and isinstance(trigger, Declaring) else found

    def run(self, play: Play) -> Frames:
        if not self.early:
            return super().run(play)
        within = takewhile(lambda frame: frame.chain[: len(self.chain)] == self.chain, play.stack)
        play.stack.insert(len(list(within)), replace(self, early=False))
        return ()

    def on_set_off(self, play: Play) -> None:
        """Nothing is used up before the answer."""

    def barred(self, play: Play) -> Objections:
        if self.readied not in play[self.who].marks:
            raise S17.rules_out(f"{play[self.who].name} has nothing readied any more")
        scene, step = Scene.of(play.system, play.state, self.who, "readied"), self.readied.action
        trigger = play.state.fighters.get(self.trigger or "")
        if objection := self.why_it_fizzles(scene, step.aimed_at(scene, trigger) if trigger else step):
            yield objection

    def wording(self, scene: Scene) -> str:
        waiting = f"{scene.me.name} is ready to {self.readied.summary(scene.state, scene.me)}."
        return f"{waiting} It is set off by {scene.name(self.trigger)}." if self.trigger else waiting


class Firing(ResolveReadied, tag="firing"):
    """A readied action that its owner has let go off. Only `Fire` starts one."""

    triggers = ()  # type: ignore[assignment]

    @classmethod
    def held_by(cls, state: Encounter, one: Combatant) -> Iterable[HeldReaction]:
        return ()

    @classmethod
    def at_the_gms_word(cls, state: Encounter, owner: Combatant, at: str | None) -> None:
        return None
