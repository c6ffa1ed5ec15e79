import re
import shutil
import sys

import httpx

from tests.packaging.running import run
from tests.support.processes import PATIENCE, Server

INSTALLING, BUILDING = "Installing", "Building"


def test_start_installs_only_after_a_change_and_never_serves_a_stale_bundle(sources, tmp_path):
    start = (sys.executable, sources / "scripts" / "start")

    def work_done():
        return re.findall(f"==> ({INSTALLING}|{BUILDING})", run(*start, "--help", cwd=tmp_path).stderr)

    assert work_done() == [INSTALLING]
    assert work_done() == []

    shutil.rmtree(sources / "server" / "counterturn_server" / "static")
    assert work_done() == [BUILDING]

    with (sources / "clients" / "web" / "src" / "app.tsx").open("a") as source:
        source.write('document.title = "freshly edited";\n')
    assert work_done() == [BUILDING]
    with Server(tmp_path / "server", program=start) as server:
        assert "freshly edited" in httpx.get(f"{server.url}/static/app.js", trust_env=False, timeout=PATIENCE).text
