"""Which replicas of a primary must have an entry before it is shown."""

from collections.abc import Set

from msgspec import Struct

from counterturn_server.stores.redis_connection import info_fields

IN_REACH_SECONDS = 3
"""A replica reports to its primary each second. One that has been silent for longer than this is out of reach."""


class Replication(Struct, frozen=True):
    """This is what a Redis says of its replicas at one moment."""

    is_primary: bool
    history: str
    """Its replication id. A restart or a promotion begins a new one."""
    inherited: str
    """The history that it followed until it was promoted."""
    offset: int
    """How much it has written for its replicas."""
    in_reach: list[tuple[str, int]]
    """Each replica that is in reach and could be promoted, and how much of that it has. Two may share an address."""
    has_replicas: bool
    """Whether any is connected, even one that is still being sent its first copy."""
    expects_replicas: bool
    """Whether it still keeps a backlog, for one to come back to."""

    @classmethod
    def parse(cls, info: bytes, unpromotable: Set[str]) -> "Replication":
        fields = info_fields(info)
        listed = (fields.get(f"slave{i}", "port=0") for i in range(int(fields.get("connected_slaves", 0))))
        # Whatever has no port is only taking a copy, as `redis-cli --rdb` does.
        replicas = [one for one in map(_pairs, listed) if one["port"] != "0"]
        in_reach = [
            (f"{one['ip']}:{one['port']}", int(one["offset"]))
            for one in replicas
            if one["state"] == "online" and int(one["lag"]) <= IN_REACH_SECONDS
        ]
        return cls(
            is_primary=fields.get("role", "master") == "master",
            history=fields.get("master_replid", ""),
            inherited=fields.get("master_replid2", "none"),
            offset=int(fields.get("master_repl_offset", 0)),
            in_reach=[(address, offset) for address, offset in in_reach if address not in unpromotable],
            has_replicas=bool(replicas),
            expects_replicas=fields.get("repl_backlog_active") == "1",
        )


class Roster(Struct, frozen=True):
    """A roster lists the replicas to wait for. It is kept in Redis, beside the tables.

    A primary forgets a replica as soon as their link breaks, though that one can still be promoted, and may have been.
    By the roster, any node can tell an old primary that has restarted, or been cut off, from a Redis that stands alone.
    """

    history: str
    awaited: tuple[str, ...]
    """Their addresses. It is their number that is waited for, since one may come back at another address."""
    missing: int = 0
    missing_since: int = 0
    """By Redis's clock."""

    def updated(self, seen: Replication, own_address: str, unpromotable: Set[str], now: int, grace: float) -> "Roster":
        """The roster after what was `seen`. Replicas that have been missing for `grace` seconds are struck off."""
        awaited = [address for address in self.awaited if address not in unpromotable]
        if self.history == seen.inherited:  # One of them is the primary now.
            awaited = sorted(awaited, key=lambda address: address != own_address)[1:]
        missing = len(awaited) - len(seen.in_reach)
        since = self.missing_since if self.history == seen.history and missing <= self.missing else now
        if missing <= 0 or now - since > grace:
            return Roster(seen.history, tuple(sorted(address for address, _ in seen.in_reach)))
        return Roster(seen.history, tuple(awaited), missing, since)


def _pairs(line: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in line.split(","))}
