"""Finding the primary through Sentinel.

redis-py's clients ask the Sentinels. Its `master_for` is not used: that believes the first Sentinel to answer, however
old its news, and asks only on connecting, so it stays with an old primary that is still up.
"""

from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from redis.asyncio import Redis, Sentinel
from redis.asyncio.connection import parse_url
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from counterturn_server.stores.contract import StoreMisconfigured, StoreUnavailable
from counterturn_server.stores.redis_connection import Endpoint
from counterturn_server.stores.redis_topology import Layout, Primary, Replica, newest

SCHEMES = ("redis+sentinel://", "rediss+sentinel://")
EXAMPLE_URL = "redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/NAME/0"
DEFAULT_PORT = 26379


class Sentinels:
    """This is the `Topology` of a Sentinel URL. It asks every Sentinel that the URL names."""

    def __init__(self, url: str, timeout: float) -> None:
        """Raises `ValueError` or `TypeError` if the URL is not one."""
        scheme = url.lower().partition("+")[0]
        location, _, query = url.partition("://")[2].partition("?")
        authority, _, path = location.partition("/")
        user, at, hosts = authority.rpartition("@")
        name, _, database = path.partition("/")
        places = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
        if not name or not all(place.hostname for place in places):
            raise ValueError("It lacks a host or a name.")
        addresses = [(str(place.hostname), place.port or DEFAULT_PORT) for place in places]

        parameters = dict(parse_qsl(query))
        sign_in = {part: parameters.pop(f"sentinel_{part}", None) for part in ("username", "password")}
        options = dict(parse_url(f"{scheme}://{user}{at}primary/{database}?{urlencode(parameters)}"))
        tls = {option: value for option, value in options.items() if option.startswith("ssl_")}
        self._name = unquote(name)
        self._any_redis = Endpoint(options, timeout)
        self._any_redis.make_connection()  # A wrong option is found now.
        self._sentinel = Sentinel(
            addresses,
            sentinel_kwargs={"socket_timeout": self._any_redis.timeout, "ssl": scheme == "rediss", **tls, **sign_in},
        )
        self._clients = {
            f"{host}:{port}": client for (host, port), client in zip(addresses, self._sentinel.sentinels, strict=True)
        }

    async def look(self) -> Layout:
        return await newest(self._ask(address, client) for address, client in self._clients.items())

    async def aclose(self) -> None:
        await self._sentinel.aclose()

    async def _ask(self, address: str, sentinel: Redis) -> Layout:
        try:
            state: Any = await sentinel.sentinel_master(self._name)
            listed = await sentinel.sentinel_slaves(self._name)
        except AuthenticationError:
            raise StoreMisconfigured(
                f"The Sentinel at {address} refuses the password. Its own goes at the end of the URL, "
                "as ?sentinel_password=PASSWORD, with &sentinel_username=USER if it has users."
            ) from None
        except ResponseError as error:
            raise StoreMisconfigured(
                f"The Sentinel at {address} does not tell of a primary named {self._name}: {error}. Check the port and "
                "the name, and that its user has the rights +sentinel|master +sentinel|slaves."
            ) from None
        except (RedisError, OSError) as error:
            raise StoreUnavailable(f"Cannot use the Sentinel at {address}: {error}") from None
        replicas = tuple(
            Replica(one["ip"], one["port"], int(one["slave-priority"]) > 0, int(one["last-ok-ping-reply"]) / 1000)
            for one in listed
            if one["master-host"] != "?"  # An old primary is listed before it has ever followed the new one.
        )
        primary = Primary(
            self._any_redis.at(state["ip"], state["port"]),
            replicas=replicas,
            down_after_seconds=int(state["down-after-milliseconds"]) / 1000,
        )
        return Layout((primary,), int(state["config-epoch"]))
