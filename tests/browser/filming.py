"""Scenes whose pictures come out the same however busy the machine is: their dice are seeded, and time is stopped."""

import shutil
from contextlib import ExitStack
from io import BytesIO

from anyio.from_thread import start_blocking_portal
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from counterturn_client import Client
from counterturn_projections.wire.messages import Taken
from tests.browser.browsers import Browsers
from tests.browser.conftest import FLAGS, PROGRAMS
from tests.support.processes import Server
from tests.support.seeded_server import SEEDED, nonce_for

ANIMATE = """ms => {
    for (const animation of document.getAnimations()) {
        const time = animation.currentTime + ms;
        animation.currentTime = Math.min(time, animation.effect.getComputedTiming().endTime);
    }
}"""
TICK_MS = 60
LONGEST_MS = 20_000


class Studio(ExitStack):
    """A seeded server that keeps its data in `folder`, and a browser."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def __enter__(self):
        self.server = self.enter_context(Server(self._folder, program=SEEDED))
        self.portal = self.enter_context(start_blocking_portal())
        program = next(filter(None, map(shutil.which, PROGRAMS)))
        chromium = self.enter_context(sync_playwright()).chromium.launch(executable_path=program, args=FLAGS)
        self.browsers = Browsers(chromium, self.server)
        return self


class Scene:
    """A table at which the GM declares for everybody. `source` is `example=ID` or `text=TOML`."""

    def __init__(self, studio, **source):
        self._studio = studio
        self._table = studio.server.open_table(**source)
        client = Client(studio.server.url, self._table["id"], self._table["secret"])
        self.gm = studio.enter_context(studio.portal.wrap_async_context_manager(client))

    def play(self, by, do, dice=(), **fields):
        """Takes a step. `dice` are the first that it rolls in the open, each as (sides, face)."""
        act = self.gm.compose(by, {"do": do, **fields})
        reply = self._studio.portal.call(self.gm.request, replace(act, nonce=nonce_for(act.commitment, dice)))
        assert isinstance(reply, Taken), reply

    def gm_screen(self, device):
        return self._screen(self._table["secret"], device)

    def player_screen(self, who, device):
        return self._screen(self._studio.portal.call(self.gm.invite, who).secret, device)

    def tv(self, device, part="all"):
        link = self._studio.portal.call(lambda: self.gm.invite(role="spectator"))
        return self._screen(link.secret, device, f"?tv={part}")

    def _screen(self, secret, device, query=""):
        browsers = self._studio.browsers
        page = browsers.visit("about:blank", device)
        page.clock.install()
        page.goto(f"{browsers.url}/t/{self._table['id']}{query}#{secret}")
        return Screen(self, browsers.seated(page, device))


class Screen:
    """A seat's page, whose timers and animations move only when it is told to run."""

    def __init__(self, scene, seat):
        self.seat, self.page = seat, seat.page
        self._scene = scene
        self.page.wait_for_load_state("networkidle")
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)
        self._devtools = self.page.context.new_cdp_session(self.page)
        self._devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def run(self, ms):
        """Waits for the table's latest entry, and lets so much time pass."""
        expect(self.page.locator("[data-entry]").first).to_have_attribute("data-entry", str(self._scene.gm.head.n))
        for done in range(0, ms, TICK_MS):
            tick = min(TICK_MS, ms - done)
            self.page.evaluate(ANIMATE, tick)
            self.page.clock.run_for(tick)

    def rest(self):
        """Runs until all has been played."""
        self.run(0)
        self.page.clock.run_for(LONGEST_MS)
        self.page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # Sizes are observed only as it is drawn.
        self.page.clock.run_for(1000)
        self.page.evaluate(ANIMATE, LONGEST_MS)
        return self

    def film(self, ms, every):
        """The frames of so long a time."""
        frames = []
        for _ in range(ms // every):
            self.run(every)
            frames.append(self.picture())
        return frames

    def picture(self):
        return _opened(self.page.screenshot())


def picture_of(page_or_part):
    """A picture of a page whose time runs, once its icons have come and its animations have ended."""
    getattr(page_or_part, "page", page_or_part).wait_for_load_state("networkidle")
    return _opened(page_or_part.screenshot(animations="disabled"))


def _opened(png):
    return Image.open(BytesIO(png)).convert("RGB")
