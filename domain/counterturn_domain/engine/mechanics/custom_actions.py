"""Anything unlisted, at a price that the GM sets (G22)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Fizzled
from counterturn_domain.engine.forms import Form, number, text
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G22
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.economy import NamedCost
from counterturn_domain.values import Count, Text, Word


class Custom(Declaration, tag="custom"):
    """Asks the GM for an action that the rules do not list."""

    rule = G22
    verb = "asks the GM"
    secret = True
    counts = False

    text: Text

    def perform(self, play: Play, scene: Scene) -> Frames:
        """One that was readied has had its price already."""
        return () if scene.how == "readied" else [PriceQuestion(self.text, who=scene.me.id)]

    def phrase(self, scene: Scene) -> str:
        return f"does it: {self.text}" if scene.how == "readied" else f"asks the GM: {self.text}"

    def intent(self, state: Encounter) -> str:
        return self.text

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(""), "Something else", (text("text", "What do you do?"),))


class Price(Declaration, tag="price"):
    """The GM's answer that allows an unlisted action, and names its cost."""

    rule = G22
    verb = "does it, as the GM allows"
    group = "Answer"
    on_turn = False
    secret = True

    points: Count = field(default=0, name="cost")
    kind: Word | None = None
    """One of the economy's `named_costs`."""
    for_later: bool = False
    """Whether the action is only being readied. The question fills this in."""

    def _named(self, scene: Scene) -> NamedCost | None:
        named = scene.system.economy.named_costs
        if self.kind is not None and self.kind not in named:
            raise G22.rules_out("These rules have no such kind of action, so name a cost")
        return named[self.kind] if self.kind else None

    def cost(self, scene: Scene) -> Cost:
        named = self._named(scene)
        return replace(named.cost, pool=self.points) if named else Cost(self.points)

    def objections(self, scene: Scene) -> Objections:
        reason = scene.system.economy.why_not_set_aside(self.cost(scene))
        if scene.asked(PriceQuestion).for_later and reason:
            raise G22.rules_out(reason)
        yield from ()

    def phrase(self, scene: Scene) -> str:
        named, economy = self._named(scene), scene.system.economy
        price = named.phrase if named else f"for {economy.amount(self.points, economy.pool)}"
        return f"{'readies' if self.for_later else 'does'} it, {price}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        economy = scene.system.economy
        yield Form(cls(0), "Allow it", (number("cost", "Cost", 0, scene.me.gauges[economy.pool]),))
        for kind, named in economy.named_costs.items():
            yield Form(cls(kind=kind), named.label)


class PriceQuestion(Question, tag="custom"):
    """Asks the GM what an unlisted action costs."""

    answers = (Price,)
    orders = {}
    declining = "Refuse"
    for_later: ClassVar[bool] = False
    """Whether the price is paid now for something that is done later."""

    text: str

    @property
    def owner(self) -> str:
        return "gm"

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} asks: {self.text}"

    def completed(self, scene: Scene, answer: Declaration) -> Declaration:
        return replace(answer, for_later=self.for_later) if isinstance(answer, Price) else answer

    def then(self, answer: Declaration) -> Frames:
        return () if isinstance(answer, Price) else [Declined(who=self.who)]


class Declined(Frame, tag="declined"):
    """Tells the asker that the GM has refused an unlisted action."""

    def run(self, play: Play) -> Frames:
        play.emit(Fizzled(self.who, "request", G22.forbids("The GM does not allow it")), "side")
        return ()
