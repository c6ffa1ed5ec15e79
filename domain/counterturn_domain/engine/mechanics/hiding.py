"""Hiding by a check, and being spotted (G42)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Joined, Judged, Moved
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Stepped
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G42
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System

PERCEPTION = "perception"
HIDING_CHECKS = ("stealth", "hide", "sneak")


class Hiding(Mark, tag="hiding"):
    """Says how well its bearer has hidden."""

    check: int

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return not bearer.hidden

    def describe(self, state: Encounter) -> str:
        return f"hiding, with a check of {self.check}"


def hiding_check(scene: Scene) -> str:
    """The first name for a check to hide under which the declarer has a bonus, or else the usual one."""
    return next((name for name in HIDING_CHECKS if scene.system.checks.bonus(scene.me, name)), HIDING_CHECKS[0])


def _alertness(system: System, watcher: Combatant) -> tuple[Term, ...]:
    checks = system.checks
    return G42.term("half the die", sum(checks.die.sides) // 2), G42.term(PERCEPTION, checks.bonus(watcher, PERCEPTION))


def _spotter(
    system: System, state: Encounter, hider: Combatant, check: int, among: Iterable[Combatant]
) -> Combatant | None:
    """The first enemy among these who could see the hider, and is too alert for this check."""
    for one in among:
        watching = one.side != hider.side and state.space.sees(one, replace(hider, hidden=False))
        if watching and sum(term.value for term in _alertness(system, one)) > check:
            return one
    return None


def _spot(play: Play, who: str, spotter: Combatant) -> None:
    play.flag(who, "hidden", False)
    play.emit(Judged(who, "spotted", G42.id, spotter.id, _alertness(play.system, spotter)))


def spot_the_hiding(play: Play) -> None:
    """Judges every check to hide again, now that a door has changed the lines of sight."""
    for one in tuple(play.state.fighters.values()):
        hiding = one.mark(Hiding) if one.hidden else None
        if hiding and (spotter := _spotter(play.system, play.state, one, hiding.check, play.state.fighters.values())):
            _spot(play, one.id, spotter)


class SpotOnAppearing(Upkeep, tag="spot_on_appearing"):
    """Judges hiding again when somebody comes to a tile by other means than a step, which does its own spotting."""

    subject = "hiding"

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        for event in stage.events if stage.frame else ():
            if type(event) is Joined or (type(event) is Moved and event.how != "step"):
                spot_the_hiding(play)
                break
        return ()


class TryToHide(Declaration, tag="try_to_hide"):
    """Makes a check to hide. A system with a price of its own subclasses it."""

    rule = G42
    verb = "tries to hide"

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def objections(self, scene: Scene) -> Objections:
        if scene.me.hidden:
            yield G42.forbids(f"{scene.me.name} is hidden already")

    def aim(self, scene: Scene) -> Objections:
        me, sees = scene.me, scene.state.space.watches
        if watcher := next(
            (one for one in scene.state.fighters.values() if one.side != me.side and sees(one, me)), None
        ):
            yield G42.forbids(f"{watcher.name} can see {me.name}")

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [HideCheck(name=hiding_check(scene), progress="declaring", who=scene.me.id)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if not scene.me.hidden:
            yield Form(cls(), "Try to hide")


class HideCheck(CheckAttempt, tag="hide_check"):
    """Rolls the check, and hides whoever is not spotted at once."""

    def cited(self) -> str:
        return G42.id

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        if spotter := _spotter(play.system, play.state, play[self.who], total, play.state.fighters.values()):
            _spot(play, self.who, spotter)
        else:
            play.flag(self.who, "hidden", True)
            play.replace_mark(self.who, Hiding(total))
        return ()


class Spotted(Reaction, tag="spotted"):
    """Ends the hiding of one whom a step has brought before an enemy who is alert enough."""

    triggers = (Stepped,)
    timing = "automatic"
    secret = True

    by: str

    def others(self) -> tuple[str, ...]:
        return (self.by,)

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [one for one in state.fighters.values() if one.hidden]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        if not watcher.hidden or (hiding := watcher.mark(Hiding)) is None:
            return None
        among = state.fighters.values() if trigger.actor.id == watcher.id else (trigger.actor,)
        spotter = _spotter(system, state, watcher, hiding.check, among)
        return cls(spotter.id, who=watcher.id) if spotter else None

    def run(self, play: Play) -> Frames:
        _spot(play, self.who, play[self.by])
        return ()
