"""Interjecting a reaction, and the GM's allowing or refusing it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.commands.interjections.held import reactions_of
from counterturn_domain.engine.commands.interjections.placing import find_placing
from counterturn_domain.engine.commands.interjections.replaying import Placing, Replay
from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.commands.rulings.rewinds import RewindingRuling
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Declared
from counterturn_domain.engine.events.interjections import Interjected
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import HeldReaction
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Interjection, Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Impossible, Objection
from counterturn_domain.engine.rulebook import G60
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.values import Word


class Interject(TableCommand, tag="interject"):
    """Asks the GM for a `reaction` that the combatant was not offered. Only its side and the GM hear of it.

    It holds up nothing. What could not be taken wherever anybody stood is refused at once, and never reaches the GM.
    """

    resumes_play = False
    on_a_map = G60.rules_out("The map shows who may react. If it is wrong, contest the step").objection

    reaction: Word
    at: Word

    def permits(self, seat: Seat, by: str) -> bool:
        return seat.role == "gm" or by in seat.combatants

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        play.state.space.check_step(self)
        who, table = play.command.by, play.table
        held = _held(play.system, play.state, who, self.reaction, self.at)
        last = next((one for one in table.interjections if one.who == who), None)
        if (asked := _waiting(table, who)) and (asked.reaction, asked.at) == (self.reaction, self.at):
            raise G60.rules_out("The GM has been asked that already")
        if last and last.answer == "refused" and table.latest and table.latest.n < last.entry:
            raise G60.rules_out(f"The GM has refused. {play[who].name} may interject again once play has gone on")
        plan = _in_words(play.state, _placing(play, who, held, self.at, table.n))
        what = f"{held.name}{play.state.naming(self.at, ' at')}"
        play.emit(Interjected(Interjection(table.n, play.state.round, who, self.reaction, self.at, what, plan)))
        return ()


def _held(system: System, state: Encounter, who: str, reaction: str, at: str) -> HeldReaction:
    """The reaction that is meant. Raises `Impossible` unless the combatant has it, and sees whom it is at."""
    if state.phase != "fighting":
        raise G60.rules_out("There is no fight to react in")
    if who not in state.fighters:
        raise G60.rules_out("Only a combatant can interject")
    held = next((one for one in reactions_of(system, state, state.fighters[who]) if one.id == reaction), None)
    if held is None:
        raise G60.rules_out(f"{state.fighters[who].name} has no such reaction")
    if at == who or at not in known(state, state.fighters[who].side).fighters:
        raise G60.rules_out(f"{state.fighters[who].name} sees no such target")
    return held


def _placing(play: Play, who: str, held: HeldReaction, at: str, until: int) -> Placing:
    return find_placing(play.system, replace(play.table, n=play.table.n - 1), who, held, at, until)


def _until(table: Table, who: str, reaction: str, at: str) -> int | None:
    """The entry in which just that was interjected, if it still waits and has not been undone."""
    asked = _waiting(table, who)
    meant = asked and (asked.reaction, asked.at) == (reaction, at) and not table.undid(asked.entry)
    return asked.entry if asked and meant else None


def _why_not(context: RulingContext, who: str, reaction: str, at: str) -> Objection | None:
    """Why the GM could not allow a reaction now. It is tried out, so that whatever is offered is accepted."""
    system, table = context.system, context.table
    try:
        held = _held(system, table.encounter, who, reaction, at)
        find_placing(system, table, who, held, at, _until(table, who, reaction, at) or table.n + 1)
    except Impossible as impossible:
        return impossible.objection
    return None


def _in_words(state: Encounter, placing: Placing) -> str:
    """What allowing it would do, for the GM."""
    if not placing.goes_back:
        return "No recent step sets it off, so it happens now."
    opening = next((one for one in placing.passage.steps if isinstance(one, Declared)), None)
    where = "your ruling"
    if opening and opening.how == "turn" and isinstance(opening.step, Declaration):
        where = f"where{state.naming(opening.who)} {opening.step.verb}"
    return f"Goes back to {where} (entry {placing.passage.entry}), and plays on with the same dice."


def interjecting_forms(system: System, state: Encounter, one: Combatant) -> Iterator[tuple[HeldReaction, FormField]]:
    """Each reaction that a combatant could interject, with whom it could be at: whoever's turn it is comes first."""
    if state.phase != "fighting" or not (held := reactions_of(system, state, one)):
        return
    scene = Scene.of(system, state, one.id, "answer")
    others = sorted(scene.targets().choices, key=lambda choice: choice[0] != scene.state.turn)
    if others:
        yield from ((reaction, FormField("at", "At", "target", tuple(others))) for reaction in held)


def waiting_interjections(table: Table) -> list[Interjection]:
    return [one for one in table.interjections if one.answer is None and _waits(table, one)]


def _waits(table: Table, one: Interjection) -> bool:
    """One that the GM leaves unanswered lapses at the end of the next round."""
    state = table.encounter
    present = one.who in state.fighters and one.at in state.fighters
    return present and state.phase == "fighting" and one.round <= state.round <= one.round + 1


def _waiting(table: Table, who: str) -> Interjection | None:
    return next((one for one in waiting_interjections(table) if one.who == who), None)


class AllowReaction(RewindingRuling, tag="allow_reaction"):
    """Has a combatant take a reaction that it was not offered, whether or not it has interjected."""

    group = "Interject"
    after_the_end = False
    on_a_map = Interject.on_a_map

    target: Word
    reaction: Word
    at: Word

    def about(self, play: Play) -> str | None:
        return self.target

    def enact(self, play: Play) -> Frames:
        table, asked = play.table, _waiting(play.table, self.target)
        asked = asked if asked and (asked.reaction, asked.at) == (self.reaction, self.at) else None
        held = _held(play.system, play.state, self.target, self.reaction, self.at)
        until = _until(table, self.target, self.reaction, self.at) or table.n
        placing = _placing(play, self.target, held, self.at, until)
        if asked:
            play.emit(Interjected(replace(asked, answer="allowed")))
        replay = Replay(play, self.target, held, self.at)
        replay.go_back_and_react(placing)
        replay.play_on(placing.after)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"lets {name} interject"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for one in waiting_interjections(context.table):
            if _why_not(context, one.who, one.reaction, one.at) is None:
                label = f"Allow {context.state.fighters[one.who].name}'s {one.what}"
                yield Form(cls(one.who, one.reaction, one.at), label, front=True, note=one.plan)

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        """These are judged only when sent, since trying each reaction at each target would hold up the table."""
        for held, at in interjecting_forms(context.system, context.state, one):
            yield Form(cls(one.id, held.id, ""), f"Interject: {held.name}", (at,))


class RefuseReaction(TargetedRuling, tag="refuse_reaction"):
    """Refuses what a combatant has interjected. It cannot interject again until something more has happened."""

    group = "Interject"
    scope = "side"
    resumes_play = False

    def enact(self, play: Play) -> Frames:
        if (asked := _waiting(play.table, self.target)) is None:
            raise G60.rules_out(f"{play[self.target].name} is not waiting for an answer")
        play.emit(Interjected(replace(asked, entry=play.table.n, answer="refused")))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"refuses {name}'s interjection"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for one in waiting_interjections(context.table):
            label = f"Refuse {context.state.fighters[one.who].name}'s {one.what}"
            why = _why_not(context, one.who, one.reaction, one.at)
            yield Form(
                cls(one.who), label, front=True, note=f"It can no longer be allowed. {why.text}" if why else None
            )
