"""The rule that docs/extending.md adds works as the page prints it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import counterturn_domain
from tests.support.extending import PAGE, printed


def test_one_new_file_adds_a_rule(tmp_path):
    shutil.copytree(Path(counterturn_domain.__file__).parent, tmp_path / "counterturn_domain")
    [module] = re.findall(r"Save it as `domain/(.*?)`", PAGE)
    (tmp_path / module).write_text(printed(module), encoding="utf-8")
    (tmp_path / "grit.toml").write_text(printed("grit.toml"), encoding="utf-8")

    def play(*flags):
        command = sys.executable, "-m", "counterturn_server", "play", "grit.toml", *flags
        variables = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=variables, check=True, capture_output=True, text=True).stdout

    _, *lines = map(json.loads, play("--json").splitlines())
    assert [
        (line["combatants"]["ada"]["pain"], line["combatants"]["ada"]["ap"], line["refused"]) for line in lines
    ] == [
        (3, 20, None),
        (0, 12, None),
        (0, 12, "Ada is in no pain (H1)."),
    ]
    assert "Ada shakes off the pain" in play()
