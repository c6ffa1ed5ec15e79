"""Whether a Redis lets its user do all that is needed, and is set to keep what it acknowledges."""

import asyncio
from collections.abc import Mapping

import structlog
from msgspec import Struct
from redis.exceptions import NoPermissionError

from counterturn_server.stores.contract import StoreMisconfigured, StoreUnavailable
from counterturn_server.stores.redis_connection import RedisConnection, Script, info_fields, packed
from counterturn_server.stores.redis_rights import FIND_DENIED, how_to_grant
from counterturn_server.stores.redis_topology import Primary, Replica

logger = structlog.get_logger()

SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
DEFAULT_TIMINGS = {
    "repl-timeout": 60,
    "repl-ping-replica-period": 10,
    "cluster-node-timeout": 15_000,
    "cluster-replica-validity-factor": 10,
}
WAIVER_FLAG = "--accept-data-loss"
REPLICA_SECONDS = 1

_FIND_DENIED = Script(FIND_DENIED)


class Settings(Struct, frozen=True):
    """These are the settings of one Redis, as far as it tells them."""

    address: str
    known: Mapping[str, str]
    hidden: bool
    """Whether it refuses `CONFIG GET`, as a managed Redis does. What is known is then from `INFO`."""
    empty: bool
    """Whether it has no key in memory, though its folder may hold any number."""

    def timing(self, name: str) -> int:
        return int(self.known.get(name, DEFAULT_TIMINGS[name]))

    @property
    def danger(self) -> str | None:
        """What is known to be wrong."""
        found = ", ".join(f"{name} is {self.known[name]}" for name in self._wrong)
        return f"Redis at {self.address} could lose data: {found}." if found else None

    @property
    def unchecked(self) -> str | None:
        """What the host must see to, since it cannot be read."""
        needed = ", ".join(f"{name} {safe}" for name, safe in SAFE_SETTINGS.items() if name not in self.known)
        text = f"Redis at {self.address} hides some settings. See that it has {needed}, or a crash can lose entries."
        return text if needed else None

    def require_safe(self) -> None:
        """Raises `StoreMisconfigured` if anything is known to be wrong, with a remedy that can destroy nothing."""
        if not self.danger:
            return
        needed = " and ".join(f"{name} {SAFE_SETTINGS[name]}" for name in self._wrong)
        managed = f"Back up any tables in it, and then set {needed} where it is managed."
        remedy = managed if self.hidden else _remedy(self._wrong, empty=self.empty)
        raise StoreMisconfigured(f"{self.danger} {remedy} Or start with {WAIVER_FLAG}.")

    @property
    def _wrong(self) -> list[str]:
        return [name for name, safe in SAFE_SETTINGS.items() if self.known.get(name, safe) != safe]


async def check_settings(connection: RedisConnection, *, lax: bool) -> Settings:
    """Raises `StoreMisconfigured` if the user lacks a right or, unless `lax`, if the Redis could lose data."""
    await _require_rights(connection)
    settings = await _read_settings(connection)
    if not lax:
        settings.require_safe()
    return settings


async def warn_of_replicas(primary: Primary) -> None:
    """Warns of each replica that would be refused once it was promoted. One that cannot be reached is passed over."""

    async def check(replica: Replica) -> None:
        async with RedisConnection(primary.endpoint.at(replica.host, replica.port), REPLICA_SECONDS) as connection:
            try:
                await _require_rights(connection)
                cause = (await _read_settings(connection)).danger
            except StoreUnavailable as error:
                cause = str(error) if isinstance(error, StoreMisconfigured) else None
        if cause:
            logger.warning("a replica is not fit to be promoted", cause=cause)

    await asyncio.gather(*(check(replica) for replica in primary.replicas if replica.promotable))


async def _read_settings(connection: RedisConnection) -> Settings:
    names = (*SAFE_SETTINGS, *DEFAULT_TIMINGS)
    info, *replies = await connection.exchange([packed("INFO"), *(packed("CONFIG", "GET", name) for name in names)])
    fields = info_fields(*connection.accepted([info]))
    configured = {name: value for name, reply in zip(names, replies, strict=True) if (value := _setting(reply))}
    told = {
        "appendonly": {"0": "no", "1": "yes"}.get(fields.get("aof_enabled", "")),
        "maxmemory-policy": fields.get("maxmemory_policy"),
    }
    known = {name: value for name, value in told.items() if value} | configured
    return Settings(connection.endpoint.address, known, hidden=not configured, empty=b":keys=" not in info)


async def _require_rights(connection: RedisConnection) -> None:
    """Raises `StoreMisconfigured` if the user lacks any right that play, a backup or a restore needs."""
    endpoint = connection.endpoint
    loaded, denied = await connection.exchange([_FIND_DENIED.load_command, packed("EVALSHA", _FIND_DENIED.digest, 0)])
    if isinstance(loaded, NoPermissionError):
        raise endpoint.unavailable(loaded)
    if connection.accepted([denied]) != [[]]:
        raise StoreMisconfigured(
            f"Redis at {endpoint.address} does not let the user {endpoint.user} run {b', '.join(denied).decode()}. "
            f"{how_to_grant(endpoint.user)}"
        )


def _setting(reply: object) -> str | None:
    """`CONFIG GET` gives a list in RESP2 and a map in RESP3."""
    match list(*reply.items()) if isinstance(reply, dict) else reply:
        case [_, bytes(value)]:
            return value.decode()
    return None


def _remedy(wrong: list[str], *, empty: bool) -> str:
    """Either way of turning `appendonly` on can erase tables, and what is in Redis's folder cannot be seen from here.

    Turned on while it runs, Redis writes its memory over any append-only file that it has. Turned on at a restart, it
    reads that file alone, and drops what was only in memory or in `dump.rdb`.
    """
    if "appendonly" not in wrong:
        corrections = " ".join(f"{name} {SAFE_SETTINGS[name]}" for name in wrong)
        return f"Mend it with `CONFIG SET {corrections}` in redis-cli, and put the same in its configuration file."
    flags = " ".join(f"--{name} {safe}" for name, safe in SAFE_SETTINGS.items())
    if empty:
        return (
            f"Stop it, and start it again in the same folder with `{flags}`, or with the same in its configuration "
            "file. It then reads back any tables that it kept before. Do not change appendonly while it runs, "
            "which would erase those."
        )
    return (
        "It holds data that changing appendonly could erase, so leave it as it is. "
        f"Start another Redis for Counterturn, in a new folder and on another port, with `{flags}`. "
        "If the old one's folder has an appendonlydir, first copy that into the new folder: it holds the tables from "
        "when appendonly was on. Bring over any others with counterturn backup and counterturn restore."
    )
