"""The bytes that a phone is sent as it joins a fight in progress, and as it comes back to it."""

import select
import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Page, expect

from benchmarks.browser.chromium import chromium
from benchmarks.rig import Figures, running
from benchmarks.workload.encounters import PARTY
from benchmarks.workload.offline_fight import OfflineFight
from tests.browser.browsers import HOST_NAME, Browsers

COMMANDS = 300


class CountingRelay(socketserver.ThreadingTCPServer):
    """This stands between a browser and a server, and counts all that the server sends: headers, files and frames."""

    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.sent: list[int] = []
        self._port = port
        self._browsers: list[socket.socket] = []

    def finish_request(self, browser: socket.socket, _: object) -> None:
        self._browsers.append(browser)
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            while data := (ready := select.select([browser, server], [], [])[0][0]).recv(2**16):
                if ready is server:
                    self.sent.append(len(data))
                (browser if ready is server else server).sendall(data)

    def cut(self) -> None:
        while self._browsers:
            with suppress(OSError):
                self._browsers.pop().shutdown(socket.SHUT_RDWR)

    def kb_until_quiet(self, page: Page) -> float:
        """What has been sent since the last count, once the page shows the table and has had nothing for a second."""
        expect(page.locator(".dock")).to_be_visible()
        counted = -1
        while counted != len(self.sent) or not self.sent:
            counted = len(self.sent)
            page.wait_for_timeout(1000)
        total, self.sent = sum(self.sent), []
        return total / 1000


@contextmanager
def relay_to(port: int) -> Iterator[CountingRelay]:
    with CountingRelay(port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
            relay.cut()


def join(rules: str) -> Figures:
    """The player is the one whose turn it is, so their menu is counted too."""
    fight = OfflineFight(rules)
    for played, (seat, by, step) in enumerate(fight.commands()):
        if played >= COMMANDS and by in PARTY[rules] and not fight.table.encounter.waiting:
            break
        fight.take(seat, by, step)
    with running() as rig, relay_to(rig.nodes[0].port) as relay:
        table = rig.host(fight.log("joining"))
        link = f"http://{HOST_NAME}:{relay.server_address[1]}/t/{table['id']}#{rig.invite(table, seat)}"
        with chromium() as browser:
            page = Browsers(browser, rig.nodes[0]).join(link).page
            first = relay.kb_until_quiet(page)
            relay.cut()
            rejoin = relay.kb_until_quiet(page)
            page.reload()
            return {"first_load_kb": first, "rejoin_kb": rejoin, "reload_kb": relay.kb_until_quiet(page)}
