import json
import re
import shutil
import sys
import tomllib

import httpx

from tests.packaging.running import ROOT, run
from tests.support.processes import PATIENCE, Server


def test_a_wheel_installed_elsewhere_serves_the_page_and_plays_the_examples(sources, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, sources, cwd=tmp_path)
    shutil.rmtree(sources)
    [wheel] = tmp_path.glob("*.whl")
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv, cwd=tmp_path)
    run(venv / "bin" / "pip", "install", "--constraint", ROOT / "constraints.txt", wheel, cwd=tmp_path)
    counterturn = venv / "bin" / "counterturn"

    examples = sorted(venv.glob("lib/*/site-packages/counterturn_server/examples/*.toml"))
    assert [it.name for it in examples] == sorted(it.name for it in ROOT.glob("examples/*.toml"))

    with (
        Server(tmp_path / "server", program=[counterturn]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as browser,
    ):
        assets = re.findall(r'(?:src|href)="(static/[^"]+)"', browser.get("/").raise_for_status().text)
        assert any(asset.partition("?")[0].endswith(".js") for asset in assets)
        for asset in assets:
            assert browser.get(asset).raise_for_status().content
        for example in examples:
            assert server.open_table(example=example.stem)["title"] in example.read_text(encoding="utf-8")
    assert server.errors == []

    for example in examples:
        lines = run(counterturn, "play", example, "--json", cwd=tmp_path).stdout.splitlines()
        script = tomllib.loads(example.read_text(encoding="utf-8")).get("script", ())
        assert len(lines) == 1 + len(script)
        assert {json.loads(line)["refused"] for line in lines} == {None}
