"""Combatants from a spreadsheet: CSV, TSV, xlsx, or cells pasted as text."""

from counterturn_server.importers.rosters.reading import Roster, read_roster
from counterturn_server.importers.rosters.template import roster_template

__all__ = ["Roster", "read_roster", "roster_template"]
