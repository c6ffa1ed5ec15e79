"""Bots fight an encounter many times, to tell whether it is a fair fight."""

from counterturn_server.simulation.forecasting import MOST_FIGHTS, NoFight, forecast
from counterturn_server.simulation.standing_in import bot_step

__all__ = ["MOST_FIGHTS", "NoFight", "bot_step", "forecast"]
