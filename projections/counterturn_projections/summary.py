"""A view as one line of `counterturn play --json`."""

from typing import Any

from counterturn_domain.systems import SYSTEMS
from counterturn_projections.wire.view import Named, View


def summary(*given: Any) -> dict[str, Any]:
    view: View = given[-1]
    return {
        "round": view.round,
        "turn": view.turn,
        "waiting": {"on": view.waiting.on, "for": view.waiting.kind} if view.waiting else None,
        "combatants": {who: _combatant(view, who) for who in sorted(view.tokens)},
    }


def _combatant(view: View, who: str) -> dict[str, Any]:
    token, vitals, reports = view.tokens[who], view.vitals.get(who), SYSTEMS[view.rules].reports
    line: dict[str, Any] = {
        "at": list(token.at),
        "down": token.health in ("down", "dead"),
        "looks": token.health,
        "hidden": token.hidden,
        "main_hand": _id(token.main_hand),
        "off_hand": _id(token.off_hand),
        "conditions": list(token.conditions),
    }
    if "armor" in reports:
        line["armor"] = _id(token.armor)
    if vitals is not None:
        line |= {"readied": vitals.readied is not None, "loaded": 0} | ({"uses": {}} if "uses" in reports else {})
        for gauge in vitals.gauges:
            group, _, key = gauge.key.partition(".")
            line[group] = {**line.get(group, {}), key: gauge.value} if key else gauge.value
    return line


def _id(named: Named | None) -> str | None:
    return named.id if named else None
