"""Summarizes a view as one line of `counterturn play --json`."""

from typing import Any

from msgspec import UNSET

from counterturn_domain.engine.system import System
from counterturn_projections.wire.view import Named, View


def summary(system: System, view: View) -> dict[str, Any]:
    """The round, the turn, the open prompt and each combatant, in the keys that scripts read."""
    return {
        "round": view.round,
        "turn": view.turn,
        "waiting": {"on": view.waiting.on, "for": view.waiting.kind} if view.waiting else None,
        "combatants": {who: _combatant(system, view, who) for who in sorted(view.tokens)},
    }


def _combatant(system: System, view: View, who: str) -> dict[str, Any]:
    token, vitals = view.tokens[who], view.vitals.get(who)
    line: dict[str, Any] = {
        **({} if token.at is UNSET else {"at": list(token.at)}),
        "down": token.health in ("down", "dead"),
        "looks": token.health,
        "hidden": token.hidden,
        "main_hand": _id(token.main_hand),
        "off_hand": _id(token.off_hand),
        "conditions": list(token.conditions),
    }
    if "armor" in dict(system.content().sections()):
        line["armor"] = _id(token.armor)
    if vitals is not None:
        line |= {"readied": vitals.readied is not None, **system.content.columns.always_printed}
        for gauge in vitals.gauges:
            group, _, key = gauge.key.partition(".")
            line[group] = {**line.get(group, {}), key: gauge.value} if key else gauge.value
    return line


def _id(named: Named | None) -> str | None:
    return named.id if named else None
