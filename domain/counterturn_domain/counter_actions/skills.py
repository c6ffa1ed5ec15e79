"""Checks, and the actions whose result is the GM's to tell (C4, C23, C36)."""

from collections.abc import Iterable

from counterturn_domain.counter_actions.content import house, sheet
from counterturn_domain.counter_actions.pool import ActionCost
from counterturn_domain.counter_actions.rulebook import C4, C23, C36
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form, choice, humanize, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.hiding import HIDING_CHECKS, HideCheck, TryToHide
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Text, Word


class Check(Declaration, tag="check"):
    """Makes a check of a skill or an instinct. The GM tells what comes of it (C36), unless it is to hide (G42)."""

    rule = C36
    verb = "makes a check"

    skill: Word | None = None
    instinct: Word | None = None

    def cost(self, scene: Scene) -> Cost:
        if self.skill is None or self.skill not in house(scene.state).general_skills:
            return Cost(2)
        novice = sheet(scene.me).skills.get(self.skill, 0) >= house(scene.state).novice_tier
        return ActionCost(free=1) if novice else Cost(1)

    def objections(self, scene: Scene) -> Objections:
        if (self.skill is None) == (self.instinct is None):
            raise C36.rules_out("A check is of either a skill or an instinct")
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        stats, name = sheet(scene.me), self.skill or self.instinct or ""
        to_hide = self.skill in HIDING_CHECKS and not scene.me.hidden
        if to_hide and not play.fizzles(scene.me.id, "try at hiding", TryToHide().aim(scene), "side"):
            return [HideCheck(name=name, progress="declaring", who=scene.me.id)]
        bonus = (stats.skills if self.skill else stats.instincts).get(name, 0)
        return [CheckRoll(name, bonus, who=scene.me.id, progress="declaring")]

    def phrase(self, scene: Scene) -> str:
        return f"makes a check of {humanize(self.skill or self.instinct or '')}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        stats, general = sheet(scene.me), house(scene.state).general_skills
        for skill in general:
            yield Form(cls(skill), f"Check {humanize(skill)}")
        if skills := [skill for skill in stats.skills if skill not in general]:
            yield Form(cls(skills[0]), "Check a skill", (choice("skill", "Skill", skills),))
        instincts = dict.fromkeys(["reaction", *stats.instincts])
        yield Form(cls(instinct="reaction"), "Check an instinct", (choice("instinct", "Instinct", instincts),))


class CheckRoll(CheckAttempt, tag="checking"):
    """Rolls a check that a combatant has declared."""

    bonus: int

    def cited(self) -> str:
        return C36.id

    def addend(self, play: Play) -> int:
        return self.bonus


class NarratedAction(Declaration):
    """The base of the actions that are only paid for and told. The GM says what comes of them."""

    text: Text = ""

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb}: {self.text}" if self.text else self.verb


class Talk(NarratedAction, tag="talk"):
    """Says something, as a free action (C4)."""

    rule = C4
    verb = "talks"

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Talk", (text("text", "Saying", optional=True),))


class Heave(NarratedAction, tag="heave"):
    """Moves something heavy (C23)."""

    rule = C23
    verb = "heaves something heavy"

    def cost(self, scene: Scene) -> Cost:
        return Cost(2)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Heave something heavy", (text("text", "What?", optional=True),))
