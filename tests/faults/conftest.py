from contextlib import ExitStack

import pytest

from tests.support.processes import Server


@pytest.fixture
def start_node(tmp_path):
    """Starts one more server on each call. None may log an error, unless it is `failing`."""
    nodes, sound = [], []
    with ExitStack() as running:

        def start(*flags, failing=False, **how):
            nodes.append(running.enter_context(Server(tmp_path / f"node-{len(nodes)}", *flags, **how)))
            sound.extend([] if failing else nodes[-1:])
            return nodes[-1]

        yield start
    assert [error for node in sound for error in node.errors] == []
