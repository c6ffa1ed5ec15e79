"""Grappling, shoving and escaping, each by a contest (S18)."""

import re
from collections.abc import Iterable
from typing import Literal

from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.consequences import add_condition, break_hold, put_on
from counterturn_domain.engine.mechanics.displacing import displace
from counterturn_domain.engine.mechanics.gear import has_hand
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.bearing import words_for
from counterturn_domain.engine.model.conditions import Condition, has, holders, holds
from counterturn_domain.engine.model.hints import Hint, odds
from counterturn_domain.engine.model.space import ARMS_LENGTH, closest_tiles
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import heading, shifted
from counterturn_domain.srd5.attacks import OneAttack
from counterturn_domain.srd5.economy import ACTION
from counterturn_domain.srd5.rulebook import S18
from counterturn_domain.srd5.states import can_act, held_by, true_size
from counterturn_domain.srd5.weapons import hands_in_use
from counterturn_domain.tussles import check_held, holder_of, nothing_to_win

Prize = Literal["grapple", "prone", "push", "escape"]

_UNOWNED_HOLD = 10
"""What an escape has to reach if nobody is known to be holding."""
_USUAL_CONTEST = 14


class Hold(Condition, tag="hold"):
    """The condition `grappled`, from a holder who has to stay able to act."""

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return super().lapsed(state, bearer) or not can_act(state, state.fighters[self.holder or bearer.id])


def _slipperiest(system: System, one: Combatant) -> str:
    """The better of the two checks by which a combatant can resist or escape."""
    return max(("athletics", "acrobatics"), key=lambda name: system.checks.bonus(one, name))


def _escape_dc(state: Encounter, one: Combatant, holder: str) -> int | None:
    """The difficulty that a hold's condition gives by a tag such as `escape_dc_13`, if it has one."""
    tags = (tag for hold in holds(one) if hold.holder == holder for tag in words_for(state.content, hold.name))
    return next((int(found[1]) for tag in tags if (found := re.fullmatch(r"escape_dc_([0-9]+)", tag))), None)


class Contest(Frame, tag="contest"):
    """Begins a contest, or wins it outright against somebody who cannot act."""

    prize: Prize
    target: str

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def run(self, play: Play) -> Frames:
        state, escaping = play.state, self.prize == "escape"
        if not escaping:
            barred = target_objections(state, self.who, self.target, ARMS_LENGTH, S18, was_down=True)
            if play.fizzles(self.who, "grapple" if self.prize == "grapple" else "shove", barred):
                return ()
        if not can_act(state, play[self.target]):
            _win(play, self.prize, self.who, self.target)
            return ()
        name = _slipperiest(play.system, play[self.who]) if escaping else "athletics"
        if escaping and (difficulty := _escape_dc(state, play[self.who], self.target)) is not None:
            return [EscapeCheck(name, difficulty, self.target, who=self.who, progress="declaring")]
        return [Challenge(name, self.prize, self.target, who=self.who, progress="declaring", tags=(self.prize,))]


class ContestCheck(CheckAttempt):
    """The base of the checks of a contest."""

    def cited(self) -> str:
        return S18.id


class Challenge(ContestCheck, tag="challenge"):
    """The check of whoever began a contest."""

    prize: Prize
    target: str

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        name = "athletics" if self.prize == "escape" else _slipperiest(play.system, play[self.target])
        return [Resistance(name, self.prize, self.who, total, who=self.target, progress="declaring", tags=self.tags)]


class Resistance(ContestCheck, tag="resistance"):
    """The check of the other party. A tie leaves things as they were."""

    prize: Prize
    challenger: str
    to_match: int

    def others(self) -> tuple[str, ...]:
        return (self.challenger,)

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        if total < self.to_match:
            _win(play, self.prize, self.challenger, self.who)
        else:
            play.emit(Judged(self.challenger, "lost_contest", S18.id, self.who))
        return ()


class EscapeCheck(ContestCheck, tag="escape_check"):
    """An escape against a fixed difficulty."""

    difficulty: int
    holder: str = ""

    def to_reach(self) -> int:
        return self.difficulty

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        if passed:
            break_hold(play, self.who, self.holder)
        return ()


def _win(play: Play, prize: Prize, who: str, target: str) -> None:
    play.emit(Judged(who, "won_contest", S18.id, target))
    match prize:
        case "grapple":
            put_on(play, target, Hold("grappled", who))
        case "prone":
            add_condition(play, target, "prone")
        case "push":
            away = heading(*closest_tiles(play[who], play[target]))
            displace(play, target, shifted(play[target].at, away), "push")
        case "escape":
            break_hold(play, who, target)


class Tussle(OneAttack):
    """The base of the grapple and the shove. They are listed late, so that neither leads the menu of a monster."""

    rule = S18
    group = "Other"

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", "melee", self.do())

    def aim(self, scene: Scene) -> Objections:
        target = scene.victim(self.target)
        yield from scene.beyond(target, ARMS_LENGTH, "a hand", S18)
        if target.size > true_size(scene.me) + 1:
            yield S18.forbids(f"{target.name} is too large for {scene.me.name} to {self.do()}")

    def begin(self, play: Play, scene: Scene, prize: Prize) -> Frames:
        self.count(play, scene)
        return [Contest(prize, scene.victim(self.target).id, who=scene.me.id)]

    def phrase(self, scene: Scene) -> str:
        return f"tries to {self.do()} {scene.name(self.target)}"

    def intent(self, state: Encounter) -> str:
        return f"{self.do()}{state.naming(self.target)}"


class Grapple(Tussle, tag="grapple"):
    """Tries to take hold of somebody (S18)."""

    verb = "grapples"

    def objections(self, scene: Scene) -> Objections:
        if not has_hand(scene.me, "main") or hands_in_use(scene.state, scene.me) > 1:
            yield S18.forbids(f"{scene.me.name} has no hand free")

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        return nothing_to_win("grapple", scene, target)

    def perform(self, play: Play, scene: Scene) -> Frames:
        return self.begin(play, scene, "grapple")

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Grapple", (scene.targets(),))


class Shove(Tussle, tag="shove"):
    """Tries to knock somebody prone, or to push them 5 ft (S18)."""

    verb = "shoves"

    how: Literal["prone", "push"] = "prone"

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        pointless = nothing_to_win("trip", scene, target) if self.how == "prone" else None
        return super().warning_for(scene, target) or pointless

    def perform(self, play: Play, scene: Scene) -> Frames:
        return self.begin(play, scene, self.how)

    def phrase(self, scene: Scene) -> str:
        return f"{super().phrase(scene)} {'over' if self.how == 'prone' else 'away'}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls("prone"), "Shove prone", (scene.targets(),))
        yield Form(cls("push"), "Shove away", (scene.targets(),))


class Escape(Declaration, tag="escape"):
    """Tries to break a hold: that of `target`, or else the first (S18)."""

    rule = S18
    verb = "tries to escape"
    group = "Move"
    purposes = ("escape",)

    target: str | None = None

    def cost(self, scene: Scene) -> Cost:
        return ACTION

    def objections(self, scene: Scene) -> Objections:
        check_held(scene.me, S18)
        if self.target is not None and self.target not in holders(scene.me):
            raise S18.rules_out(f"Nobody of that name is holding {scene.me.name}")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        who = scene.me.id
        if (holder := self.target or holder_of(play[who])) in play.state.fighters:
            return [Contest("escape", holder, who=who)]
        return [EscapeCheck(_slipperiest(play.system, play[who]), _UNOWNED_HOLD, who=who, progress="declaring")]

    def hint(self, scene: Scene) -> Hint | None:
        """Only one who is restrained is pressed to escape. A holder's own check is a secret, and is taken as usual."""
        me = scene.me
        difficulty = _escape_dc(scene.state, me, self.target or "") or _USUAL_CONTEST
        chance = odds(scene.system.checks.bonus(me, _slipperiest(scene.system, me)) + 11 - difficulty, 20)
        return Hint("escape", chance if has(me, "restrained") else 0)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if has(scene.me, "grappled"):
            seen: list[str | None] = [who for who in dict.fromkeys(holders(scene.me)) if who in scene.state.fighters]
            yield from (Form(cls(who), f"Escape{scene.state.naming(who, ' from')}") for who in seen or [None])


class LetGo(Aimed, tag="release"):
    """Ends one's own hold on somebody, for nothing (S18)."""

    rule = S18
    verb = "lets go"
    readiable = False

    def harms(self, scene: Scene) -> bool:
        return False

    def objections(self, scene: Scene) -> Objections:
        if all(one.id != self.target for one in held_by(scene.state, scene.me)):
            raise S18.rules_out(f"{scene.me.name} is holding nobody of that name")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        assert self.target is not None
        break_hold(play, self.target, scene.me.id)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"lets go of {scene.name(self.target)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return (Form(cls(target=one.id), f"Let go of {one.name}") for one in held_by(scene.state, scene.me))
