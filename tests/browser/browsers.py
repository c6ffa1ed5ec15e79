"""The devices around one server, which they reach over plain http by a made-up name, as phones reach a laptop."""

from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.support.processes import PATIENCE

HOST_NAME = "table.test"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}

# A test clicks the moment that a control is there, which the page's tap guard takes for a slip. So each press is
# dated a second after the one before, and a second from now at least, as if a person had looked before tapping.
# The tests of the guard set `nextPressAt` to date one press themselves.
UNHURRIED = """{
    window.lastPressAt = 0;
    const postdate = (press) => {
        window.lastPressAt = window.nextPressAt ?? Math.max(window.lastPressAt, performance.now()) + 1000;
        window.nextPressAt = undefined;
        Object.defineProperty(press, "timeStamp", { value: window.lastPressAt });
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, postdate, true);
}"""
# As if a phone's owner had already dismissed the note that its screen may sleep.
KNOWS_OF_SLEEP = """if (location.protocol === "http:") localStorage.setItem("counterturn.knowsOfSleep", "true")"""


class Browsers:
    def __init__(self, chromium, server):
        self.server = server
        self.url = f"http://{HOST_NAME}:{server.port}"
        self.console_errors = []
        self._chromium = chromium
        self._devices = []

    def visit(self, url, device=LAPTOP, *, knows_of_sleep=True):
        """Opens a page on a device that has not been here before."""
        browser = self._chromium.new_context(**device)
        browser.set_default_timeout(PATIENCE * 1000)
        browser.add_init_script(UNHURRIED)
        if knows_of_sleep:
            browser.add_init_script(KNOWS_OF_SLEEP)
        browser.on("console", lambda message: message.type == "error" and self.console_errors.append(message.text))
        browser.on("weberror", lambda thrown: self.console_errors.append(thrown.error.stack))
        self._devices.append(browser)
        page = browser.new_page()
        page.goto(url)
        return page

    def lobby(self, device=LAPTOP):
        page = self.visit(f"{self.url}/#host={self.server.host_key}", device)
        expect(page.get_by_role("heading", name="New table")).to_be_visible()  # Only now is the key stored.
        return page

    def host(self, encounter, device=LAPTOP):
        """Opens a table from the text of an encounter file. Gives the GM's seat."""
        page = self.lobby(device)
        bring_file(page, encounter)
        return self.seated(page, device)

    def host_example(self, title, device=LAPTOP):
        page = self.lobby(device)
        page.get_by_role("button", name=title).click()
        return self.seated(page, device)

    def join(self, link, device=PHONE):
        return self.seated(self.visit(link, device), device)

    def start_with_ada(self, encounter, device=PHONE):
        gm = self.host(encounter)
        ada = self.join(gm.invite("Ada"), device)
        gm.start()
        expect(ada.headline).to_have_text("Your turn, Ada")
        return gm, ada

    def excuse(self, words):
        """Drops what Chromium itself logs about a request that the test made fail."""
        self.console_errors[:] = [error for error in self.console_errors if words not in error]

    def close(self):
        for browser in self._devices:
            browser.close()

    def seated(self, page, device=PHONE):
        expect(page.locator(".dock, .tv")).to_be_visible()
        return Seat(page, touch=device.get("has_touch", False))


def bring_file(page, encounter):
    file = {"name": "encounter.toml", "mimeType": "text/plain", "buffer": encounter.encode()}
    page.get_by_label("Open an encounter file").set_input_files(file)
