"""Every rule has an id of its own, and a test."""

import ast
from collections import Counter
from pathlib import Path

from counterturn_server.systems import SYSTEMS

ROOT = Path(__file__).parents[2]
IDS = {rule for system in SYSTEMS.values() for rule in system.rules} - {"GM"}


def calls(folder, pattern, name):
    """Read from the source, so that it does not matter which tests are being run."""
    for path in (ROOT / folder).rglob(pattern):
        if f"{name}(" in (source := path.read_text(encoding="utf-8")):
            nodes = ast.walk(ast.parse(source))
            yield from (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == name)


def test_every_rule_is_written_once_and_the_numbers_have_no_gap():
    written = Counter(ast.literal_eval(call.args[0]) for call in calls("domain", "*.py", "Rule"))
    assert written == dict.fromkeys((*IDS, "GM"), 1)
    counts = Counter(rule[0] for rule in IDS)
    assert {f"{letter}{number + 1}" for letter, count in counts.items() for number in range(count)} == IDS


def test_every_rule_has_a_test_and_no_test_names_an_unknown_rule():
    marked = (part for call in calls("tests", "test_*.py", "rule") for part in call.args)
    assert {part.value for part in marked if isinstance(part, ast.Constant) and part.value[1:].isdigit()} == IDS
