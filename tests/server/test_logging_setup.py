import json
import subprocess
import sys

AWKWARD = "é\n\u2028\x9b\ud800"
PROGRAM = f"""
import logging, structlog
from counterturn_server.ops.logging_setup import start_logging
start_logging()
for cause in {("plain", AWKWARD[:-1], AWKWARD)!a}:
    structlog.get_logger().warning("said", cause=cause)
logging.getLogger("library").critical("said", exc_info=ValueError("why"))
"""


def test_the_log_is_a_line_of_json_in_ascii_whatever_it_quotes():
    output = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, check=True).stderr.decode("ascii")
    *ours, theirs = map(json.loads, output.splitlines())
    assert [line["cause"] for line in ours] == ["plain", AWKWARD[:-1], AWKWARD]
    assert (ours[0]["level"], theirs["level"], theirs["exception"]) == ("warning", "critical", "ValueError: why")
