"""Every rule is in a rulebook, and has a test."""

import ast
from pathlib import Path

from counterturn_domain.action_points import rulebook as action_points
from counterturn_domain.counter_actions import rulebook as counter_actions
from counterturn_domain.engine import rulebook as common
from counterturn_domain.engine.mechanics import rules as mechanics
from counterturn_domain.engine.rule import Rule
from counterturn_domain.readying import rulebook as readying

IDS = {f"{letter}{number}" for letter, last in {"G": 22, "A": 30, "C": 39}.items() for number in range(1, last + 1)}
IDS |= {"G40", "G41", "G42"}
RULES = [
    (name, value)
    for book in (common, mechanics, readying, action_points, counter_actions)
    for name, value in vars(book).items()
    if isinstance(value, Rule) and value is not common.GM
]


def marked_ids():
    """Read from the source, so that it does not matter which tests are being run."""
    for path in Path(__file__).parent.glob("test_*.py"):
        for test in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
                for mark in test.decorator_list:
                    if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "rule":
                        yield from map(ast.literal_eval, mark.args)


def test_the_rulebooks_hold_every_rule_once_under_its_own_id():
    assert sorted(rule.id for _, rule in RULES) == sorted(IDS)
    assert [name for name, rule in RULES if name != rule.id] == []


def test_every_rule_has_a_test_and_no_test_names_an_unknown_rule():
    assert set(marked_ids()) == {rule.id for _, rule in RULES}
