"""The bot plays any rule system from what a seat is sent. It remembers nothing of play, and rolls no die."""

from counterturn_client.bot.choosing import choose
from counterturn_client.bot.outlook import Outlook, Sent
from counterturn_client.bot.terrain_cache import TerrainCache

__all__ = ["Outlook", "Sent", "TerrainCache", "choose"]
