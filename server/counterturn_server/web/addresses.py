"""Where this server can be reached, which is not always where it listens."""

from dataclasses import dataclass
from ipaddress import ip_address, ip_network

import ifaddr

# Home routers hand out the first. Containers and VPNs crowd the others.
_PRIVATE = tuple(ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))


@dataclass(frozen=True)
class Addresses:
    """These are the origins that guests can use: the one from `--public-url`, and the one on the local network."""

    public: str | None = None
    lan: str | None = None

    def for_guests(self, own: str, host: str | None) -> str:
        """What links start with, given the origin and host name by which the GM came."""
        if self.public:
            return self.public
        return self.lan if self.lan and is_loopback(host) else own


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def http_origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_ipv4_addresses() -> list[str]:
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def likeliest_on_lan(addresses: list[str]) -> str | None:
    """The address that a phone in the same room most likely reaches."""
    usable = [ip for ip in map(ip_address, addresses) if not ip.is_loopback and not ip.is_link_local]
    ranked = [ip for block in _PRIVATE for ip in usable if ip in block] or usable
    return str(ranked[0]) if ranked else None
