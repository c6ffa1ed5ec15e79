"""An async client for a Counterturn server. It knows the wire messages, and no rule.

async with Lobby(url, host_key) as lobby:
    hosted = await lobby.open_table(Source(text=encounter))
async with Client(url, hosted.id, hosted.secret) as gm:
    await gm.act("gm", {"do": "start"})
    print(gm.view.turn, gm.offer.menus)
"""

from counterturn_client.client import Client
from counterturn_client.errors import Refused, ServerError
from counterturn_client.lobby import Lobby, server_url

__all__ = ["Client", "Lobby", "Refused", "ServerError", "server_url"]
