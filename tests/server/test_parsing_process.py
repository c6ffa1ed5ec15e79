"""Large input is parsed in another process, with the same outcome."""

import pytest

from counterturn_domain.stopping import Stopped, StopRequest
from counterturn_projections.wire.lobby import Source
from counterturn_server.importers.documents import parsed
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.ops.limits import Busy
from counterturn_server.ops.parsing_process import LARGE, parse_apart
from counterturn_server.web.bodies import decoded

PADDING = " " * LARGE


def test_a_large_file_or_body_reads_as_a_small_one_does():
    assert parsed('{"title": "Café", "at": [1, 2.5]}' + PADDING, "json") == {"title": "Café", "at": [1, 2.5]}
    assert parse_apart(decoded, f'{{"example": "duel"}}{PADDING}'.encode(), Source) == Source(example="duel")


def test_a_large_file_is_refused_as_a_small_one_is():
    with pytest.raises(UnusableFile, match="the key 'a' is given twice"):
        parsed('{"a": 1, "a": 2}' + PADDING, "json")


def test_a_parser_that_never_ends_is_stopped():
    def work():
        request.made = True
        parse_apart(exec, f"import threading; threading.Event().wait() #{PADDING}", {})

    request = StopRequest()
    with pytest.raises(Stopped):
        request.run(work)


def test_a_parser_that_dies_is_reported():
    with pytest.raises(Busy, match="could not be read"):
        parse_apart(exec, f"import os; os._exit(1) #{PADDING}", {})
