"""What a Redis user must be allowed to do."""

_KEY, _CHANNEL = "counterturn:{table}:log", "counterturn:node:id"

NEEDED = (
    ("evalsha", "digest 1 counterturn:tables"),
    ("exec", ""),
    ("get", _KEY),
    ("hexists", f"{_KEY} field"),
    ("hget", f"{_KEY} field"),
    ("hgetall", _KEY),
    ("hlen", _KEY),
    ("hset", f"{_KEY} field value"),
    ("info", ""),
    ("multi", ""),
    ("pexpire", f"{_KEY} 1"),
    ("ping", ""),
    ("publish", "counterturn:growth message"),
    ("sadd", "counterturn:tables table"),
    ("scan", "0"),
    ("script|load", "text"),
    ("set", f"{_KEY} value"),
    ("smembers", "counterturn:tables"),
    ("srem", "counterturn:tables table"),
    ("subscribe", f"counterturn:growth counterturn:whispers {_CHANNEL}"),
    ("time", ""),
    ("unlink", _KEY),
    ("wait", "1 1"),
    ("watch", _KEY),
    ("xadd", f"{_KEY} 1-0 field value"),
    ("xrange", f"{_KEY} - +"),
    ("xrevrange", f"{_KEY} + -"),
)
"""Each command, with arguments such as it is given."""

SOMETIMES_NEEDED = ("cluster|nodes", "cluster|slots", "config|get", "pubsub|numsub", "select")
"""A cluster needs the first two, and a database other than 0 the last. The others have a way around them."""

RIGHTS = " ".join(
    ("~counterturn:*", "&counterturn:*", *(f"+{name}" for name in sorted((*dict(NEEDED), *SOMETIMES_NEEDED))))
)


def _lua_trial(name: str, arguments: str) -> str:
    words = [*name.upper().split("|"), *arguments.split()]
    told = name.upper().replace("|", " ")
    if "counterturn:" in arguments:
        told += f" on the {'channels' if name in ('publish', 'subscribe') else 'keys'} counterturn:*"
    return f"try({told!r}, {', '.join(map(repr, words))})"


FIND_DENIED = "\n".join(
    (
        "local denied = {}",
        "local function try(told, ...)",
        "    local known, allowed = pcall(redis.acl_check_cmd, ...)",
        "    if known and not allowed then table.insert(denied, told) end",
        "end",
        *(_lua_trial(*needed) for needed in NEEDED),
        "return denied",
    )
)
"""A Lua script that lists what its user may not run. It runs none of them."""


def how_to_grant(user: str) -> str:
    return f"This gives the user all the rights that Counterturn needs: `ACL SETUSER {user} {RIGHTS}`"
