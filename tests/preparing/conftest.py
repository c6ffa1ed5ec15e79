import httpx
import pytest

from tests.support.processes import PATIENCE


@pytest.fixture
def api(server):
    """The preparation API, with the host key."""
    headers = {"Authorization": f"Bearer {server.host_key}"}
    with httpx.Client(
        base_url=f"{server.url}/api/preparing", headers=headers, trust_env=False, timeout=PATIENCE
    ) as api:
        yield api
