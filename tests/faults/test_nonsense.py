"""Malformed and out-of-turn messages from every kind of seat: no traceback, no change, no secret."""

import json
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from counterturn_domain.engine.declarations import Declaration
from counterturn_server.log.decisions import new_id
from counterturn_server.systems import SYSTEMS
from tests.faults.minimal_steps import specimen
from tests.support.limited_server import with_limits
from tests.support.processes import HOST_KEY, PATIENCE, Server

AMBUSH = """
title = "The ambush"
rules = "%s"
map = "....#.."
combatants = [
  {id = "ada", side = "party", at = [0, 0], initiative = 15},
  {id = "cora", side = "party", at = [1, 0], initiative = 9},
  {id = "bram", side = "foes", at = [3, 0], initiative = 8},
  {id = "lurker", name = "Gloomfang", side = "foes", at = [6, 0], initiative = 1, hidden = true},
]
"""
ROLES = ("gm", "player on turn", "player off turn", "spectator", "stranger")
SECRETS = ("Gloomfang", "lurker", HOST_KEY, "Traceback")

thorough = settings(
    max_examples=100, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
words = st.sampled_from(["ada", "cora", "bram", "gm", "", "torso", "main", "hello", "act"]) | st.text(max_size=8)
numbers = st.integers(-2, 8) | st.sampled_from([2**31, 2**63, -(2**64), 10**40]) | st.floats()
junk = st.recursive(
    st.none() | st.booleans() | numbers | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


def ask(socket, message):
    """All that comes, up to and with the reply."""
    socket.send(message if isinstance(message, bytes) else json.dumps(message))
    heard = [json.loads(socket.recv(PATIENCE))]
    while "id" not in heard[-1]:
        heard.append(json.loads(socket.recv(PATIENCE)))
    return heard


@pytest.fixture(scope="module", params=SYSTEMS)
def ambush(request, tmp_path_factory):
    with ExitStack() as stack:
        server = stack.enter_context(
            Server(tmp_path_factory.mktemp("node"), program=with_limits(MESSAGES_AT_ONCE=10**6))
        )
        hosted = server.open_table(text=AMBUSH % request.param)

        def knock():
            return connect(
                f"ws://127.0.0.1:{server.port}/ws",
                proxy=None,
                max_queue=None,
                open_timeout=PATIENCE,
                ping_interval=None,
            )

        def sit(secret):
            socket = stack.enter_context(knock())
            socket.send(json.dumps({"type": "hello", "table": hosted["id"], "secret": secret}))
            return socket

        gm = sit(hosted["secret"])
        invitations = [{"combatants": ["ada"]}, {"combatants": ["cora"]}, {"role": "spectator"}]
        links = [ask(gm, {"type": "invite", "id": new_id(), **invitation})[-1] for invitation in invitations]
        act = {"type": "act", "by": "gm", "commitment": "c", "nonce": "n"}
        snapshot = sit(hosted["secret"]).recv(PATIENCE)
        act["commitment"] = json.loads(snapshot)["view"]["commitment"]
        assert ask(gm, act | {"id": "start", "step": {"do": "start"}})[-1]["type"] == "taken"
        sockets = dict(zip(ROLES, [gm, *(sit(link["secret"]) for link in links)], strict=False))
        for socket in sockets.values():
            ask(socket, {"type": "ping", "id": "p"})
        headers = {"Authorization": f"Bearer {HOST_KEY}"}
        http = stack.enter_context(httpx.Client(headers=headers, trust_env=False, timeout=PATIENCE))

        def log():
            return http.get(f"{server.url}/api/tables/{hosted['id']}/log").text

        system = SYSTEMS[request.param]
        yield SimpleNamespace(system=system, server=server, knock=knock, sockets=sockets, log=log, act=act)


def throw(ambush, role, message):
    """Gives the reply, and the entries that the message added."""
    before = ambush.log()
    if role == "stranger":
        with ambush.knock() as socket:
            heard = ask(socket, message)
    else:
        heard = ask(ambush.sockets[role], message)
    assert heard[-1].get("fault") != "internal", ambush.server.errors
    if role != "gm":
        assert [secret for secret in SECRETS if secret in json.dumps(heard) and secret not in str(message)] == []
    return heard[-1], [json.loads(line) for line in ambush.log().removeprefix(before).splitlines()]


def steps(system, kinds):
    """Each as it can be read, and then with junk in some of its fields."""

    def spoiled(do):
        fields = dict.fromkeys(system.steps[do].__struct_encode_fields__, junk)
        return st.fixed_dictionaries({}, optional=fields).map(lambda parts: specimen(system, do) | parts)

    return st.sampled_from(kinds).flatmap(lambda do: st.just(specimen(system, do)) | spoiled(do))


@thorough
@given(role=st.sampled_from(ROLES), draws=st.data())
def test_what_is_no_command_changes_nothing(ambush, role, draws):
    sound = json.dumps(ambush.act | {"id": "a", "step": {"do": "say", "text": "Hello."}}).encode()
    fields = dict.fromkeys(("by", "via", "at", "target", "ahead", "table", "secret", "head"), junk)
    kinds = st.sampled_from(["hello", "act", "routes", "sight", "area", "menu", "story", "rulings", "point", "ping"])
    some = st.dictionaries(st.sampled_from(list(fields)), junk | st.lists(numbers, min_size=2, max_size=2), max_size=2)
    message = draws.draw(
        st.binary(max_size=40)
        | junk
        | st.integers(0, len(sound) - 1).map(lambda cut: sound[:cut])
        | st.builds(lambda kind, parts: {"type": kind, "id": "q", **parts}, kinds, some)
    )
    assert throw(ambush, role, message)[1] == []


@thorough
@given(role=st.sampled_from(ROLES), draws=st.data())
def test_a_declaration_out_of_its_moment_is_refused_and_at_most_that_is_logged(ambush, role, draws):
    kinds = [do for do, kind in ambush.system.steps.items() if issubclass(kind, Declaration)]
    by = draws.draw(st.sampled_from(["ada", "cora", "bram", "nobody"]))
    on_turn = by == "ada" and role in ("gm", "player on turn")
    cue = draws.draw(st.sampled_from([-1, 1, 10**6] if on_turn or role == "gm" else [None, -1, 1, 5, 10**6]))
    step = draws.draw(steps(ambush.system, kinds))

    reply, added = throw(ambush, role, ambush.act | {"id": new_id(), "by": by, "cue": cue, "step": step})

    assert reply["type"] == "refusal"
    assert [event["is"] for entry in added for event in entry["events"]] in ([], ["refused"])


@thorough
@given(role=st.sampled_from(ROLES[1:]), draws=st.data())
def test_a_ruling_from_anybody_but_the_gm_changes_nothing(ambush, role, draws):
    theirs = ("say", "contest", "order", "propose_sheet")
    kinds = [do for do, kind in ambush.system.steps.items() if not issubclass(kind, Declaration) and do not in theirs]
    message = ambush.act | {"id": new_id(), "by": draws.draw(words), "step": draws.draw(steps(ambush.system, kinds))}
    reply, added = throw(ambush, role, message)
    assert (reply["type"], added) == ("refusal", [])
