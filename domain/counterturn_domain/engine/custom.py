"""Anything unlisted, at a price that the GM sets (G22)."""

from collections.abc import Iterable
from typing import Literal

from msgspec import field

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Fizzled
from counterturn_domain.engine.forms import Form, number, text
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.prompts import Question
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G22
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Count, Text


class Custom(Declaration, tag="custom"):
    rule = G22
    verb = "asks the GM"
    secret = True
    counts = False

    text: Text

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [Pricing(self.text, who=scene.me.id)]

    def phrase(self, scene: Scene) -> str:
        return f"asks the GM: {self.text}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(""), "Something else", (text("text", "What do you do?"),))


class Price(Declaration, tag="price"):
    rule = G22
    verb = "does it, as the GM allows"
    group = "Answer"
    on_turn = False
    secret = True

    points: Count = field(default=0, name="cost")
    kind: Literal["free", "full_turn"] | None = None
    """C7."""

    def cost(self, scene: Scene) -> Cost:
        return Cost(self.points, free=self.kind == "free", full_turn=self.kind == "full_turn")

    def objections(self, scene: Scene) -> Objections:
        scene.asked(Pricing)
        if self.kind and not scene.system.has_kinds_of_action:
            raise G22.rules_out("These rules have no free actions or full turns, so name a cost")
        yield from ()

    def phrase(self, scene: Scene) -> str:
        kinds = {"free": "as a free action", "full_turn": "for a full turn"}
        return "does it, " + (kinds[self.kind] if self.kind else f"for {scene.system.amount(self.points)}")

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        most = scene.me.gauges[scene.system.pool]
        yield Form(cls(0), "Allow it", (number("cost", "Cost", 0, most),))
        if scene.system.has_kinds_of_action:
            yield Form(cls(kind="free"), "Allow it as a free action")
            yield Form(cls(kind="full_turn"), "Allow it as a full turn")


class Pricing(Question, tag="custom"):
    answers = (Price,)
    orders = {}
    declining = "Refuse"

    text: str

    @property
    def owner(self) -> str:
        return "gm"

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} asks: {self.text}"

    def then(self, answer: Declaration) -> Frames:
        return () if isinstance(answer, Price) else [Declined(who=self.who)]


class Declined(Frame, tag="declined"):
    def run(self, play: Play) -> Frames:
        play.emit(Fizzled(self.who, "request", G22.forbids("The GM does not allow it")), "side")
        return ()
