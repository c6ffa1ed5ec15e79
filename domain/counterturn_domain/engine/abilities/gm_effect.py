"""The `ask_gm` effect, for whatever the other effects cannot do (G32)."""

from counterturn_domain.engine.abilities.effect_frames import EffectFrame
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question, take_reply
from counterturn_domain.engine.model.effects import AskGm
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene


class CallGm(EffectFrame, tag="ask_gm_effect"):
    """Puts an ability's text to the GM, once, with the names of those whom it is about."""

    does = AskGm
    for_each = False

    effect: AskGm

    def carry_out(self, play: Play, context: Context) -> Frames:
        about = context.targets if self.effect.to == "target" else (self.on,)
        names = ", ".join(play[who].name for who in about if who in play.state.fighters)
        heading = f"{play[self.who].name}'s {context.name}" + (f", on {names}" if names else "")
        return [GmQuestion(f"{heading}: {self.effect.text}", who=self.who)]


class GmQuestion(Question, tag="ask_gm"):
    """Holds up play while the GM makes the rulings that an ability asks for. The only answer is `pass`."""

    answers = ()
    orders = {}
    declining = "Done"

    text: str

    @property
    def owner(self) -> str:
        return "gm"

    def wording(self, scene: Scene) -> str:
        return self.text

    def run(self, play: Play) -> Frames:
        if play.reply is None:
            raise self.suspension([])
        take_reply(play)
        return ()
