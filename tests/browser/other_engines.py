"""Drives the system's WebKit and Firefox, which Playwright cannot, with the few WebDriver commands that we need."""

import json
import os
import re
import select
import signal
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import httpx

from tests.browser.browsers import HOST_NAME
from tests.support.processes import PATIENCE, free_port


def until(attempt):
    """Tries until the answer is true, and gives it."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(OSError, httpx.TransportError):
            if answer := attempt():
                return answer
        assert time.monotonic() < deadline, "The browser never got there."
        time.sleep(0.05)


@contextmanager
def http_proxy(server_port):
    """Gives the port of a proxy that leads the made-up name to the server, and nothing else anywhere."""
    host = f"{HOST_NAME}:{server_port}".encode()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            browser = self.request
            with suppress(OSError):
                request = browser.recv(2**16, socket.MSG_PEEK).partition(b"\r")[0]
                if host not in request:
                    return
                with socket.create_connection(("127.0.0.1", server_port)) as server:
                    if request.startswith(b"CONNECT"):
                        browser.recv(2**16)
                        browser.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                    while sent := (ready := select.select([browser, server], [], [])[0][0]).recv(2**16):
                        if ready is server:
                            browser.sendall(sent)
                        else:  # A request to a proxy has the whole URL in its first line.
                            server.sendall(re.sub(rb"^([A-Z]+ )(?:http|ws)://[^/]+", rb"\1", sent))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()


@contextmanager
def running(command, home, **variables):
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {"HOME": str(home), "TMPDIR": str(home), **variables}
    with (home / "browser.txt").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Driver:
    """`send` takes a command's name in WebDriver and in Marionette, and its parameters."""

    def __init__(self, send):
        self._send = send

    def visit(self, url):
        self._send("url", "Navigate", {"url": url})

    def evaluate(self, script):
        return self._send("execute/sync", "ExecuteScript", {"script": script, "args": []})

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *presses]}
        self._send("actions", "PerformActions", {"actions": [mouse]})


@contextmanager
def webkit(home, proxy_port):
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # A proxy in the session's capabilities would not be used for WebSockets.
    proxy = {
        "GIO_USE_PROXY_RESOLVER": "libproxy",
        "no_proxy": "127.0.0.1",
        "http_proxy": f"http://127.0.0.1:{proxy_port}",
    }
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
    with running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1", **proxy), http:

        def post(path, body):
            answer = http.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        session = until(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        yield Driver(lambda name, _, body: post(f"/session/{session}/{name}", body))


@contextmanager
def firefox(home, proxy_port):
    port = free_port()
    preferences = {
        "marionette.port": port,
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
    }
    (home / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(it)});\n' for name, it in preferences.items())
    )
    with running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
        connection = until(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE))
        with connection, connection.makefile("rb") as answers:

            def read():
                return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":")))))

            def send(_, name, body):
                message = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = read()
                assert error is None, error
                return result.get("value")

            read()
            send(None, "NewSession", {})
            yield Driver(send)
