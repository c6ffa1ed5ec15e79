"""The page's files, a path before them, this machine's addresses, and what Windows does differently."""

import asyncio
import mimetypes
import os
import re
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface

import httpx
import pytest
from starlette.applications import Starlette

from counterturn_client import server_url
from counterturn_server.web import listening
from counterturn_server.web.lan import gateways_in_netstat, gateways_in_proc, likeliest_first
from counterturn_server.web.proxies import under_public_path
from counterturn_server.web.static_files import FOR_GOOD, static_routes
from tests.support.processes import Server

SCRIPT = "console.log('first');" * 100
LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
wg0 00000000 00000000 0001 0 0 50 00000000 0 0 0
eth0 00000000 0138A8C0 0003 0 0 700 00000000 0 0 0
wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0"""
WINDOWS = """Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0     192.168.56.1     192.168.56.2    281\r
          0.0.0.0          0.0.0.0   Auf Verbindung         10.8.0.2      5\r
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35\r
          0.0.0.0          0.0.0.0         10.0.0.1  Standard\r"""
MACOS = """Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en0
default            192.168.56.1       UGScIg                en5
default            fe80::%utun0       UGcIg               utun0"""


@pytest.fixture
async def site(tmp_path):
    for page in ("lobby", "index", "replay"):
        (tmp_path / f"{page}.html").write_text('<script src="/static/app.js"></script>')
    (tmp_path / "app.js").write_text(SCRIPT)
    app = under_public_path(Starlette(routes=static_routes(tmp_path)), "https://example.org/games")
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="https://example.org") as client:
        yield client


async def script_of(site, path):
    page = await site.get(path, follow_redirects=True)
    assert page.headers["Cache-Control"] == "no-cache"
    return page.url.join(re.search('src="(.*)"', page.text)[1])


@pytest.mark.parametrize("path", ["/games", "/games/", "/games/t/abc", "/games/t/abc/?tv", "/games/t/abc/replay"])
async def test_every_page_finds_its_script_under_the_path(site, path):
    assert (await script_of(site, path)).path == "/games/static/app.js"


async def test_a_script_is_compressed_and_kept_until_an_upgrade(site, tmp_path):
    old = await script_of(site, "/")
    sent = await site.get(old)
    assert (sent.text, sent.headers["Cache-Control"]) == (SCRIPT, FOR_GOOD)
    assert sent.num_bytes_downloaded < 100
    assert (await site.get(old, headers={"Accept-Encoding": "gzip;q=0"})).num_bytes_downloaded == len(SCRIPT)
    unchanged = {"If-None-Match": sent.headers["ETag"]}
    assert (await site.get("/", headers=unchanged)).status_code == 304

    (tmp_path / "app.js").write_text("console.log('second');")
    os.utime(tmp_path / "app.js", (0, 0))
    assert (await site.get("/", headers=unchanged)).status_code == 200
    assert await script_of(site, "/") != old
    assert (await site.get(old)).headers["Cache-Control"] == "no-cache"


async def test_a_script_is_a_script_whatever_the_registry_says(site, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert (await site.get("/static/app.js")).headers["Content-Type"] == "text/javascript; charset=utf-8"


def test_metrics_are_not_served_through_a_tunnel(tmp_path):
    with Server(tmp_path, "--public-url", "https://name.example") as server:
        asked = ({}, {"X-Forwarded-For": "203.0.113.9"}, {"Host": "name.example"})
        answers = [httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False) for headers in asked]
    assert [answer.status_code for answer in answers] == [200, 404, 404]


@pytest.mark.parametrize("root", ["https://example.org", "https://example.org/games"])
@pytest.mark.parametrize("page", ["", "/", "/#host=key", "/prepare", "/t/abc?tv#secret", "/t/abc/replay"])
def test_any_link_names_its_server(root, page):
    assert str(server_url(root + page)) == root


@pytest.mark.parametrize("gateways", [gateways_in_proc(LINUX), *map(gateways_in_netstat, (WINDOWS, MACOS))])
def test_the_default_routes_address_comes_before_a_virtual_machines_and_a_vpns(gateways):
    assert gateways == [IPv4Address("10.0.0.1"), IPv4Address("192.168.56.1")]
    own = ("127.0.0.1/8", "169.254.3.4/16", "10.8.0.2/24", "192.168.122.1/24", "10.0.0.23/24")
    assert likeliest_first([*map(IPv4Interface, own)], gateways) == ["10.0.0.23", "192.168.122.1", "10.8.0.2"]


def test_windowss_loop_goes_on_accepting_after_a_dropped_connection_and_at_its_limit(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(listening, "MOST_SELECTED", 1)
        loop, listener = listening.new_event_loop(), listening.listen("127.0.0.1", 0)
    assert isinstance(loop, asyncio.SelectorEventLoop)
    address, left = listener.getsockname(), asyncio.Queue()

    async def greet(reader, writer):
        writer.write(b"hello")
        with suppress(ConnectionError):
            await reader.read()
            writer.close()
            await writer.wait_closed()
        left.put_nowait(None)

    async def visit():
        reader, writer = await asyncio.open_connection(*address)
        return await reader.read(5), writer

    async def visits():
        with socket.create_connection(address) as dropped:
            dropped.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        async with await asyncio.start_server(greet, sock=listener):
            for _ in range(2):
                await left.get()
                (first, one), (second, other) = await visit(), await visit()
                assert (first, second) == (b"hello", b"")
                one.close()
                other.close()
            await left.get()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(visits())
