"""A real nginx on loopback, with the recipe that the docs give."""

import shutil
from pathlib import Path

from tests.support.processes import Process, reserved_port

RECIPE = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text(encoding="utf-8")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    """It serves the `nodes` in turn under /counterturn/. Every other path is another site's, and gets 410."""

    def __init__(self, folder):
        super().__init__(folder)
        self.port = reserved_port()
        self.nodes = []

    def start(self):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if program is None:
            raise RuntimeError("These tests need nginx on PATH. scripts/test installs it.")
        upstream = " ".join(f"server 127.0.0.1:{node.port} max_fails=0;" for node in self.nodes)
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {{}}
            http {{
                access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)}
                upstream nodes {{ {upstream} }}
                server {{
                    listen 127.0.0.1:{self.port};
                    location / {{ return 410; }}
                    {RECIPE.replace("127.0.0.1:8000", "nodes")}
                }}
            }}""")
        self._launch((program, "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"), "getrlimit|nginx/")
