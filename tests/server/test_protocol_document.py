"""The session in docs/protocol.md, played on raw sockets."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec

from counterturn_projections.wire.messages import ClientMessage, Fault, ServerMessage
from counterturn_projections.wire.view import View

DOCUMENT = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", DOCUMENT, re.DOTALL))


def fits(shortened, whole, names):
    """Whether `shortened` is `whole` with parts left out. A `$NAME` takes the first value that it meets."""
    match shortened:
        case str() if shortened.startswith("$"):
            return names.setdefault(shortened, whole) == whole
        case dict():
            return isinstance(whole, dict) and all(
                key in whole and fits(part, whole[key], names) for key, part in shortened.items()
            )
        case [dict() | list(), *_]:
            return all(any(fits(part, item, names) for item in whole) for part in shortened)
        case _:
            return shortened == whole


async def test_the_session_goes_as_it_is_printed(server, served_table):
    table = server.open_table(text=blocks("toml"))
    names = {"$TABLE": table["id"], "$GM_SECRET": table["secret"]}
    session = re.findall(r"^(\w+) ([<>]) (.*(?:\n .*)*)", blocks("text"), re.MULTILINE)
    sockets = {who: await served_table.socket(server) for who in {who for who, _, _ in session}}
    assert len(session) == blocks("text").count('{"type"') > 0

    for who, way, text in session:
        if way == ">":
            await sockets[who].send(re.sub(r"\$\w+", lambda name: names[name[0]], text))
        else:
            received = await sockets[who].next()
            assert fits(json.loads(text), received, names), f"{who} should get {text}, and got {received}"


def test_every_message_fault_and_part_of_the_view_is_named():
    tags = [kind.__struct_config__.tag for kind in (*get_args(ClientMessage), *get_args(ServerMessage))]
    parts = [field.name for field in msgspec.structs.fields(View)]
    assert [word for word in (*tags, *get_args(Fault), *parts) if not re.search(rf"`{word}\b", DOCUMENT)] == []
