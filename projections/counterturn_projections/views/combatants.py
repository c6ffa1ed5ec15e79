"""Builds the combatants' part of a view. Where the rules allow it, only those that changed are worked out again."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.new_sheets import Proposed
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.icons import creature_icon
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.json_values import json_value
from counterturn_projections.views.tiles import shown_tile
from counterturn_projections.views.vitals import vitals
from counterturn_projections.wire.view import Named, Token, Vitals


class CombatantViews:
    """This holds the order, tokens, vitals and sheets that one audience sees, and keeps them up to date."""

    def __init__(self, system: System, audience: Audience) -> None:
        self._system, self._audience = system, audience
        self._setting: tuple[object, ...] = ()
        self._turn: str | None = None
        self._fighters: dict[str, Combatant] = {}
        """Those seen, as they truly were when their parts were worked out."""
        self._dependent: Collection[str] = ()
        self.order: tuple[str, ...] = ()
        self.tokens: dict[str, Token] = {}
        self.vitals: dict[str, Vitals] = {}
        self.sheets: dict[str, dict[str, Any]] = {}
        self.proposals: tuple[str, ...] = ()
        self.summoners: dict[str, str] = {}

    def follow(self, table: Table, seen: Encounter) -> None:
        """Brings every part up to date. None is changed in place, since earlier views hold them."""
        state = table.encounter
        waiting = state.dormant and [who for who in seen.fighters if who in state.dormant]
        orders = table.orders, table.orders and state.round
        setting = state.content, state.house_rules, state.phase, table.bots, orders, waiting or None
        earlier = self._fighters
        was = earlier if setting == self._setting else {}
        now = state.fighters if seen is state else {who: state.fighters[who] for who in seen.fighters}
        dependent = self._system.sheets.depending_on_others(state)
        unsure, self._dependent = {*dependent, *self._dependent}, dependent
        changed = [one for who, one in now.items() if was.get(who) is not one or who in unsure]
        members_changed = (
            not was or [*was] != [*now] or any(_identity(was[one.id]) != _identity(one) for one in changed)
        )

        # Besides its own state, a combatant's vitals tell whether it is its turn, and its marks may name others.
        stale = {one.id for one in changed}
        if seen.turn != self._turn:
            stale.update(who for who in (seen.turn, self._turn) if who in now)
        if members_changed:
            stale.update(who for who, one in now.items() if one.marks)

        self.tokens = self.tokens | {one.id: token_view(self._system, state, one) for one in changed}
        self.vitals = self.vitals | {
            who: vitals(self._system, table, seen, now[who], self._earlier(was, who))
            for who in stale
            if self._audience.trusted_by(now[who])
        }
        if members_changed:
            self._rebuild(state, now, earlier)
        if members_changed or self.proposals or any(one.mark(Proposed) for one in changed):
            self.proposals = tuple([who for who in self.vitals if now[who].mark(Proposed)])
        self._setting, self._turn, self._fighters = setting, seen.turn, now

    def _earlier(self, was: dict[str, Combatant], who: str) -> tuple[Combatant, Vitals] | None:
        return (was[who], self.vitals[who]) if who in was and who in self.vitals else None

    def _rebuild(self, state: Encounter, now: dict[str, Combatant], earlier: dict[str, Combatant]) -> None:
        """Drops all that is no longer seen or trusted."""
        own = [one for one in now.values() if self._audience.trusted_by(one)]
        self.order = tuple([one.id for one in state.order if one.id in now])
        self.tokens = {who: self.tokens[who] for who in now}
        self.vitals = {one.id: self.vitals[one.id] for one in own}
        self.summoners = {one.id: one.summoner for one in own if one.summoner}
        kept = {who: sheet for who, sheet in self.sheets.items() if who in now and now[who].sheet is earlier[who].sheet}
        self.sheets = {one.id: kept.get(one.id) or _plain_sheet(one.sheet, self._audience.side is None) for one in own}


def _plain_sheet(sheet: Sheet, with_notes: bool) -> dict[str, Any]:
    fields: dict[str, Any] = json_value(sheet if with_notes else replace(sheet, notes=""))
    return fields


def _identity(one: Combatant) -> tuple[object, ...]:
    """All that the order, the sheets and others' vitals take from a combatant."""
    return one.name, one.side, one.initiative, one.sheet, one.surrendered, one.down


def token_view(system: System, state: Encounter, one: Combatant) -> Token:
    public = [mark.name for mark in one.all(ConditionMark) if mark.public]
    conditions = (*public, *system.sheets.implied_conditions(state, one), *("yielded",) * one.surrendered)
    return Token(
        name=one.name,
        side=one.side,
        at=shown_tile(state, one.at),
        size=one.size,
        health=health_word(system, one),
        hidden=one.hidden,
        conditions=conditions and tuple(dict.fromkeys(conditions)),
        main_hand=_named(state, one.held("main")),
        off_hand=_named(state, one.held("off")),
        armor=_named(state, one.held("worn")),
        picture=one.sheet.picture,
        icon=icon_of(one),
    )


def icon_of(one: Combatant) -> str:
    return creature_icon(one.name, one.side, one.sheet)


def _named(state: Encounter, item: Item | None) -> Named | None:
    return Named(item.what, state.name_of(item)) if item else None


def health_word(system: System, one: Combatant) -> Literal["unhurt", "hurt", "badly hurt", "down", "dead"]:
    if one.down:
        return "dead" if one.dead else "down"
    vitality = system.health.vitality(one)
    return "unhurt" if vitality >= 1 else "hurt" if vitality > 0.5 else "badly hurt"
