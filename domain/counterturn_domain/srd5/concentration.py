"""Keeping concentration, and giving it up (S29)."""

from collections.abc import Iterable
from typing import Self

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import TookDamage
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.sustaining import stop_sustaining, sustained_by
from counterturn_domain.engine.model.state import Combatant, Encounter, Zone
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.srd5.content import sheet
from counterturn_domain.srd5.vitals_rules import S29

_LEAST_DC = 10


def concentrates(state: Encounter, who: str) -> bool:
    return next(sustained_by(state, who), None) is not None


def concentrates_openly(state: Encounter, who: str) -> bool:
    """Whether a combatant sustains something that other sides can see."""
    return any(not it.secret if isinstance(it, Zone) else it.public for it in sustained_by(state, who))


class Distraction(Reaction, tag="distraction"):
    """Calls for the save of a caster who has taken damage."""

    triggers = (TookDamage,)
    timing = "automatic"
    secret = True

    damage: int

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> Iterable[Combatant]:
        return (trigger.actor,)

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        assert isinstance(trigger, TookDamage)
        hurt = watcher.id == trigger.actor.id
        return cls(trigger.amount, who=watcher.id) if hurt and concentrates(state, watcher.id) else None

    def run(self, play: Play) -> Frames:
        if not concentrates(play.state, self.who):
            return ()
        difficulty = max(_LEAST_DC, self.damage // 2)
        return [ConcentrationSave("con_save", difficulty, who=self.who, tags=("concentration",), progress="declaring")]


class ConcentrationSave(CheckAttempt, tag="concentration_save"):
    """Rolls the save that keeps a spell going."""

    difficulty: int

    def cited(self) -> str:
        return S29.id

    def to_reach(self) -> int:
        return self.difficulty

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        seen = concentrates_openly(play.state, self.who)
        phrase = "keeps concentrating" if passed else "loses concentration"
        play.emit(Affected(self.who, phrase, S29.id), "sight" if seen else "side")
        if not passed:
            stop_sustaining(play, self.who)
        return ()


class EndConcentration(Declaration, tag="end_concentration"):
    """Gives up the spell that the declarer concentrates on. It costs nothing."""

    rule = S29
    verb = "stops concentrating"
    group = "Spells and abilities"
    readiable = False
    counts = False

    def objections(self, scene: Scene) -> Objections:
        if not sheet(scene.me).spells and not concentrates(scene.state, scene.me.id):
            raise S29.rules_out(f"{scene.me.name} is concentrating on nothing")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        stop_sustaining(play, scene.me.id)
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if concentrates(scene.state, scene.me.id):
            yield Form(cls(), "Stop concentrating")
