"""Rulings on reinforcements, and on who flees or yields (G52)."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ids, Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.dungeon.morale import TakeFlight, check_may_flee, surrender
from counterturn_domain.engine.dungeon.reinforcements import bring_on, hold_back, name_of, parties_of
from counterturn_domain.engine.dungeon.waking import JoinOrder
from counterturn_domain.engine.events import AbsenteeSet
from counterturn_domain.engine.forms import Form, FormField, number
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import new_combatant, sheet_faults
from counterturn_domain.engine.model.content import MOST_COMBATANTS, PARTY
from counterturn_domain.engine.model.state import Absentee, Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G52
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.grid.geometry import NOWHERE, Tile
from counterturn_domain.values import Word

Round = Annotated[int, Meta(ge=1, le=1_000)]

_ROUND = replace(number("round", "In round", 1, 1_000, optional=True), if_empty="When you call them")


def _check_tile(state: Encounter, at: Tile) -> None:
    if not state.board.plan.holds(at):
        why = "Say on which tile they come" if at == NOWHERE else f"{list(at)} is off the map"
        state.space.refuse(G52.rules_out(why))


def _when(round: int | None) -> str:
    return f"in round {round}" if round else "when they are called"


class AbsenteeRuling(Ruling):
    """The base of the rulings on those off the map: these `members`, a `group`, or else all who have not fled."""

    group = "Fight"
    scope = "gm"

    members: Ids = ()
    named: Word | None = field(default=None, name="group")

    def chosen(self, state: Encounter) -> list[Absentee]:
        if self.members:
            found = [it for it in state.absent if it.one.id in self.members]
        else:
            found = [it for it in state.absent if not it.fled and self.named in (None, it.one.sheet.group)]
        if not found:
            raise G52.rules_out("No such reinforcements are waiting")
        return found

    @classmethod
    def which(cls, state: Encounter) -> FormField:
        parties = [(tuple([it.one.id for it in them]), name_of(state, them)) for them in parties_of(state)]
        return FormField("members", "Who", "choice", tuple(parties))


class CallIn(AbsenteeRuling, tag="reinforce"):
    """Brings reinforcements on now, where they were to come or around the tile `at`."""

    at: Tile | None = None

    def enact(self, play: Play) -> Frames:
        if self.at:
            _check_tile(play.state, self.at)
        return bring_on(play, self.chosen(play.state), self.at)

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"calls in {name_of(state, self.chosen(state))}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.absent:
            where = FormField("at", "Where", "tile", optional=True, if_empty="As prepared")
            yield Form(cls(), "Call in reinforcements", (cls.which(context.state), where))


class Reschedule(AbsenteeRuling, tag="time_reinforcements"):
    """Sets the `round` in which reinforcements come. With none, they wait for the GM."""

    round: Round | None = None

    def enact(self, play: Play) -> Frames:
        alerted = play.state.fights_over if play.state.phase == "fighting" else None
        for it in self.chosen(play.state):
            play.emit(AbsenteeSet(replace(it, round=self.round, alerted=alerted)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"has {name_of(state, self.chosen(state))} come {_when(self.round)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.absent:
            yield Form(cls(), "Change when reinforcements come", (cls.which(context.state), _ROUND))


class CallOff(AbsenteeRuling, tag="remove_reinforcements"):
    """Drops reinforcements for good."""

    def enact(self, play: Play) -> Frames:
        for it in self.chosen(play.state):
            play.emit(AbsenteeSet(it, gone=True))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"calls off {name_of(state, self.chosen(state))}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.absent:
            yield Form(cls(), "Call off reinforcements", (cls.which(context.state),))


class AddReinforcements(Ruling, tag="add_reinforcements"):
    """Has copies of a `template` wait off the map, to come around the tile `at`."""

    group = "Fight"
    scope = "gm"

    template: Word
    at: Tile = NOWHERE
    copies: Annotated[int, Meta(ge=1, le=20)] = 1
    round: Round | None = None

    def enact(self, play: Play) -> Frames:
        state, templates = play.state, play.state.content.sheets
        if (template := templates.get(self.template)) is None:
            raise G52.rules_out(f"There is no template {quoted(self.template)}{suggestion(self.template, templates)}")
        if fault := next(sheet_faults(play.system, state.content, template), None):
            raise G52.rules_out(f"That sheet cannot be used: {fault}")
        if len(state.fighters) + len(state.absent) + self.copies > MOST_COMBATANTS:
            raise G52.rules_out(f"An encounter has at most {MOST_COMBATANTS} combatants")
        _check_tile(state, self.at)
        taken = {one.name for one in (*state.fighters.values(), *(it.one for it in state.absent))}
        numbered = (template.name + f" {copy}" * (copy > 1) for copy in count(1))
        for copy, name in zip(range(self.copies), (it for it in numbered if it not in taken), strict=False):
            who = f"{self.template[:50]}_{play.table.n}" + f"_{copy + 1}" * bool(copy)
            sheet = replace(template, id=who, name=name[-100:], at=self.at, arrives_in_round=self.round, stand_in=False)
            hold_back(play, new_combatant(play.system, state.content, sheet, play.next_id))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"prepares reinforcements, who come {_when(self.round)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        sheets = sorted(context.state.content.sheets.items(), key=lambda it: it[1].side == PARTY)
        if sheets:
            who = FormField("template", "Who", "choice", tuple([(key, sheet.name or key) for key, sheet in sheets]))
            fields = who, FormField("at", "Where", "tile"), number("copies", "How many", 1, 20), _ROUND
            yield Form(cls(""), "Prepare reinforcements", fields)


class Morale(TargetedRuling, tag="morale"):
    """Has a combatant flee or yield, whatever the turn, or has one who has yielded fight on."""

    group = "Fight"
    scope = "gm"
    for_several = True
    keywords = "surrender run away retreat rout"

    to: Literal["flee", "yield", "fight"]

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        if one.down and self.to != "fight":
            raise G52.rules_out(f"{one.name} is down")
        if self.to == "flee":
            check_may_flee(one)
            return [TakeFlight(who=one.id)]
        if one.surrendered == (self.to == "yield"):
            raise G52.rules_out(f"{one.name} has {'yielded already' if one.surrendered else 'not yielded'}")
        if self.to == "yield":
            return surrender(play, one.id)
        play.flag(one.id, "surrendered", False)
        return [JoinOrder(who=one.id)] if play.state.phase == "fighting" else ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"has {name} {'fight on' if self.to == 'fight' else self.to}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if not one.down and one.side != PARTY:
            yield Form(cls(one.id, "flee"), "Have it flee")
        if one.surrendered:
            yield Form(cls(one.id, "fight"), "Have it fight on")
        elif not one.down:
            yield Form(cls(one.id, "yield"), "Have it yield")
