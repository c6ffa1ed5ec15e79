"""Which replicas of a primary must have an entry before it is shown."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from counterturn_server.stores.redis_connection import info_fields

IN_REACH_SECONDS = 3
"""A replica reports to its primary each second. One that has been silent for longer than this is out of reach."""


class Replication(Struct, frozen=True):
    """This is what a Redis says of its replicas at one moment."""

    history: str
    """Its replication id. A restart or a promotion begins a new one."""
    in_reach: tuple[tuple[str, int], ...] = ()
    """Each replica that is in reach and could be promoted, and its offset. Two may share an address."""
    joining: tuple[str, ...] = ()
    """Those that could be promoted, and are still being sent a whole copy."""
    others: tuple[str, ...] = ()
    """Whatever else is connected as a replica."""
    links: int = 0
    """How often anything has connected as a replica."""
    inherited: str | None = None
    """The history that it followed until it was promoted."""
    offset: int = 0
    """How much it has written for its replicas."""
    is_primary: bool = True
    expects_replicas: bool = True
    """Whether it still keeps a backlog, for one to come back to."""

    @classmethod
    def parse(cls, info: bytes, unpromotable: Set[str]) -> "Replication":
        fields = info_fields(info)
        in_reach, joining, others = [], [], []
        for i in range(int(fields.get("connected_slaves", 0))):
            one = _pairs(fields.get(f"slave{i}", "ip=,port=0"))
            address = f"{one['ip']}:{one['port']}"
            if one["port"] == "0" or address in unpromotable:  # With no port, it only takes a copy: `redis-cli --rdb`.
                others.append(address)
            elif one["state"] != "online":
                joining.append(address)
            elif int(one["lag"]) <= IN_REACH_SECONDS:
                in_reach.append((address, int(one["offset"])))
        return cls(
            fields.get("master_replid", ""),
            tuple(in_reach),
            tuple(joining),
            tuple(others),
            links=int(fields.get("sync_full", 0)) + int(fields.get("sync_partial_ok", 0)),
            inherited=fields.get("master_replid2"),
            offset=int(fields.get("master_repl_offset", 0)),
            is_primary=fields.get("role", "master") == "master",
            expects_replicas=fields.get("repl_backlog_active") == "1",
        )

    @property
    def addresses(self) -> list[str]:
        """The addresses of the replicas that are in reach."""
        return sorted(address for address, _ in self.in_reach)


class Roster(Struct, frozen=True):
    """A roster says how many replicas to wait for. It is kept in Redis, beside the tables.

    A primary forgets a replica as soon as their link breaks, though that one can still be promoted, and may have been.
    By the roster, any node can tell an old primary that has restarted, or been cut off, from a Redis that stands alone.
    """

    history: str
    size: int
    """How many could be promoted. It is a number, since one may come back at another address."""
    known: tuple[str, ...] = ()
    """The addresses of those that have been seen in reach."""
    away: int = 0
    """How many more may come back: old primaries, and replicas that were struck off."""
    links: int = 0
    connected: tuple[str, ...] = ()
    """With `links`, this is as of the last update. By them, a replica that has come and gone since then is noticed."""
    missing: int = 0
    missing_since: int = 0
    """By Redis's clock."""

    def needed(self, seen: Replication) -> int:
        """How many must have an entry. A newcomer is excused until it has its first copy."""
        return max(self.size - sum(address not in self.known for address in seen.joining), len(seen.in_reach))

    def updated(self, seen: Replication, listed: int, unpromotable: Set[str], now: int, grace: float) -> "Roster":
        """The roster after what was `seen`. Replicas that have been missing for `grace` seconds are struck off.

        `listed` is how many promotable ones Sentinel or the cluster has heard from lately.
        """
        known = [address for address in self.known if address not in unpromotable]
        size = self.size - (len(self.known) - len(known))
        members = size + self.away
        connected = (*seen.addresses, *seen.joining, *seen.others)
        if self.history == seen.inherited:  # One of them is the primary now, and the old one is away.
            size = max(size - 1, listed, 0)
        elif self.history == seen.history:
            # Each link that is not accounted for is taken to be of one who was away, even if it has broken again.
            accounted_for = {*known, *seen.others}.intersection(connected).difference(self.connected)
            size += min(self.away, max(seen.links - self.links - len(accounted_for), 0))
        size = max(size, len(seen.in_reach) + len(seen.joining))

        roster = Roster(seen.history, size, tuple(known), max(members - size, 0), seen.links, tuple(sorted(connected)))
        missing = roster.needed(seen) - len(seen.in_reach)
        since = self.missing_since if self.history == seen.history and missing <= self.missing else now
        if missing and now - since <= grace:
            known = sorted({*known, *seen.addresses})
            return replace(roster, known=tuple(known), missing=missing, missing_since=since)
        gone = min(missing, len(set(known) - set(seen.addresses)))  # One that was only guessed at is forgotten.
        return replace(roster, size=size - missing, known=tuple(seen.addresses), away=roster.away + gone)


def _pairs(line: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in line.split(","))}
