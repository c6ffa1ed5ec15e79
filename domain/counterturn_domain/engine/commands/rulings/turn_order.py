"""Rulings on the turn order: moving equals, one initiative for many, and delaying (G54)."""

from collections.abc import Iterable, Iterator

from msgspec import field

from counterturn_domain.engine.commands.rulings.base import Ids, Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.dungeon.waking import group_names, members_of
from counterturn_domain.engine.events import InitiativeSet, Relisted, TurnDelayed
from counterturn_domain.engine.forms import Form, FormField, humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.initiative import Delaying, copy_initiative, rolled_initiative
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G54
from counterturn_domain.values import Name, Word


def _among(name: str, label: str, some: Iterable[Combatant]) -> FormField:
    return FormField(name, label, "choice", tuple([(one.id, one.name) for one in some]))


def _equals(state: Encounter, one: Combatant) -> list[Combatant]:
    ranked = (it for it in state.order if it.initiative is not None)
    return [it for it in ranked if it.initiative == one.initiative and it.id != one.id]


class Reorder(TargetedRuling, tag="reorder"):
    """Moves a combatant right `before` or `after` one with the same initiative."""

    group = "Numbers"
    scope = "gm"

    before: Word | None = None
    after: Word | None = None

    def enact(self, play: Play) -> Frames:
        one, beside = play[self.target], self.before or self.after
        if beside is None or (self.before and self.after):
            raise G54.rules_out("Say either before whom it goes, or after whom")
        if all(it.id != beside for it in _equals(play.state, one)):
            raise G54.rules_out(f"{one.name} can only change places with those of equal initiative")
        play.emit(Relisted(one.id, beside, before=self.before is not None))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"puts {name}{state.naming(self.before, ' before')}{state.naming(self.after, ' after')} in the order"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if equals := _equals(context.state, one):
            yield Form(cls(one.id), "Go before an equal", (_among("before", "Before", equals),))


class RollTogether(Frame, tag="roll_together"):
    """Rolls `who`'s initiative, and gives it to all the members. Whoever has had a turn this round has had it."""

    members: tuple[str, ...]

    def run(self, play: Play) -> Frames:
        play.emit(InitiativeSet(self.who, rolled_initiative(play, self.who)))
        for who in self.members:
            if who != self.who and who in play.state.fighters:
                copy_initiative(play, who, play[self.who])
        return ()


class GroupInitiative(Ruling, tag="group_initiative"):
    """Rolls one initiative for these `members`, a `group` or a `side`."""

    group = "Fight"
    scope = "gm"

    members: Ids = ()
    named: Name | None = field(default=None, name="group")
    side: Word | None = None

    def enact(self, play: Play) -> Frames:
        state = play.state
        ids = tuple([one.id for one in state.fighters.values() if self._covers(state, one)])
        if not ids:
            raise G54.rules_out("Name a group, a side or some combatants that are in this encounter")
        return [RollTogether(ids, who=ids[0])]

    def _covers(self, state: Encounter, one: Combatant) -> bool:
        in_group = self.named is not None and self.named in (one.sheet.group, state.dormant.get(one.id))
        return in_group or one.id in self.members or one.side == self.side

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        names = (one.name for one in state.fighters.values() if self._covers(state, one))
        return f"rolls one initiative for {', '.join(names)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        labels: dict[object, str] = {}
        for label, members in _groupings(context.state):
            if len(members) > 1:
                labels.setdefault(members, f"{label} ({len(members)})")
        if labels:
            whom = FormField("members", "For", "choice", tuple(labels.items()), deliberate=True)
            yield Form(cls(), "Roll one initiative for a group", (whom,))


def _groupings(state: Encounter) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The likely groups, each with its name: those that sheets name, those that wait, namesakes, and whole sides."""
    names = {group.id: group.name for group in state.dungeon.groups}
    groups, namesakes, sides = (dict[str, list[str]]() for _ in range(3))
    for one in (one for one in state.fighters.values() if not one.dead):
        if one.sheet.group:
            groups.setdefault(names.get(one.sheet.group) or humanize(one.sheet.group), []).append(one.id)
        if one.id not in state.dormant:
            namesakes.setdefault(f"Each {one.name.rstrip('0123456789 ')}", []).append(one.id)
            sides.setdefault(f"The {humanize(one.side)}", []).append(one.id)
    yield from ((label, tuple(members)) for label, members in groups.items())
    yield from ((label, members_of(state, group)) for group, label in group_names(state).items())
    yield from ((label, tuple(members)) for label, members in (*namesakes.items(), *sides.items()))


def _later(state: Encounter, one: Combatant) -> list[Combatant]:
    """Those whom a combatant could still let go first in this round."""
    waiting = [it.id for it in state.order if it.id not in state.passed and it.initiative is not None]
    if state.phase != "fighting" or one.down:
        return []
    if one.id == state.turn:
        return [] if state.yielded else [state.fighters[who] for who in waiting]
    return [state.fighters[who] for who in waiting[waiting.index(one.id) + 1 :]] if one.id in waiting else []


class Delay(TargetedRuling, tag="delay"):
    """Lets a combatant wait with its turn, or the rest of it, until `after` has had theirs."""

    group = "Fight"
    keywords = "wait hold later turn"

    after: Word

    def enact(self, play: Play) -> Frames:
        state, one = play.state, play[self.target]
        if play.stack:
            raise G54.rules_out("Answer the open prompt first")
        if not (later := _later(state, one)):
            raise G54.rules_out(f"{one.name} has no turn left in this round that anybody else comes after")
        if (leader := next((it for it in later if it.id == self.after), None)) is None:
            raise G54.rules_out(f"{one.name} can only wait for somebody who comes later in this round")
        copy_initiative(play, one.id, leader)
        play.emit(Relisted(one.id, leader.id))
        if state.turn == one.id:
            play.replace_mark(one.id, Delaying(until=state.this_round))
            play.emit(TurnDelayed(one.id))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        """It does not say for whom, who may be unseen."""
        return f"lets {name} delay"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if context.state.waiting is None and (later := [it for it in _later(context.state, one) if not it.down]):
            yield Form(cls(one.id, ""), "Delay", (_among("after", "Until after", later),))
