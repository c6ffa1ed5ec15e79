"""Whether a Redis is set to keep what it acknowledges."""

from collections.abc import Mapping

SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
WAIVER_FLAG = "--accept-data-loss"


def durability_problem(address: str, settings: Mapping[str, str], *, empty: bool) -> str | None:
    """What is wrong with the settings that `CONFIG GET` gave, and a way to fix it that can destroy nothing.

    An `empty` Redis has no key in memory, though its folder may hold any number.
    """
    if unreadable := [name for name in SAFE_SETTINGS if name not in settings]:
        needed = ", ".join(f"{name} {SAFE_SETTINGS[name]}" for name in unreadable)
        return (
            f"Redis at {address} could lose data: it does not let its settings be read, and needs {needed}. "
            f"Allow that with `ACL SETUSER USER +config|get`, or check them yourself and start with {WAIVER_FLAG}."
        )
    wrong = [name for name, safe in SAFE_SETTINGS.items() if settings[name] != safe]
    if not wrong:
        return None
    found = ", ".join(f"{name} is {settings[name]}" for name in wrong)
    return f"Redis at {address} could lose data: {found}. {_remedy(wrong, empty=empty)} Or start with {WAIVER_FLAG}."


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
