"""The `change` and `cancel` effects, which alter whatever set their ability off while that is still open."""

from itertools import takewhile

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.frames import EffectFrame, amount_parts
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import Alteration, open_frame, present, substitute
from counterturn_domain.engine.mechanics.rolls import BONUS, roll, total
from counterturn_domain.engine.model.effects import Cancel, Change, Effects, Move
from counterturn_domain.engine.model.knowledge import witnesses
from counterturn_domain.engine.model.luck import luck_value
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G18, G30


class Changing(EffectFrame, tag="change_effect"):
    """Changes the open frame that its ability answers."""

    does = Change
    for_each = False

    effect: Change

    def carry_out(self, play: Play, context: Context) -> Frames:
        frame, now = open_frame(play, context.occasion), present(play, context.occasion)
        if now is None and self.effect.target:  # The old target may have been moved out of reach to make way.
            now = context.occasion
        if frame is None or now is None:
            return ()
        alteration = _alteration(play, self.effect, context)
        if play.fizzles(self.who, alteration.label, frame.change_objections(play, alteration), "side"):
            return ()
        if self.effect.add is not None:
            doubled = now.when == "hit" and not set(now.tags).isdisjoint(play.system.attacks.doubling)
            alteration = replace(alteration, add=self._added(play, context, alteration.label, doubled=doubled))
        changed = frame.changed(play, alteration)
        if alteration.target not in (None, now.subject):
            play.emit(Affected(str(alteration.target), "becomes the target", G30.id))
        substitute(play, frame, [changed])
        return ()

    def _added(self, play: Play, context: Context, label: str, *, doubled: bool) -> Term:
        assert self.effect.add is not None
        dice, terms = amount_parts(play, context, self.effect.add)
        if not dice.sides:
            return G30.term(label, dice.natural(()) + dice.flat + total(terms))
        return G30.term(label, roll(play, self.who, BONUS, dice.doubled() if doubled else dice, *terms).total)


def _alteration(play: Play, effect: Change, context: Context) -> Alteration:
    """The change, without what it adds."""
    label, target = context.name or "an ability", context.who(effect.target) if effect.target else None
    return Alteration(
        label=label,
        type=effect.type,
        scale=effect.scale,
        luck=G30.term(label, luck_value(effect.luck)) if effect.luck else None,
        reroll=effect.reroll,
        outcome=effect.outcome,
        target=target if target in play.state.fighters else None,
    )


def retarget_objections(play: Play, effects: Effects, context: Context) -> Objections:
    """Why an ability that is sure to name a new target could not. It is then not worth offering.

    After a move there is no telling.
    """
    frame = open_frame(play, context.occasion)
    for effect in takewhile(lambda one: not isinstance(one, Move), effects):
        if frame and isinstance(effect, Change) and effect.target not in (None, "target") and not effect.only_if:
            yield from frame.change_objections(play, _alteration(play, effect, context))


class Canceling(EffectFrame, tag="cancel_effect"):
    """Stops the open frame that its ability answers."""

    does = Cancel
    for_each = False

    effect: Cancel

    def carry_out(self, play: Play, context: Context) -> Frames:
        frame = open_frame(play, context.occasion)
        if frame is not None and present(play, context.occasion) is not None:
            me, sides = play[self.who], witnesses(play.state, play[frame.who])
            named = sides <= witnesses(play.state, me) and play.chain and play.chain[-1].who == me.id
            why = G18.forbids(f"{me.name} has stopped it" if named else "Something has stopped it")
            own, play.chain = play.chain, frame.chain
            frames = frame.canceled(play, why)
            play.chain = own
            substitute(play, frame, frames)
        return ()
