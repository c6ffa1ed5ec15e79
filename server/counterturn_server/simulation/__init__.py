"""Bots fight an encounter many times, to tell whether it is a fair fight."""

from counterturn_server.simulation.bot import bot_step
from counterturn_server.simulation.forecasting import MOST_FIGHTS, NoFight, forecast

__all__ = ["MOST_FIGHTS", "NoFight", "bot_step", "forecast"]
