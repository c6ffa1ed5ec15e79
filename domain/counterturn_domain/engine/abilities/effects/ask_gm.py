"""The `ask_gm` effect, for whatever the other effects cannot do (G32)."""

from counterturn_domain.engine.abilities.effects.frames import EffectFrame
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question, take_reply
from counterturn_domain.engine.model.effects import AskGm
from counterturn_domain.engine.model.knowledge import side_sees
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene


class CallGm(EffectFrame, tag="ask_gm_effect"):
    """Puts an ability's text to the GM, once, with the names of those whom it is about."""

    does = AskGm
    for_each = False

    effect: AskGm

    def carry_out(self, play: Play, context: Context) -> Frames:
        about = context.targets if self.effect.to == "target" else (self.on,)
        me, there = play[self.who], [play[who] for who in about if who in play.state.fighters]

        def naming(creatures: list[Combatant]) -> str:
            on = f", on {', '.join(one.name for one in creatures)}" if creatures else ""
            return f"{me.name}'s {context.name}{on}: {self.effect.text}"

        if context.trap:
            for_gm = f"{me.name} has set off {context.name}: {self.effect.text}"
            return [GmQuestion("Waiting for the GM.", for_gm, who=self.who)]
        seen = [one for one in there if side_sees(play.state, me.side, one)]
        return [GmQuestion(naming(seen), naming(there), who=self.who)]


class GmQuestion(Question, tag="ask_gm"):
    """Holds up play while the GM makes the rulings that an ability asks for. The only answer is `pass`."""

    answers = ()
    orders = {}
    declining = "Done"

    text: str
    """As the ability's side reads it, without those whom that side does not see."""
    for_gm: str

    @property
    def owner(self) -> str:
        return "gm"

    def wording(self, scene: Scene) -> str:
        return self.text

    def wording_for_gm(self, scene: Scene) -> str:
        return self.for_gm

    def run(self, play: Play) -> Frames:
        if play.reply is None:
            raise self.suspension([])
        take_reply(play)
        return ()
