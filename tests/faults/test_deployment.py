"""What docker-compose.yml starts, run as local processes: its commands, its Caddyfile, and its health check."""

import asyncio
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import msgspec
import pytest
import yaml
from websockets.asyncio.client import connect

from tests.support.limited_server import with_limits
from tests.support.processes import COUNTERTURN, PATIENCE, Process, RedisServer, Server, eventually, reserved_port
from tests.support.served_table import ATTACK, PARRY, RawSocket, chat, take

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"]


class Proxy(Process):
    def __init__(self, folder, nodes):
        super().__init__(folder)
        self.port, self.tls_port = reserved_port(), reserved_port()
        self.url, self.host_key = f"http://127.0.0.1:{self.port}", nodes[0].host_key
        self._nodes = nodes

    def start(self):
        if shutil.which("caddy") is None:
            raise RuntimeError("This test needs caddy on PATH. scripts/test installs it.")
        env = {
            "PATH": os.environ["PATH"],
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)),
            "PROXY_LISTEN": "127.0.0.1",
            "PROXY_PORT": str(self.port),
            "PROXY_TLS_PORT": str(self.tls_port),
            "PROXY_NODES": " ".join(f"127.0.0.1:{node.port}" for node in self._nodes),
        }
        command = [word.replace("/etc/caddy", str(ROOT / "deploy")) for word in SERVICES["proxy"]["command"].split()]
        self._launch(command, "(?s)(?=.*serving initial configuration)(?=.*certificate obtained successfully)", env)


def node_of(name, folder, redis):
    """Later flags win, so the file's own are kept but for where things are."""
    program = (*COUNTERTURN, *SERVICES[name]["command"].split())
    places = ("--host", "127.0.0.1", "--redis", redis.url, "--data", folder / "volume")
    return Server(folder / name, *places, host_key=None, program=program)


@pytest.fixture
def deployed(tmp_path):
    unset = ("--appendonly", "no", "--appendfsync", "everysec")
    with (
        RedisServer(tmp_path / "redis", *unset, *SERVICES["redis"]["command"].split()[1:]) as redis,
        node_of("node-a", tmp_path, redis) as a,
        node_of("node-b", tmp_path, redis) as b,
        Proxy(tmp_path / "proxy", (a, b)) as proxy,
    ):
        yield SimpleNamespace(redis=redis, nodes=(a, b), proxy=proxy)
    assert a.errors == b.errors == []


def is_healthy(node):
    _, _, *check = (word.replace("8000", str(node.port)) for word in SERVICES["node-a"]["healthcheck"]["test"])
    return not subprocess.run([sys.executable, *check], capture_output=True, env={}).returncode


def test_only_the_proxy_is_published_and_only_on_loopback():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    assert all(":-127.0.0.1" in port for port in SERVICES["proxy"]["ports"])
    assert all("healthcheck" in service for service in SERVICES.values())
    assert SERVICES["node-a"]["user"] == SERVICES["node-b"]["user"] == "10001"


async def test_a_fight_goes_on_behind_the_proxy_while_each_node_is_replaced(deployed, served_table):
    a, b = deployed.nodes
    assert a.host_key == b.host_key
    gm = (await served_table.begin(deployed.proxy)).gm
    bram = await served_table.player("bram")
    await take(gm, "ada", ATTACK)

    for node in (a, b):
        assert await asyncio.to_thread(node.terminate) == 0
        await take(gm, "", chat("Still here."))
        await asyncio.to_thread(node.start)

    await bram.reach(gm.head.n)
    await take(bram, "bram", PARRY)
    assert await eventually(lambda: is_healthy(a))
    deployed.redis.kill()
    assert not await asyncio.to_thread(is_healthy, a)


async def test_the_proxy_speaks_tls_and_keeps_the_metrics_in(deployed, served_table):
    proxy = deployed.proxy
    await served_table.begin(proxy)
    trust = ssl.create_default_context(cafile=proxy.folder / "caddy/pki/authorities/local/root.crt")
    origin = f"https://localhost:{proxy.tls_port}"
    async with httpx.AsyncClient(verify=trust, trust_env=False) as http:
        await eventually(lambda: answers(origin, trust))
        assert (await http.get(f"{origin}/metrics")).status_code == 404
    async with connect(f"wss://localhost:{proxy.tls_port}/ws", ssl=trust, origin=origin, proxy=None) as socket:
        raw = RawSocket(socket)
        await raw.send({"type": "hello", "table": served_table.id, "secret": served_table.hosted.secret})
        link = (await raw.ask({"type": "invite", "id": "i", "role": "spectator"}))[-1]
    assert link["url"].startswith(f"{origin}/t/{served_table.id}#")


def answers(origin, trust):
    """A certificate is served a moment after it is made."""
    try:
        return httpx.get(f"{origin}/healthz", verify=trust, trust_env=False).is_success
    except httpx.TransportError:
        return False


async def test_a_node_that_is_told_to_stop_first_answers_the_command_that_it_has(own_redis, start_node, served_table):
    node = start_node("--redis", own_redis.url, program=with_limits(DRAIN_SECONDS=PATIENCE))
    gm = (await served_table.begin(node)).gm
    raw = await served_table.raw(served_table.hosted.secret)
    own_redis.ask("CLIENT", "PAUSE", PATIENCE * 1000, "WRITE")
    await raw.send(msgspec.to_builtins(gm.compose("ada", ATTACK)))
    await eventually(lambda: b"cmd=eval" in own_redis.ask("CLIENT", "LIST") or '"refused"' in node.output)

    stopping = asyncio.create_task(asyncio.to_thread(node.terminate))
    await eventually(lambda: '"draining"' in node.output)
    own_redis.ask("CLIENT", "UNPAUSE")

    while "id" not in (reply := await raw.next()):
        pass
    assert reply.get("entry") == 3 or reply["fault"] == "unknown"  # On a slow machine, the store's timeout comes first.
    assert (await raw.close_code(), await stopping) == (1012, 0)


async def test_the_metrics_count_what_happened_and_hold_no_secret(start_node, served_table):
    node = start_node()
    gm = (await served_table.begin(node)).gm
    await served_table.spectator()
    said = gm.compose("", chat("Twice."))
    assert await gm.request(said) == await gm.request(said)
    await gm.act("ada", {"do": "fly"})

    figures = node.metrics()

    expected = {"sockets": 2, "tables": 1, "conflicts_total": 1, "command_seconds_count": 4, "refusals_total": 1}
    assert {name: figures[name] for name in expected} == expected
    text = node.get("/metrics").text
    assert "counterturn_dropped_clients_total 0" in text
    assert [secret for secret in (served_table.id, served_table.hosted.secret, node.host_key) if secret in text] == []
