"""Who may declare now, and taking their declaration (G14, G21, G38)."""

from collections.abc import Collection
from itertools import chain

from counterturn_domain.engine.declarations import Declaration, declare, objections
from counterturn_domain.engine.dungeon.following import after_a_move
from counterturn_domain.engine.interrupts.prompts import Pass, Question
from counterturn_domain.engine.mechanics.turns import begin_own_turn
from counterturn_domain.engine.model.seats import GM_SEAT, Seat
from counterturn_domain.engine.model.stack import How
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play, PromptAnswer, first
from counterturn_domain.engine.resolution.run_stack import push
from counterturn_domain.engine.rule import Impossible, Objections
from counterturn_domain.engine.rulebook import G10, G11, G12, G14, G21, G39
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System

CROWD = 40
"""More combatants than this are a crowd."""


def who_may_declare(state: Encounter) -> Collection[str]:
    """Who may declare now: whoever is being asked, anybody outside a fight, or the one whose turn it is."""
    if state.waiting is not None:
        return (state.waiting.on,)
    return state.fighters if state.phase in ("staging", "exploring") else (state.turn,) if state.turn else ()


def may_declare(table: Table, who: str) -> bool:
    return who in who_may_declare(table.encounter)


def manner(state: Encounter, kind: type[Declaration]) -> How:
    """How a declaration that answers no prompt is made. Before round one, all but readying is free (G21)."""
    return "staging" if state.phase == "staging" and kind.staged and not kind.prepaid else "turn"


def timing_objections(state: Encounter, me: Combatant, kind: type[Declaration], *, by_gm: bool) -> Objections:
    """What bars a declaration that answers no prompt, whatever it is."""
    if state.phase == "ended":
        raise G11.rules_out("The encounter is over")
    if me.down:
        raise G12.rules_out(f"{me.name} is down")
    if not kind.on_turn:
        raise G14.rules_out(f"Nobody is asking {me.name} that")
    if state.waiting is not None:
        yield G14.forbids("A prompt is open, and its answer comes first")
    if state.phase == "staging":
        if not kind.staged or (kind.prepaid and not by_gm):
            yield G21.forbids("The fight has not started")
    elif state.phase == "exploring":
        if me.id in state.dormant and not kind.staged:
            yield G39.forbids(f"{me.name} is waiting, and has to be woken for that")
    elif state.turn != me.id:
        yield G10.forbids(f"It is not {me.name}'s turn")


def declarable_kinds(system: System, state: Encounter, me: Combatant, *, by_gm: bool) -> list[type[Declaration]]:
    """The kinds to offer, which `timing_objections` does not bar. In a fight, it treats all of a turn's alike.

    The GM has a menu for each foe of a dungeon, so one that waits is offered readying only if it is hidden. So is
    everybody while the GM sets up a crowd, since each of those forms lists every creature.
    """
    on_turn = list(filter(state.space.offers, system.on_turn))
    if state.phase == "staging" or (state.phase == "exploring" and me.id in state.dormant):
        plain = not me.hidden and (me.id in state.dormant or (by_gm and len(state.fighters) > CROWD))
        kinds = [kind for kind in on_turn if not (plain and kind.prepaid)]
        return [kind for kind in kinds if first(timing_objections(state, me, kind, by_gm=by_gm)) is None]
    return [] if first(timing_objections(state, me, Declaration, by_gm=by_gm)) else on_turn


def take_declaration(play: Play, seat: Seat, by: str, step: Declaration, *, waiving: bool = False) -> None:
    """Checks a declaration, and starts it or hands it to the open prompt.

    It raises `Impossible` with the first objection, unless the GM is `waiving` them all.
    """
    if play.table.paused and seat.role != "gm":
        raise G14.rules_out("The GM has paused the table")
    scene, step, found = _check(play.system, play.table, seat, by, step)
    if not waiving and (objection := first(found)):
        raise Impossible(objection)
    waived = tuple(dict.fromkeys(objection.rule for objection in found))
    if scene.question is not None:
        play.reply = PromptAnswer(step, waived)
    elif play.state.phase == "exploring" and play.state.turn is None:
        opening = begin_own_turn(play, by)
        scene = Scene.of(play.system, play.state, by, scene.how)
        push(play, [*opening, *declare(play, scene, step, waived), *after_a_move(play, by, step)])
    else:
        push(play, declare(play, scene, step, waived))


def waivable(system: System, table: Table, by: str, step: Declaration) -> bool:
    """Whether the GM could let this declaration through, which is so unless it is impossible."""
    try:
        list(_check(system, table, GM_SEAT, by, step)[2])
    except Impossible:
        return False
    return True


def _check(
    system: System, table: Table, seat: Seat, by: str, step: Declaration
) -> tuple[Scene, Declaration, Objections]:
    state = table.encounter
    question = state.waiting.question if state.waiting and state.waiting.on == by else None
    if isinstance(question, Question) and isinstance(step, (*question.answers, Pass)):
        scene = Scene.of(system, state, question.who, "answer", question)
        step = question.completed(scene, step)
        return scene, step, objections(scene, step)
    if by not in state.fighters:
        raise G14.rules_out("Only a combatant can do that" if by == "gm" else "There is no such combatant")
    scene = Scene.of(system, state, by, manner(state, type(step)))
    barred = timing_objections(state, scene.me, type(step), by_gm=seat.role == "gm")
    return scene, step, chain(barred, objections(scene, step))
