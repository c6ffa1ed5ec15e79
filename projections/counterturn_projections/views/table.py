"""Builds the view: the table as one audience sees it."""

from counterturn_domain.engine.dungeon.waking import group_names, members_of
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.model.dungeon.memory import KnownPlan
from counterturn_domain.engine.model.dungeon.walls import in_plain_order
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Contest, Table
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import UNIT
from counterturn_domain.values import spelled_out
from counterturn_projections.audience import Audience
from counterturn_projections.json_values import json_value
from counterturn_projections.last_result import LastResult
from counterturn_projections.views.card_views import CardViews
from counterturn_projections.views.combatants import CombatantViews
from counterturn_projections.views.explored import explored_map, explored_view, fallen_views
from counterturn_projections.views.lighting import lighting_view
from counterturn_projections.views.loot import absent_views, chest_views, room_views
from counterturn_projections.views.open_actions import chain_of, keys_of
from counterturn_projections.views.seats import claim_views, listed_seats
from counterturn_projections.views.tiles import shown_tile
from counterturn_projections.views.traps import door_notes, trap_views
from counterturn_projections.wire import view as wire
from counterturn_projections.wire.view import Door, Dropped, Map, View, Waiting


def view(system: System, table: Table, audience: Audience) -> View:
    return ViewBuilder(system, audience).view(table)


class ViewBuilder:
    """A view builder makes one audience's successive views of a table.

    A part stays the very same object until its source changes, which makes patches quick to work out.
    """

    def __init__(self, system: System, audience: Audience) -> None:
        self._system, self.audience = system, audience
        self._house_rules = LastResult(lambda rules: json_value(spelled_out(rules)))
        self._doors = LastResult(door_views)
        self._map = LastResult(map_view if audience.side is None else _side_map_view)
        self._explored = LastResult(explored_view)
        self._traps = LastResult(trap_views)
        self._door_notes = LastResult(door_notes)
        self._seats = LastResult(lambda seats: listed_seats(seats) if audience.side is None else ())
        self._combatants = CombatantViews(system, audience)
        self._cards = CardViews(system, audience)

    def view(self, table: Table) -> View:
        system, audience, combatants, state = self._system, self.audience, self._combatants, table.encounter
        seen, gm = audience.knows(state), audience.side is None
        whole = gm or audience.sees_all
        combatants.follow(table, seen)
        self._cards.follow(seen, combatants.tokens)
        chain = chain_of(state.waiting.stack[0].chain, seen.fighters) if state.waiting else ()
        return View(
            title=state.title,
            rules=state.rules,
            house_rules=self._house_rules(state.house_rules),
            phase=state.phase,
            paused=table.paused,
            round=state.round,
            turn=None if state.phase == "exploring" else seen.turn,
            order=combatants.order,
            waiting=_waiting(system, state, seen, audience),
            chain=tuple([one.label for one in chain]),
            acts=keys_of(chain),
            map=self._map(seen.board.plan),
            doors=self._doors(seen.board),
            ground=_ground(state, seen) if seen.ground else (),
            seats=self._seats(table.seats),
            inviting=gm and table.invitation is not None,
            claims=claim_views(table) if gm and table.claims else (),
            clock=table.clock,
            contests=_contests(table, gm) if table.contests else (),
            disclosed=table.disclosed,
            commitment=table.commitments["open"],
            tokens=combatants.tokens,
            vitals=combatants.vitals,
            proposals=combatants.proposals,
            sheets=combatants.sheets,
            undone=table.undone,
            figure=state.content.columns.figure,
            summoners=combatants.summoners,
            cards=self._cards.cards,
            bearings=self._cards.bearings,
            traps=self._traps(seen.dungeon.traps, gm, whole),
            door_notes=self._door_notes(state.dungeon.doors if gm else ()),
            zones=self._cards.zones,
            fallen=fallen_views(seen),
            chests=chest_views(seen, gm=gm) if seen.dungeon.chests else (),
            rooms=room_views(seen) if seen.dungeon.rooms else (),
            absent=absent_views(seen) if seen.absent else (),
            lighting=lighting_view(state, seen, None if whole else audience.side),
            groups=_groups(state) if gm and state.dormant else (),
            fights_over=state.fights_over,
            no_map=not state.has_map,
            close=_close(seen) if seen.closeness.close else (),
            fighting=_fighting(seen) if seen.closeness.fighting else {},
            explored=self._explored(
                explored_map(state if whole else seen), not whole, state.board.plan.picture, table.first
            ),
        )


def map_view(plan: FloorPlan) -> Map:
    picture = wire.Backdrop(plan.picture.digest, plan.picture.corners) if plan.picture else None
    return Map(plan.width, plan.height, UNIT, plan.solid, plan.difficult, plan.walls, plan.windows, picture)


def _side_map_view(plan: FloorPlan) -> Map:
    """The map with nothing to tell how it was drawn, since that would give its secret doors away (G47)."""
    return map_view(plan if isinstance(plan, KnownPlan) else in_plain_order(plan))


def door_views(board: Board) -> tuple[Door, ...]:
    return tuple(Door(one.at, one.span, one.at in board.closed, one.at in board.locked) for one in board.plan.doors)


def _ground(state: Encounter, seen: Encounter) -> tuple[Dropped, ...]:
    return tuple([Dropped(it.what, state.name_of(it), shown_tile(state, it.at)) for it in seen.ground if it.at])


def _close(seen: Encounter) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((who, other) for who, near in seen.closeness.close.items() for other in near if who < other))


def _fighting(seen: Encounter) -> dict[str, str]:
    pairs = sorted(seen.closeness.fighting.items())
    return {who: target for who, target in pairs if not (seen.fighters[who].down or seen.fighters[target].down)}


def _groups(state: Encounter) -> tuple[wire.GroupView, ...]:
    return tuple(wire.GroupView(key, name, members_of(state, key)) for key, name in group_names(state).items())


def _contests(table: Table, gm: bool) -> tuple[wire.Contest, ...]:
    def by(contest: Contest) -> str:
        if (seat := table.seats.get(contest.seat)) is None:
            return "a former seat"
        return seat.name if gm else speaker(table, seat)

    return tuple(
        wire.Contest(one.id, by(one), one.entry, one.note, one.verdict, one.reason, one.event) for one in table.contests
    )


def _waiting(system: System, state: Encounter, seen: Encounter, audience: Audience) -> Waiting | None:
    if state.waiting is None:
        return None
    on, kind, question = state.waiting.on, state.waiting.kind, state.waiting.question
    assert isinstance(question, Question)
    asked = seen.fighters.get(question.who)
    if audience.trusted_by(asked):
        wording = question.wording_for_gm if audience.side is None else question.wording
        return Waiting(on, kind, wording(Scene.of(system, state, question.who, "answer", question)))
    if asked and may_know_of_prompt(state, audience):
        return Waiting(on, kind, f"Waiting for {asked.name}: {humanize(kind)}.")
    return Waiting("gm", None, "Waiting for the GM.")


def may_know_of_prompt(state: Encounter, audience: Audience) -> bool:
    question = state.waiting.question if state.waiting else None
    if not isinstance(question, Question) or (asked := state.fighters.get(question.who)) is None:
        return False
    return audience.trusted_by(asked) or (question.evident and audience.sees(state, asked))
