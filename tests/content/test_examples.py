"""The example encounters are fit to start with, and their scripts do not depend on luck."""

from collections import Counter

import pytest

from counterturn_server.cli.playing import START
from counterturn_server.cli.script_target import LocalTarget
from counterturn_server.importers.examples import examples
from counterturn_server.systems import SYSTEMS

PLAYS = 50


def test_each_system_has_an_example():
    assert {example.system.name for example in examples().values()} == set(SYSTEMS)


@pytest.mark.parametrize("name", examples())
def test_an_example_sets_three_characters_against_three_or_four_foes_at_a_time(name):
    sheets = examples()[name].setup.combatants
    groups = Counter(sheet.group for sheet in sheets if sheet.side == "foes")
    assert [sheet.side for sheet in sheets].count("party") == 3
    assert max(groups.values()) in (3, 4)


@pytest.mark.parametrize("name", examples())
def test_a_script_is_legal_however_the_dice_fall(name):
    example = examples()[name]
    for _ in range(PLAYS):
        table = LocalTarget(example, guest=None)
        for step in (START, *example.script):
            assert table.take(step) is None, "\n".join(line.text for line in table.new_lines())
        assert table.view().waiting is None
