"""Plays recent steps again with the same dice, and takes an interjected reaction where it comes up."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from counterturn_domain.engine.commands.interjections.held import is_use_of, reaction_id
from counterturn_domain.engine.commands.rulings.rewinds import rewind
from counterturn_domain.engine.commands.rulings.verdict_steps import VerdictStep, take_steps
from counterturn_domain.engine.declarations import Declaration, filled
from counterturn_domain.engine.events import Declared, Ruled
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.interrupts.prompts import Pass, Question
from counterturn_domain.engine.interrupts.reactions import HeldReaction, Reaction
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.state import SpareDie
from counterturn_domain.engine.model.table import Order
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolution.declaring import take_declaration
from counterturn_domain.engine.resolution.run_stack import resolve
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value


class Passage(Value):
    """A declaration or a ruling that was made with nothing open, with the answers, rulings and dice that followed."""

    entry: int
    steps: tuple[Declared | Ruled, ...]
    dice: tuple[SpareDie, ...] = ()
    involved: frozenset[str] = frozenset()
    reactions: tuple[Declared, ...] = ()


class Placing(Value):
    """One way to make room for a reaction: the passage in which it is to come, between those that are played again."""

    passage: Passage
    before: tuple[Passage, ...] = ()
    """Those of the same entry, which is undone as a whole."""
    after: tuple[Passage, ...] = ()
    goes_back: bool = True


class Replay:
    """One try at taking a reaction of `who`, at `at`."""

    def __init__(self, play: Play, who: str, reaction: HeldReaction, at: str) -> None:
        self._play, self._who, self._reaction, self._at = play, who, reaction, at
        self._chain = play.chain
        self._since: int | None = None
        self._left_open = False

    @property
    def met(self) -> bool:
        """Whether the reaction has been taken, or its owner is being asked how."""
        events = () if self._since is None else self._play.events[self._since :]
        declared = (event for event in events if isinstance(event, Declared))
        return self._left_open or any(is_use_of(one, self._who, self._reaction.id) for one in declared)

    def go_back_and_react(self, placing: Placing) -> None:
        """Plays up to the end of the passage that the reaction is to come in."""
        play = self._play
        if placing.goes_back:
            rewind(play, play.table.just_before(placing.passage.entry), keeps_dice=True, interjected=True)
        self.play_on(placing.before)
        self._since, orders = len(play.events), play.table.orders
        # No event records these, so they end with the command.
        asking = (Order(self._who, prompt, "ask") for prompt in (self._reaction.prompt, self._reaction.id))
        play.table = replace(play.table, orders=(*orders, *asking))
        play.spare = list(placing.passage.dice) if placing.goes_back else play.spare
        for taken in placing.passage.steps:
            self._take(taken)
            self._answer_if_asked()
        if not self.met:
            self._decline_new_chances()
        if not self.met:
            self._bring_forward()
        play.table = replace(play.table, orders=orders)

    def _bring_forward(self) -> None:
        """Asks now, if the chance has been set off and only waits behind somebody else's prompt."""
        stack, wanted = self._play.stack, (self._who, self._reaction.prompt)
        for place, frame in enumerate(stack):
            if place and isinstance(frame, Question) and not frame.evident and (frame.who, frame.kind()) == wanted:
                stack.insert(0, stack.pop(place))
                resolve(self._play)
                self._answer_if_asked()
                return

    def play_on(self, passages: Sequence[Passage]) -> None:
        """Plays these again, until somebody has to answer something new."""
        for passage in passages:
            self._decline_new_chances()
            if self._play.state.waiting is not None:
                return
            self._play.spare = list(passage.dice)
            for taken in passage.steps:
                self._take(taken)

    def _take(self, taken: Declared | Ruled) -> None:
        """Takes a step again. One that no longer fits is left out."""
        answer = taken if isinstance(taken, Declared) and taken.how == "answer" else None
        if answer:
            self._decline_new_chances(answer)
        take_steps(self._play, self._chain, [VerdictStep(taken, needed=answer is None)], resumed=True)

    def _asked(self) -> Question | None:
        waiting = self._play.state.waiting
        question = waiting.question if waiting and waiting.on == self._who else None
        return question if isinstance(question, Question) else None

    def _decline_new_chances(self, coming: Declared | None = None) -> None:
        """Passes on whatever else being close now offers the interjector, who has not asked for that."""
        while not self._left_open and isinstance(asked := self._asked(), Reaction) and not asked.evident:
            if coming and (coming.who, coming.prompt) == (self._who, asked.kind()):
                return
            self._answer(Pass())
            self._answer_if_asked()

    def _answer_if_asked(self) -> None:
        if self._since is None or self.met or (question := self._asked()) is None:
            return
        scene = Scene.of(self._play.system, self._play.state, self._who, "answer", question)
        legal = [one.form for one in question.forms(scene) if one.objection is None]
        forms = [form for form in legal if reaction_id(form.step) == self._reaction.id]
        naming = [form for form in forms if self._at in astuple(form.step)]
        if not naming and (not forms or self._at not in (question.others() or (self._at,))):
            return
        if len(naming or forms) == 1 and (step := self._aimed((naming or forms)[0])):
            self._answer(step)
        else:
            self._left_open = True

    def _aimed(self, form: Form) -> Declaration | None:
        """The form's answer, at whom it was asked for. None if its owner has more to choose than is usual."""
        step = form.step
        assert isinstance(step, Declaration)
        for field in form.fields:
            if field.kind == "target" and self._at in dict(field.choices):
                step = filled(step, field.name, self._at)
            elif field.kind == "choice" and field.choices and field.may_be_preset:
                step = filled(step, field.name, field.choices[0][0])
            else:
                return None
        return step

    def _answer(self, step: Declaration) -> None:
        take_declaration(self._play, GM_SEAT, self._who, step)
        resolve(self._play)
