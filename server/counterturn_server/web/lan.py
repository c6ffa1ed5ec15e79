"""Finds this machine's addresses on its networks, and ranks them for a phone in the same room. It sends nothing."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from pathlib import Path

import ifaddr

# Home routers hand out the first. Containers and VPNs crowd the others.
_PRIVATE = tuple(IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))


def own_interfaces() -> list[IPv4Interface]:
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [IPv4Interface((ip.ip, ip.network_prefix)) for ip in ips if isinstance(ip.ip, str)]


def likeliest_first(interfaces: Sequence[IPv4Interface], gateways: Sequence[IPv4Address]) -> list[str]:
    """First come those on the network of a default route's gateway. A virtual machine's adapter has none."""

    def rank(interface: IPv4Interface) -> tuple[int, int]:
        routes = (index for index, gateway in enumerate(gateways) if gateway in interface.network)
        blocks = (index for index, block in enumerate(_PRIVATE) if interface.ip in block)
        return next(routes, len(gateways)), next(blocks, len(_PRIVATE))

    usable = (it for it in interfaces if not it.ip.is_loopback and not it.ip.is_link_local)
    return list(dict.fromkeys(str(it.ip) for it in sorted(usable, key=rank)))


def default_gateways() -> list[IPv4Address]:
    """The gateways of the default routes, the preferred first. There are none if the routing table cannot be read."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return gateways_in_proc(Path("/proc/net/route").read_text(encoding="ascii", errors="replace"))
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5).stdout
        return gateways_in_netstat(listing.decode("ascii", errors="replace"))
    return []


def gateways_in_proc(table: str) -> list[IPv4Address]:
    """Reads Linux's table, whose addresses are hexadecimal in the machine's byte order."""
    routes = []
    for row in table.splitlines():
        match row.split():
            case [_, "00000000", gateway, _, _, _, metric, "00000000", *_] if int(gateway, 16):
                routes.append((int(metric), IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder))))
    return [gateway for _, gateway in sorted(routes)]


def gateways_in_netstat(listing: str) -> list[IPv4Address]:
    """Reads `netstat -rn` of Windows, in any language, and of macOS. A VPN's route often names no gateway."""
    routes = []
    for row in listing.splitlines():
        with suppress(ValueError):
            match row.split():
                case ["0.0.0.0", "0.0.0.0", gateway, _, metric]:
                    routes.append((int(metric), IPv4Address(gateway)))
                case ["default", gateway, *_]:
                    routes.append((len(routes), IPv4Address(gateway)))
    return [gateway for _, gateway in sorted(routes)]
