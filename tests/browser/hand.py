"""Taps that come too soon, for the tests of the tap guard.

A hasty tap is delivered once the page has fully answered what came before it, which is the worst case, and is dated
back to the moment at which a hand would have made it. So no test depends on how fast the machine is.
"""

from playwright.sync_api import expect

# Counts the clicks that get past the guard, and the requests that change something.
WATCH = """() => {
    if (window.seen) return;
    window.seen = { clicks: 0, requests: 0 };
    document.addEventListener("click", ({ target }) => { seen.clicks += !!target.closest(CONTROLS); }, true);
    const CONTROLS = "button, a, summary, label, [role=application]";
    const [send, request] = [WebSocket.prototype.send, fetch];
    WebSocket.prototype.send = function (text) {
        seen.requests += ["act", "invite"].includes(JSON.parse(text).type);
        send.call(this, text);
    };
    window.fetch = (address, options) => {
        seen.requests += (options?.method ?? "GET") !== "GET";
        return request(address, options);
    };
}"""
NEXT_FRAME = "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))"


class Hand:
    """A finger or a mouse on one page."""

    def __init__(self, page):
        self.page = page
        self._touch = page.evaluate("navigator.maxTouchPoints > 0")

    def double_tap(self, control, then=None):
        """Taps a control or a point, waits until `then` is visible, and taps the same spot 200 ms after the first.

        Gives the number of requests that the two made. The second must reach no control.
        """
        self.page.evaluate(WATCH)
        spot = control if isinstance(control, list) else self.spot_of(control)
        before = self.page.evaluate("seen")
        self.tap(spot)
        if then is not None:
            expect(then).to_be_visible()
        assert not self.tap(spot, at="lastPressAt + 200"), "The second tap reached a control."
        return self.page.evaluate("seen.requests") - before["requests"]

    def tap(self, spot, at="undefined"):
        """Taps a point, dated by the script `at`. Says whether the tap reached a control."""
        self.page.evaluate(WATCH)
        self.page.evaluate(f"async () => {{ await {NEXT_FRAME}; window.nextPressAt = {at}; }}")
        before = self.page.evaluate("seen.clicks")
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*spot)
        self.page.evaluate(NEXT_FRAME)
        return self.page.evaluate("seen.clicks") > before

    def spot_of(self, control):
        expect(control).to_be_enabled()
        control.scroll_into_view_if_needed()
        self.page.evaluate(NEXT_FRAME)
        box = control.bounding_box()
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]

    def now(self):
        return self.page.evaluate("performance.now()")
