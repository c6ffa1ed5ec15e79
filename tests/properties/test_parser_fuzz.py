"""Spoiled input is read or refused in words, with work that grows no faster than it does.

Calls are counted here. `python -m benchmarks.parser_fuzz` times the same inputs, and so sees inside a regex too.
"""

import sys
from itertools import count

import pytest

from tests.support.parser_fuzz import READERS, spoiled

SLOW = ("encounter", "character", "workbook", "roster", "definition")


def calls(reader, content):
    made = count()
    sys.setprofile(lambda *_: next(made))
    try:
        reader.try_on(content)
    finally:
        sys.setprofile(None)
    return next(made)


@pytest.mark.parametrize("name", READERS)
def test_a_reader_neither_crashes_nor_slows_down(name):
    reader = READERS[name]
    reader.try_on(reader.sample)
    sound = calls(reader, reader.sample)
    for case in spoiled(reader.sample, 12 if name in SLOW else 80):
        reader.try_on(case.of(1))
        assert calls(reader, case.of(160)) <= 6 * calls(reader, case.of(40)) + 2 * sound + 1_000, case
