"""With `--lan` on a machine with several addresses, the GM picks the one that phones can reach."""

import sys

from playwright.sync_api import expect

from tests.browser.browsers import Browsers
from tests.browser.encounters import DUEL
from tests.support.processes import Server

# The server still listens on loopback alone.
ON_TWO_NETWORKS = """
from counterturn_server.cli import main, serving
serving._lan_origins = lambda _: ("http://10.0.0.23:8000", "http://192.168.56.1:8000")
main()"""


def test_the_picked_address_is_in_the_code_and_in_every_later_link(chromium, tmp_path):
    script = tmp_path / "on_two_networks.py"
    script.write_text(ON_TWO_NETWORKS)
    with Server(tmp_path, "--lan", "--host", "127.0.0.1", program=(sys.executable, script)) as server:
        browsers = Browsers(chromium, server)
        browsers.url = server.url
        gm = browsers.host(DUEL)
        assert gm.invite("Ada").startswith("http://10.0.0.23:8000/t/")
        gm.pane.get_by_role("button", name="Show the QR code").click()
        code = gm.page.locator(".qr path")
        before = code.get_attribute("d")
        gm.page.get_by_label("try another address").select_option("192.168.56.1:8000")
        expect(code).not_to_have_attribute("d", before)
        assert gm.take_link().startswith("http://192.168.56.1:8000/t/")
        assert gm.invite("Cleo").startswith("http://192.168.56.1:8000/t/")
        browsers.close()
    assert browsers.console_errors == []
