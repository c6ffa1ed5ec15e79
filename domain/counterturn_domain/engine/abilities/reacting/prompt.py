"""The prompt that offers an owner the optional abilities that something has set off (G26)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.declaring import Cast, UseAbility
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.reacting.due import fitting
from counterturn_domain.engine.abilities.reacting.frames import Triggered
from counterturn_domain.engine.abilities.reacting.index import key_of
from counterturn_domain.engine.abilities.reacting.occasion_words import happening
from counterturn_domain.engine.abilities.reacting.standing_orders import always_used, never, ordered
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Fizzled
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question, reasons, take_reply
from counterturn_domain.engine.model.bearing import Owned
from counterturn_domain.engine.play import Play, PromptAnswer
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G26
from counterturn_domain.engine.scene import Scene

_ABOUT_HARM = ("harming", "harmed", "dropping", "dropped")


class OptionalAbilities(Triggered, Question, tag="reaction"):
    """Asks an owner, once, which of its optional abilities to use. Those ordered `always` are used first."""

    answers = (Cast, UseAbility)
    orders: ClassVar = {}
    while_down = True
    last_sight = True

    @property
    def about_harm(self) -> bool:
        return self.occasion.when in _ABOUT_HARM

    def wording(self, scene: Scene) -> str:
        names = " or ".join(owned.definition.name for owned in self.owned(scene.state))
        return f"{happening(scene, self.occasion)} {scene.me.name} may use {names}."

    def completed(self, scene: Scene, answer: Declaration) -> Declaration:
        if not isinstance(answer, Invoke):
            return answer
        likely = scene.state.fighters.get(answer.context(scene).target or "")
        return answer.aimed_at(scene, likely) if likely else answer

    def barring(self, play: Play, owned: Owned) -> Objections:
        yield from super().barring(play, owned)
        yield from self._unable(play, "ask")
        if key_of(owned) in ordered(play, self.who, "never"):
            yield never(play[self.who].name)

    def run(self, play: Play) -> Frames:
        if play.reply is not None:
            return self._take_answer(play, take_reply(play))
        if (now := self.rechecked(play)) is None:
            return ()
        candidates = {key_of(owned): owned for owned in now.candidates(play)}
        if not candidates:
            return ()
        now = replace(now, abilities=tuple(candidates), idle=())
        scene = Scene.of(play.system, play.state, self.who, "order", now)
        legal = now._legal_forms(play, scene, candidates.values())
        if step := always_used(play, self.who, legal):
            frames = now.use(play, scene, candidates[step.key], PromptAnswer(step))
            now.go_on_after(play, [key for key in candidates if key != step.key])
            return frames
        if legal:
            raise now.suspension(legal)
        return ()

    def _take_answer(self, play: Play, reply: PromptAnswer) -> Frames:
        """Takes the answer to what was asked. It records again why others were withheld, since waiting lost that."""
        now = self.rechecked(play) or self
        scene = Scene.of(play.system, play.state, self.who, "answer", now)
        now._legal_forms(play, scene, list(now.candidates(play)))
        if not isinstance(step := reply.step, Invoke):
            return self._answered(play, reply, scene)
        return now.use(play, scene, next(one for one in self.owned(play.state) if key_of(one) == step.key), reply)

    def use(self, play: Play, scene: Scene, owned: Owned, answer: PromptAnswer) -> Frames:
        """The secrets in its `if` are tested now that it is chosen. If they fail it, it is paid for and fizzles."""
        holds = fitting(play.system, play.state, scene.me, owned, self.occasion) is not None
        frames = super().use(play, scene, owned, answer)
        if holds:
            return frames
        play.emit(Fizzled(self.who, owned.definition.name, G26.forbids("What it needs turns out not to be so")))
        return ()

    def _legal_forms(self, play: Play, scene: Scene, candidates: Iterable[Owned]) -> list[Form]:
        """The forms that can be used, with a record of why an ability has none."""
        checked, legal = self.forms(scene), list[Form]()
        for owned in candidates:
            own = [one for one in checked if isinstance(one.form.step, Invoke) and one.form.step.key == key_of(owned)]
            legal += (forms := [one.form for one in own if one.objection is None])
            for objection in () if forms else reasons(own) or [self.lack(scene)]:
                self.withhold(play, owned, objection)
        return legal
