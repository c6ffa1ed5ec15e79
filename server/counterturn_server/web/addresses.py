"""Where this server can be reached, which is not always where it listens."""

from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True)
class Addresses:
    """These are the addresses that guests can use: the one from `--public-url`, and those on local networks."""

    public: str | None = None
    """It may have a path, and has no slash at its end."""
    lan: tuple[str, ...] = ()
    """The likeliest is first."""

    def for_guests(self, own: str, host: str | None) -> str:
        """What links start with, given the origin and host name by which the GM came."""
        return self.choices(own, host)[0]

    def choices(self, own: str, host: str | None) -> tuple[str, ...]:
        """All that links could start with, the best first."""
        if self.public:
            return (self.public,)
        return self.lan if self.lan and is_loopback(host) else (own,)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def http_origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
