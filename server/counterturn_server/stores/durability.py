"""Whether a Redis is set to keep what it acknowledges."""

from collections.abc import Mapping

SAFE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
WAIVER = "--accept-data-loss"


def doubt(address: str, settings: Mapping[str, str]) -> str | None:
    """What is wrong with the settings that `CONFIG GET` gave, and how to mend it."""
    if unread := [name for name in SAFE if name not in settings]:
        needed = ", ".join(f"{name} {SAFE[name]}" for name in unread)
        return (
            f"Redis at {address} could lose data: it does not let its settings be read, and needs {needed}. "
            f"Allow that with `ACL SETUSER USER +config|get`, or check them yourself and start with {WAIVER}."
        )
    if wrong := [name for name, safe in SAFE.items() if settings[name] != safe]:
        found = ", ".join(f"{name} is {settings[name]}" for name in wrong)
        mend = " ".join(f"{name} {SAFE[name]}" for name in wrong)
        return (
            f"Redis at {address} could lose data: {found}. Mend it with `CONFIG SET {mend}` in redis-cli, "
            f"and put the same in its configuration file. Or start with {WAIVER}."
        )
    return None
