"""Every message and request from every role, against the table of who may do what."""

import re
from typing import get_args

import httpx
import pytest

from counterturn_domain.engine.declarations import Declaration
from counterturn_projections.wire.messages import Request
from counterturn_server.importers.examples import examples
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log.decisions import new_id
from counterturn_server.systems import SYSTEMS
from counterturn_server.web.access import Access
from counterturn_server.web.audit_api import AuditApi
from counterturn_server.web.lobby_api import LobbyApi
from counterturn_server.web.pieces_api import PiecesApi
from counterturn_server.web.preparing_api import PreparingApi
from tests.faults.minimal_steps import specimen
from tests.support.processes import HOST_KEY, PATIENCE

# The owner plays the combatant that a message is about. The onlooker is the GM, looking through the owner's seat.
SEATS = {"gm", "owner", "other player", "spectator"}

DECLARATIONS = {"gm", "owner"}
TABLE_COMMANDS = {
    "say": SEATS,
    "contest": SEATS - {"spectator"},
    "take_back": SEATS - {"spectator"},
    "interject": {"gm", "owner"},
    "order": {"gm", "owner"},
    "propose_sheet": {"gm", "owner"},
    "withdraw_sheet": {"gm", "owner"},
}
RULINGS = {"gm"}
QUERIES = {
    "ping": SEATS | {"onlooker"},
    "sight": SEATS | {"onlooker"},
    "area": SEATS | {"onlooker"},
    "menu": SEATS | {"onlooker"},
    "story": SEATS | {"onlooker"},
    "point": SEATS,
    "routes": {"gm", "owner", "onlooker"},
    "rulings": {"gm"},
    "invite": {"gm"},
}
# A request that is not listed is for the host alone.
REQUESTS = {
    "GET /api/tables/{table}/examples": {"host", "gm"},
    "POST /api/tables/{table}/encounters": {"host", "gm"},
    "POST /api/tables/{table}/preview": {"host", "gm"},
    "GET /api/tables/{table}/log": {"host", "gm"},
    "GET /api/tables/{table}/alternatives": {"host", "gm"},
    "GET /api/tables/{table}/changes": {"host", "gm"},
    "GET /api/tables/{table}/seat": {"host", *SEATS},
    "GET /api/tables/{table}/sight": {"host", *SEATS},
    "GET /api/tables/{table}/pieces/{names}": {"host", *SEATS},
    "GET /api/tables/{table}/outline": {"host", *SEATS},
    "GET /api/tables/{table}/reel": {"host", *SEATS},
    "GET /api/tables/{table}/why": {"host", *SEATS},
    "GET /api/tables/{table}/report": {"host", *SEATS},
    "GET /api/tables/{table}/recaps": {"host", *SEATS},
    "GET /api/tables/{table}/moment": {"host", *SEATS},
    "GET /api/tables/{table}/replay.html": {"host", *SEATS},
    "GET /api/tables/{table}/sheets/{who:path}": {"host", "gm", "owner"},
    "POST /api/tables/{table}/sheets/{who:path}": {"host", "gm", "owner"},
    "POST /api/tables/{table}/sheets/{who:path}/review": {"host", "gm", "owner"},
    "POST /api/tables/{table}/sheets/{who:path}/portrait": {"host", "gm", "owner"},
    "GET /api/tables/{table}/sheets/{who:path}/file": {"host", "gm", "owner"},
    "POST /api/tables/{table}/sheets/{who:path}/file": {"host", "gm", "owner"},
    "GET /api/tables/{table}/editor": {"host", *SEATS - {"spectator"}},
    "POST /api/tables/{table}/editor/review": {"host", *SEATS - {"spectator"}},
    "POST /api/tables/{table}/editor/trial": {"host", *SEATS - {"spectator"}},
    "GET /api/tables/{table}/invitation": {"guest"},
    "POST /api/tables/{table}/invitation": {"guest"},
}


@pytest.fixture(params=SYSTEMS)
async def party(request, start_node, served_table):
    """A fight with a secret for each role."""
    example = next(id for id, file in examples().items() if file.system.name == request.param and "no-map" not in id)
    served_table.server = start_node()
    hosted = served_table.server.open_table(example=example)
    served_table.id, served_table.present, served_table.system = hosted["id"], [], SYSTEMS[request.param]
    gm = served_table.gm = await served_table.sit(hosted["secret"])
    served_table.who, other, *_ = (who for who, token in gm.view.tokens.items() if token.side == "party")
    links = {
        "owner": await gm.invite(served_table.who),
        "other player": await gm.invite(other),
        "spectator": await gm.invite(role="spectator"),
    }
    served_table.owner = links["owner"].seat
    served_table.secrets = {"gm": hosted["secret"]} | {role: link.secret for role, link in links.items()}
    return served_table


def who_may(system, do):
    kind = system.steps[do]
    return (
        set()
        if kind.server_only
        else DECLARATIONS
        if issubclass(kind, Declaration)
        else TABLE_COMMANDS.get(do, RULINGS)
    )


async def test_every_message_is_let_through_for_just_those_who_may_send_it(party):
    sockets = {role: await party.raw(secret) for role, secret in party.secrets.items()}
    sockets["onlooker"] = await party.raw(party.secrets["gm"], viewing=party.owner)
    act = {"type": "act", "commitment": "c", "nonce": "n"}
    details = {"point": {"at": [0, 0]}, "routes": {"by": party.who}, "invite": {"role": "spectator"}}
    details["area"] = {"at": party.gm.view.tokens[party.who].at, "feet": 5}
    details |= {"menu": {"by": party.who}, "story": {"before": 3}}
    messages = {kind: {"type": kind, **details.get(kind, {})} for kind in QUERIES}
    for do in party.system.steps:
        by = "gm" if who_may(party.system, do) is RULINGS else party.who
        messages[do] = act | {"by": by, "step": specimen(party.system, do)}
    assert {kind.__struct_config__.tag for kind in get_args(Request)} == {"act", *QUERIES}

    let_through = {name: set() for name in messages}
    messages["revoke_spectators"] = messages.pop("revoke_spectators")  # From the GM, it ends a socket: so, last.
    for name, message in messages.items():
        for role, raw in reversed(sockets.items()):
            reply = (await raw.ask(message | {"id": new_id()}))[-1]
            if not stops(reply):
                let_through[name].add(role)

    assert let_through == QUERIES | {do: who_may(party.system, do) for do in party.system.steps}


def stops(reply):
    """At the gate. A step that cannot be read does too, so a bad specimen shows up as a right that is missing."""
    return reply.get("fault") in ("forbidden", "malformed")


async def test_every_request_is_let_through_for_just_those_who_may_make_it(party):
    revoked = await party.gm.invite(role="spectator")
    await party.gm.act("gm", {"do": "revoke", "seat": revoked.seat})
    signed_out = await party.gm.invite(seat="gm", add=True)
    await party.gm.act("gm", {"do": "revoke", "seat": "gm"})
    keys = party.secrets | {
        "revoked": revoked.secret,
        "signed out": signed_out.secret,
        "guest": (await party.gm.open_invitation()).secret,
        "another table's GM": party.server.open_table(example="toll-house")["secret"],
        "stranger": "wrong",
        "host": HOST_KEY,
    }
    access = Access(TableRegistry(None), HOST_KEY, None)
    routes = [
        route
        for api in (LobbyApi(access), AuditApi(access, None, None), PiecesApi(access, None), PreparingApi(access))
        for route in api.routes()
        if route.path.startswith("/api")
    ]
    requests = [f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}]
    requests.sort(key=lambda request: request == "DELETE /api/tables/{table}")

    let_through = {request: set() for request in requests}
    unseen = {"as": "nobody"}  # Past the gate, this spares the server the work.
    async with httpx.AsyncClient(base_url=party.server.url, params=unseen, trust_env=False, timeout=PATIENCE) as http:
        for request in requests:
            method, path = re.sub(r"\{.*?\}", party.id, request.replace("{who:path}", party.who)).split()
            for role, key in keys.items():
                # As told by a proxy. From one address, so many wrong keys would be held back.
                headers = {"Authorization": f"Bearer {key}", "X-Forwarded-For": f"127.0.1.{requests.index(request)}"}
                answer = await http.request(method, path, headers=headers)
                if answer.status_code != 401 and (answer.status_code != 403 or not re.search("/sheets/|/editor", path)):
                    let_through[request].add(role)

    assert let_through == {request: {"host"} for request in requests} | REQUESTS
