"""Readying an unlisted action, which the GM prices before it is set aside (C26, G22)."""

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.custom_actions import Custom, Price, PriceQuestion
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.awaited import Awaited
from counterturn_domain.readying.readied import set_aside


class ReadiedPrice(PriceQuestion, tag="price_readied"):
    """Asks the GM what an unlisted action that is to be readied costs. If it is refused, the turn goes on."""

    for_later = True

    when: Awaited

    @classmethod
    def kind(cls) -> str:
        return PriceQuestion.kind()

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} would ready this, for when {self.when.describe(scene.state)}: {self.text}"

    def then(self, answer: Declaration) -> Frames:
        if isinstance(answer, Price):
            return [SetAsideCustom(self.when, self.text, answer.points, who=self.who)]
        return super().then(answer)


class SetAsideCustom(Frame, tag="set_aside_custom"):
    """Readies an unlisted action that has just been paid for."""

    when: Awaited
    text: str
    paid: int

    def run(self, play: Play) -> Frames:
        set_aside(play, self.who, self.when, Custom(self.text), self.paid)
        return ()
