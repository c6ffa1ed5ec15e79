"""An attack in any rule system: its declaration, its dice, its verdict, and the reactions to each (G16, G30)."""

from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.events import Fizzled, Judged
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import Alteration, fresh_id
from counterturn_domain.engine.interrupts.reactions import awaited, reactions
from counterturn_domain.engine.interrupts.triggers import Act, Declaring, DiceRolled, Hit, Missed
from counterturn_domain.engine.mechanics.attempts.attack_results import Aim, AttackResult, Sequel, Verdict
from counterturn_domain.engine.mechanics.attempts.base import Attempt, Progress, Throw
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.roll_modifiers import modifiers_on
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.occasions import Harm, Occasion
from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections, Term
from counterturn_domain.engine.rulebook import G7, G18, G30
from counterturn_domain.values import OneOf

UNROLLED = "guard"
"""The purpose of the throw that stands for a guard with no dice of its own."""


class AttackAttempt(Attempt, kw_only=True):
    """The base of each system's attack. Start one with `progress="declaring"`.

    A subclass writes `others`, `aim`, `turned_on`, `dice`, `judge` and `landed`. The other hooks are optional.
    """

    purpose = "attack"

    guard: Throw | None = None
    """The target's own roll, or for a guard that is not rolled, what its conditions add."""
    verdict: Verdict | None = None
    more: tuple[Harm, ...] = ()
    """The damage that abilities have added."""
    sequel: OneOf[StoredFrame] | None = None
    """The `Sequel` that goes on with the ability that makes the attack, if one does."""

    @property
    def target_id(self) -> str:
        """The target, who is the first of its `others`."""
        return self.others()[0]

    def aim(self, state: Encounter) -> Aim:
        """Whom it is made on, and what kind of attack it is."""
        raise NotImplementedError

    def turned_on(self, play: Play, target: Combatant) -> Self:
        """The same attack on another target. It changes nothing else."""
        raise NotImplementedError

    def objections(self, state: Encounter) -> Objections:
        """Why it cannot be made, once others have reacted to its declaration (G18)."""
        return self._target_objections(state)

    def defended(self, play: Play) -> Frames:
        """What comes between the reactions to its declaration and its dice. It must lead to this frame."""
        return [self]

    def spend(self, play: Play) -> None:
        """Does what rolling it brings about, hit or miss (G15)."""

    def guarded(self, play: Play, before: Encounter) -> Throw | None:
        """Rolls what the target rolls against it. `before` is the state without what it has spent.

        None says that nothing is rolled against these dice. It is asked again after a reroll.
        """
        return Throw(UNROLLED)

    def judge(self, play: Play) -> Verdict:
        """How its dice come out as things now stand. It changes nothing."""
        raise NotImplementedError

    def at_verdict(self, play: Play, verdict: Verdict) -> None:
        """Logs the verdict, with whatever happens in the same instant."""
        play.emit(Judged(self.who, verdict.outcome, verdict.rule, self.target_id, verdict.against))

    def landed(self, play: Play, result: AttackResult) -> Frames:
        """What follows a hit or a miss by the system's own rules, such as the weapon's damage."""
        raise NotImplementedError

    def situation(self, play: Play) -> Occasion:
        """It as modifiers see it."""
        aim = self.aim(play.state)
        return Occasion(actor=self.who, subject=aim.target, tags=("attack", *aim.tags, *self.tags), rank=self.rank)

    def applied(self, play: Play) -> list[Applied]:
        me = play[self.who]
        if not (me.mark(ConditionMark) or play[self.target_id].mark(ConditionMark)):
            return []
        return modifiers_on(play, me, self.purpose, self.situation(play))

    def guard_modifiers(self, play: Play, purpose: str) -> list[Applied]:
        """What the target's conditions do to its guard, and to the roll or the score that is its guard this time."""
        target = play[self.target_id]
        if not target.mark(ConditionMark):
            return []
        situation = self.situation(play)
        return [it for on in dict.fromkeys((purpose, "guard")) for it in modifiers_on(play, target, on, situation)]

    def guard_changes(self, play: Play) -> tuple[Term, ...]:
        """What the guard has gained since it was rolled. For one that is not, that is all that conditions add."""
        assert self.guard is not None
        target = play[self.target_id]
        return self.guard.changes(target, self.guard_modifiers(play, self.guard.purpose))

    def occasion(self, play: Play) -> Occasion | None:
        if self.progress != "judged" and first(self._present_objections(play.state), play.waived(self.who)):
            return None
        return self._trigger(play).occasion()

    def change_objections(self, play: Play, alteration: Alteration) -> Objections:
        if alteration.target == self.who:
            raise G7.rules_out(f"{play[self.who].name} cannot be their own target")
        if alteration.target and first(self.turned_on(play, play[alteration.target]).objections(play.state)):
            yield G18.forbids(f"The attack could not reach {play[alteration.target].name}")

    def changed(self, play: Play, alteration: Alteration) -> Self:
        if self.progress == "judged":
            added = (Harm(alteration.type, (alteration.add,)),) if alteration.add else ()
            return replace(self, more=self.more + added)
        changed = super().changed(play, alteration)
        if self.progress == "rolled":
            return changed.with_new_dice(play)
        if alteration.target is None or alteration.target == self.target_id:
            return changed
        return changed.turned_on(play, play[alteration.target])

    def canceled(self, play: Play, why: Objection) -> Frames:
        play.emit(Fizzled(self.who, self.aim(play.state).noun, why))
        return ()

    def with_new_dice(self, play: Play) -> Self:
        """The same attack, with the target's roll if that is still to make, and the dice of new modifiers."""
        attempt = super().with_new_dice(play)
        return attempt._with_guard(play, attempt.guard or attempt.guarded(play, play.state))

    def _with_guard(self, play: Play, guard: Throw | None) -> Self:
        if guard and (applied := self.guard_modifiers(play, guard.purpose)):
            guard = guard.with_new_dice(play, self.target_id, applied)
        return replace(self, guard=guard)

    def run(self, play: Play) -> Frames:
        match self.progress:
            case "declaring":
                return self._opened(play, "declared", Declaring) or replace(self, progress="rolling").defended(play)
            case "declared":
                return replace(self, progress="rolling", id="").defended(play)
            case "judged":
                return self._finish(play)
        if play.fizzles(self.who, self.aim(play.state).noun, self._present_objections(play.state)):
            return ()
        if self.progress == "rolled":
            return self.with_new_dice(play)._judge_again(play)
        before, rolled = play.state, replace(self, throw=self.thrown(play))
        rolled.spend(play)
        rolled = rolled._with_guard(play, rolled.guarded(play, before))
        return rolled._opened(play, "rolled", DiceRolled) or rolled._give_verdict(play)

    def _target_objections(self, state: Encounter) -> Objections:
        aim = self.aim(state)
        return target_objections(state, self.who, aim.target, aim.reach, G18, was_down=aim.was_down)

    def _present_objections(self, state: Encounter) -> Objections:
        """Once it is rolled, what it used up no longer stands in its way."""
        return self._target_objections(state) if self.throw else self.objections(state)

    def _opened(self, play: Play, progress: Progress, kind: type[Act]) -> Frames:
        """The reactions to its reaching this point, and then itself. Nothing, if nobody reacts."""
        if not awaited(play, kind):
            return ()
        opened = replace(self, progress=progress, id=fresh_id(play))
        reacting = reactions(play, opened._trigger(play))
        return [*reacting, opened] if reacting else ()

    def _trigger(self, play: Play) -> Act:
        me, plain = play[self.who], self.situation(play)
        if self.throw is None:
            return Declaring(me, plain.tags, plain.subject, self.rank, open=self.id)
        result = self._result(play)
        kind = DiceRolled if self.verdict is None else Hit if result.hit else Missed
        return kind(me, result.tags, plain.subject, self.rank, result.margin, open=self.id)

    def _present_verdict(self, play: Play) -> Verdict:
        verdict = self.judge(play)
        if self.forced is None or self.forced == verdict.hits(play.state):
            return verdict
        return Verdict("hit" if self.forced else "miss", G30.id, verdict.margin, verdict.against)

    def _result(self, play: Play) -> AttackResult:
        verdict, plain = self.verdict or self._present_verdict(play), self.situation(play)
        hit, outcome = verdict.hits(play.state), verdict.outcome
        tags = (*plain.tags, "hit" if hit else "missed", *(() if outcome in ("hit", "miss") else (outcome,)))
        doubled = hit and outcome in play.system.attacks.doubling
        dealer = self.sequel.dealer if isinstance(self.sequel, Sequel) else None
        return AttackResult(self.target_id, hit, verdict.margin, tags, doubled, self.more, dealer)

    def _judge_again(self, play: Play) -> Frames:
        """Tells each side what the reactions have made of its roll, and gives the verdict."""
        self.tell_changes(play)
        if self.guard and self.guard.purpose != UNROLLED:
            self.guard.tell_changes(play, self.target_id, self.guard_changes(play))
        return self._give_verdict(play)

    def _give_verdict(self, play: Play) -> Frames:
        judged = replace(self, verdict=(verdict := self._present_verdict(play)))
        judged.at_verdict(play, verdict)
        return judged._opened(play, "judged", Hit if verdict.hits(play.state) else Missed) or judged._finish(play)

    def _finish(self, play: Play) -> Frames:
        result = self._result(play)
        own = self.landed(play, result)
        if result.more and result.hit and self.aim(play.state).deals_damage:
            result = replace(result, more=())
        if isinstance(self.sequel, Sequel):
            return [*own, replace(self.sequel, result=result)]
        result.deal_added(play, self.who)
        return own
