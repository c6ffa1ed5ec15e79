"""Prompts: asking somebody to choose, unless there is no choice or a standing order answers (G19)."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.checked_forms import CheckedForm, check_form
from counterturn_domain.engine.declarations import Declaration, declare, filled
from counterturn_domain.engine.events import ReactionWithheld
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import HarmTrigger
from counterturn_domain.engine.model.bearing import forbidding
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.play import Play, PromptAnswer, Suspended, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G12, G17, G19, G21
from counterturn_domain.engine.scene import Scene

DEEPEST = 32
"""No prompt or ability is set off by something that already lies this many interrupts deep."""


class Pass(Declaration, tag="pass"):
    """The answer that declines a prompt. Every prompt has it."""

    rule = G19
    verb = "passes"
    group = "Answer"
    purposes = ("rest",)
    on_turn = False
    secret = True
    counts = False

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), scene.asked(Question).declining)


class Question(Frame):
    """A frame that offers `who` a choice among some declarations. Its tag is the prompt's kind.

    It suspends play only if there is a legal answer, and no standing order gives one.
    """

    answers: ClassVar[tuple[type[Declaration], ...]]
    """Besides `pass`, which is always one, and the default."""
    orders: ClassVar[Mapping[str, tuple[type[Declaration], ...]]] = {"ask": (), "never": ()}
    """Its standing orders, the default first, each with the answers that it tries in turn."""
    declining: ClassVar[str] = "Pass"
    evident: ClassVar[bool] = False
    """Other sides can tell that it is being asked."""
    while_down: ClassVar[bool] = False
    """Whether it is asked even of one who is down, as a reaction to going down has to be. The dead never are."""
    is_reaction: ClassVar[bool] = True
    """False for a choice that neither surprise nor a condition takes away."""

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def owner(self) -> str:
        """Who answers it: the combatant, or "gm"."""
        return self.who

    @property
    def about_harm(self) -> bool:
        """Whether it asks about damage or going down. That stands whatever becomes of the step, and so does this."""
        triggers = self.triggers if isinstance(self, Reaction) else ()
        return any(issubclass(kind, HarmTrigger) for kind in triggers)

    def wording(self, scene: Scene) -> str:
        """What the owner is asked."""
        raise NotImplementedError

    def wording_for_gm(self, scene: Scene) -> str:
        """The same for the GM, who may be told more."""
        return self.wording(scene)

    def barred(self, play: Play) -> Objections:
        """Why the chance has gone, or was never there (G18)."""
        yield from ()

    def lack(self, scene: Scene) -> Objection:
        """Why there is nothing to choose, when none of its answers has a form."""
        answers = " or ".join(humanize(answer.do()) for answer in self.answers)
        return G19.forbids(f"{scene.me.name} has no way to {answers}")

    def completed(self, scene: Scene, answer: Declaration) -> Declaration:
        """An answer with whatever it may leave unsaid filled in."""
        return answer

    def then(self, answer: Declaration) -> Frames:
        """The frames that follow an answer's own effects. They also follow if nobody was asked, as after `pass`."""
        return ()

    def forms(self, scene: Scene) -> list[CheckedForm]:
        answers: tuple[type[Declaration], ...] = (*self.answers, Pass)
        return [check_form(scene, form) for answer in answers for form in answer.forms(scene)]

    def run(self, play: Play) -> Frames:
        if play.reply is not None:
            return self._answered(play, take_reply(play), Scene.of(play.system, play.state, self.who, "answer", self))
        order = play.table.order_for(play.state, self.who, self.kind())
        answer = order.answer if order else "ask"
        if objection := first(self._unable(play, answer)) or first(self.barred(play)):
            return self._withheld(play, [objection])
        scene = Scene.of(play.system, play.state, self.who, "order", self)
        *checked, _passing = self.forms(scene)
        legal = [one.form for one in checked if one.objection is None]
        if not legal:
            return self._withheld(play, reasons(checked) or [self.lack(scene)])
        if step := self.by_order(play, answer, legal):
            return self._answered(play, PromptAnswer(step), scene)
        raise self.suspension(legal)

    def by_order(self, play: Play, order: str, legal: list[Form]) -> Declaration | None:
        """What a standing order answers: the first form of its most preferred answer. One that names none asks."""
        form = next(
            (form for kind in self.orders.get(order, ()) for form in legal if isinstance(form.step, kind)), None
        )
        return preset(form) if form else None

    def suspension(self, legal: list[Form]) -> Suspended:
        answers = (*dict.fromkeys(form.step.do() for form in legal), Pass.do())
        return Suspended(replace(self, chain=()), self.owner, self.kind(), answers)

    def _withheld(self, play: Play, objections: list[Objection]) -> Frames:
        for objection in objections:
            play.emit(ReactionWithheld(self.who, self.kind(), objection))
        return self.then(Pass())

    def _answered(self, play: Play, reply: PromptAnswer, scene: Scene) -> Frames:
        assert isinstance(reply.step, Declaration)
        return [*declare(play, scene, reply.step, reply.waived), *self.then(reply.step)]

    def _unable(self, play: Play, order: str) -> Objections:
        me = play[self.who]
        if me.down and not self.while_down:
            yield G12.forbids(f"{me.name} is down")
        elif me.dead:
            yield G12.forbids(f"{me.name} is dead")
        reacts = self.is_reaction and self.owner == self.who
        if reacts and has(me, "surprised"):
            yield G21.forbids(f"{me.name} is surprised")
        if reacts and (isinstance(self, Reaction) or (self.chain and self.chain[-1].who != self.who)):
            yield from forbidding(play.state, me, "reacting")
        if order == "never":
            yield G19.forbids(f"{me.name}'s standing order for {humanize(self.kind())} is never")
        yield from too_deep(self)


def too_deep(frame: Frame) -> Objections:
    """An objection to a reaction that lies within as many interrupts as there may be."""
    if len(frame.chain) >= DEEPEST:
        yield G17.forbids(f"Interrupts go no deeper than {DEEPEST}")


def without_the_absent(stack: Frames, present: set[str]) -> list[Frame]:
    """The frames that can go on when only these combatants are left.

    A step whose target has been removed comes to nothing, so nobody is asked to react to it any more.
    """
    kept = [frame for frame in stack if present.issuperset((frame.who, *frame.others()))]
    if len(kept) == len(stack):
        return kept
    void = {frame.chain for frame in stack if frame not in kept and frame.chain and frame.chain[-1].who == frame.who}
    return [one for one in kept if not (isinstance(one, Question) and not one.about_harm and one.chain in void)]


def take_reply(play: Play) -> PromptAnswer:
    """Returns the answer that the command brought, and uses it up."""
    reply, play.reply = play.reply, None
    assert reply is not None
    return reply


def reasons(refused: list[CheckedForm]) -> list[Objection]:
    """Each different objection to the answers. Where there are several, each says which answer it is to."""
    labels = {one.objection: one.form.label for one in reversed(refused) if one.objection}
    found = list(dict.fromkeys(one.objection for one in refused if one.objection))
    return [replace(one, text=f"{labels[one]}: {one.text}") for one in found] if len(found) > 1 else found


def preset(form: Form) -> Declaration | None:
    """A form's declaration with the first choice in each field. None if there is a warning for somebody to read."""
    if form.warning or not all(field.may_be_preset for field in form.fields):
        return None
    step = form.step
    assert isinstance(step, Declaration)
    for field in form.fields:
        step = filled(step, field.name, field.choices[0][0])
    return step
