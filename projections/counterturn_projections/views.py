"""The table as one audience sees it."""

from typing import Literal

from counterturn_domain.engine.conditions import Condition
from counterturn_domain.engine.declarations import Scene
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.frames import How
from counterturn_domain.engine.prompts import Question
from counterturn_domain.engine.rulings.new_sheets import Proposed
from counterturn_domain.engine.state import Encounter, Fighter, Item
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Claim, Contest, Seat, Table
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import UNIT
from counterturn_domain.values import spelled_out
from counterturn_projections.audience import Audience
from counterturn_projections.plain import plain
from counterturn_projections.vitals import vitals
from counterturn_projections.wire import view as wire
from counterturn_projections.wire.view import Door, Dropped, Map, Named, SeatView, Token, View, Waiting


def view(system: System, table: Table, audience: Audience) -> View:
    state = table.encounter
    seen = audience.knows(state)
    own = [one for one in seen.fighters.values() if audience.trusted_by(one)]
    claims = [claim for claim in table.claims if claim.granted is None and audience.side is None]
    return View(
        title=state.title,
        rules=state.rules,
        house_rules=plain(spelled_out(state.house_rules)),
        phase=state.phase,
        paused=table.paused,
        round=state.round,
        turn=seen.turn,
        order=tuple(one.id for one in state.order if one.id in seen.fighters),
        waiting=_waiting(system, state, seen, audience),
        chain=_chain(state, seen),
        map=map_view(state.board),
        doors=door_views(state.board),
        ground=tuple(Dropped(item.what, state.name_of(item), item.at) for item in seen.ground if item.at),
        seats=tuple(map(seat_view, table.seats.values())) if audience.side is None else (),
        inviting=table.invitation is not None and audience.side is None,
        claims=tuple(wire.Claim(claim.id, claim.seat, claim_code(claim)) for claim in claims),
        clock=table.clock,
        contests=tuple(_contest(table, contest) for contest in table.contests),
        disclosed=table.disclosed,
        commitment=table.commitments["open"],
        tokens={who: token_view(system, state, state.fighters[who]) for who in seen.fighters},
        vitals={one.id: vitals(system, table, seen, one) for one in own},
        proposals=tuple(one.id for one in own if one.mark(Proposed)),
        sheets={one.id: _sheet(one, audience) for one in own},
    )


def map_view(board: Board) -> Map:
    plan = board.plan
    picture = wire.Backdrop(plan.picture.digest, plan.picture.corners) if plan.picture else None
    return Map(plan.width, plan.height, UNIT, plan.solid, plan.difficult, plan.walls, plan.windows, picture)


def door_views(board: Board) -> tuple[Door, ...]:
    return tuple(Door(one.at, one.span, one.at in board.closed, one.at in board.locked) for one in board.plan.doors)


def seat_view(seat: Seat) -> SeatView:
    return SeatView(seat.id, seat.role, seat.name, seat.combatants)


def claim_code(claim: Claim) -> str:
    return claim.id[:4].upper()


def _contest(table: Table, contest: Contest) -> wire.Contest:
    seat = table.seats.get(contest.seat)
    by = seat.name if seat else "a former seat"
    return wire.Contest(contest.id, by, contest.entry, contest.note, contest.verdict, contest.reason)


def token_view(system: System, state: Encounter, one: Fighter) -> Token:
    def named(item: Item | None) -> Named | None:
        return Named(item.what, state.name_of(item)) if item else None

    conditions = (*(mark.name for mark in one.all(Condition)), *system.apparent(state, one))
    return Token(
        name=one.name,
        side=one.side,
        at=one.at,
        size=one.size,
        health=_health(system, one),
        hidden=one.hidden,
        conditions=tuple(dict.fromkeys(conditions)),
        main_hand=named(one.held("main")),
        off_hand=named(one.held("off")),
        armor=named(one.held("worn")),
        picture=one.sheet.picture,
    )


def _health(system: System, one: Fighter) -> Literal["unhurt", "hurt", "badly hurt", "down", "dead"]:
    if one.down:
        return "dead" if one.dead else "down"
    vitality = system.vitality(one)
    return "unhurt" if vitality >= 1 else "hurt" if vitality > 0.5 else "badly hurt"


def _sheet(one: Fighter, audience: Audience) -> dict[str, object]:
    sheet: dict[str, object] = plain(one.sheet)
    return {key: value for key, value in sheet.items() if key != "notes" or audience.side is None}


def _waiting(system: System, state: Encounter, seen: Encounter, audience: Audience) -> Waiting | None:
    if state.waiting is None:
        return None
    on, kind, question = state.waiting.on, state.waiting.kind, state.waiting.question
    assert isinstance(question, Question)
    asked = seen.fighters.get(question.who)
    if audience.trusted_by(asked):
        return Waiting(on, kind, question.wording(Scene.of(system, state, question.who, "answer", question)))
    if asked and may_know_of_prompt(state, audience):
        return Waiting(on, kind, f"Waiting for {asked.name}: {spoken(kind)}.")
    return Waiting("gm", None, "Waiting for the GM.")


def may_know_of_prompt(state: Encounter, audience: Audience) -> bool:
    question = state.waiting.question if state.waiting else None
    if not isinstance(question, Question) or (asked := state.fighters.get(question.who)) is None:
        return False
    return audience.trusted_by(asked) or (question.evident and audience.sees(state, asked))


def _chain(state: Encounter, seen: Encounter) -> tuple[str, ...]:
    acts = state.waiting.stack[0].chain if state.waiting else ()
    return tuple(link(seen.fighters[act.who].name, act.verb, act.how) for act in acts if act.who in seen.fighters)


def link(name: str, verb: str, how: How) -> str:
    """One act in a chain of interrupts."""
    return f"{name} {verb}{' (readied)' * (how == 'readied')}"
