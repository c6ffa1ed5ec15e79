"""The only list of the rule systems."""

from counterturn_domain.action_points.system import ActionPoints
from counterturn_domain.counter_actions.system import CounterActions
from counterturn_domain.engine.system import System

RULES_VERSION = 2
"""Raised whenever the same command, on the same table, would give other events."""

SYSTEMS: dict[str, System] = {system.name: system for system in (ActionPoints(), CounterActions())}
