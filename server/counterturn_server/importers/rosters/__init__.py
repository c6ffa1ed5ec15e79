"""Reads combatants from a spreadsheet: CSV, TSV, xlsx, or cells pasted as text."""

from counterturn_server.importers.rosters.reading import MisreadRoster, Roster, read_roster
from counterturn_server.importers.rosters.template import roster_template

__all__ = ["MisreadRoster", "Roster", "read_roster", "roster_template"]
