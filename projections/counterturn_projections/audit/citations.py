"""Cites a rule: its text, and whether it is the game's, our default, a house rule or the GM's ruling."""

from msgspec.structs import asdict

from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.system import System
from counterturn_projections.json_values import json_value
from counterturn_projections.narration.entries import PerceivedEvent
from counterturn_projections.wire.audit import RuleCitation


def cite(system: System, state: Encounter, rule_id: str | None) -> RuleCitation | None:
    rule = system.rules.get(rule_id or "")
    if rule is None:
        return None
    house, usual = asdict(state.house_rules), asdict(system.house_rules())
    bent = [key for key, bends in state.house_rules.bends.items() if bends == rule.id and house[key] != usual[key]]
    if bent:
        settings = ", ".join(f"`{key}` is {json_value(house[key])}" for key in bent)
        return RuleCitation(rule.id, rule.title, f"{rule.text} At this table {settings}.", "house")
    return RuleCitation(rule.id, rule.title, rule.text, "gm" if rule is GM else rule.origin)


def cite_for(perceived: PerceivedEvent, rule_id: str | None) -> RuleCitation | None:
    """A rule, as it stood when an event happened."""
    return cite(perceived.listener.system, perceived.listener.before, rule_id)
