"""What older browsers and phones lack, simulated in Chromium, and the checks that keep new code to them."""

import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, SMALL_PHONE
from tests.browser.encounters import DUEL

WEB = Path(__file__).parents[2] / "clients" / "web"
LIKE_OBS = 'for (const name of ["toReversed", "toSorted", "toSpliced", "with"]) delete Array.prototype[name];'
# Each rule that applies to something on the page, and that Chromium 103 would drop or ignore part of.
TOO_NEW_FOR_OBS = r"""() => {
    const rules = (list) => [...list].flatMap((rule) =>
        rule.media ? (matchMedia(rule.media.mediaText).matches ? rules(rule.cssRules) : []) : [rule]);
    return [...document.styleSheets].flatMap((sheet) => rules(sheet.cssRules))
        .filter((rule) => /:has\(|\ddvh|[{;] (translate|scale|rotate):/.test(rule.cssText))
        .filter(({ selectorText }) => !selectorText || [...document.querySelectorAll(selectorText)]
            .some((it) => it.checkVisibility() && it.getBoundingClientRect().height > 0))
        .map((rule) => rule.cssText);
}"""
LIKE_AN_IPHONE_OVER_HTTPS = """
    navigator.audioSession = { type: "auto" };
    window.locks = [];
    const lock = () => ({ released: false, async release() { this.released = true; } });
    navigator.wakeLock = { request: async () => locks[locks.push(lock()) - 1] };"""


def reloaded_with(seat, script):
    seat.page.add_init_script(script)
    seat.page.reload()
    expect(seat.headline).to_be_visible()
    return seat.page


def test_obs_follows_a_walk_and_a_prompt_on_a_clear_ground(browsers, duel):
    gm, ada = duel
    tv = browsers.join(gm.invite("a spectator").replace("#", "?tv=clear#"), LAPTOP)
    reloaded_with(tv, LIKE_OBS)
    ada.walk_to((3, 1))
    ada.attack((3, 2))
    expect(tv.token("ada")).to_have_attribute("data-at", "3,1")
    expect(tv.headline).to_contain_text("Waiting")
    expect(tv.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert tv.page.evaluate(TOO_NEW_FOR_OBS) == []


def test_an_update_that_throws_is_made_good_by_a_snapshot(browsers, duel):
    gm, ada = duel
    gm.page.evaluate("""() => {
        const { entries } = Array.prototype;
        Array.prototype.entries = () => { Array.prototype.entries = entries; throw new Error("planted"); };
    }""")
    ada.walk_to((2, 1))
    expect(gm.token("ada")).to_have_attribute("data-at", "2,1")
    assert ["planted" in error for error in browsers.console_errors] == [True]
    browsers.excuse("planted")


def test_a_phone_on_plain_http_says_once_that_it_may_sleep_and_that_sound_needs_a_tap(browsers):
    page = browsers.visit(browsers.host(DUEL).invite("Ada"), SMALL_PHONE, knows_of_sleep=False)
    sleep, silence = (
        page.get_by_text("cannot keep your screen on without HTTPS"),
        page.get_by_text("Tap to allow sound"),
    )
    expect(sleep).to_be_visible()
    expect(silence).to_be_visible()
    page.get_by_role("button", name="Got it").click()
    expect(silence).to_be_hidden()
    page.reload()
    expect(page.locator(".dock")).to_be_visible()
    expect(sleep).to_be_hidden()


def test_a_phone_that_can_is_kept_awake_again_after_being_hidden_and_chimes_in_silent_mode(duel):
    _, ada = duel
    page = reloaded_with(ada, LIKE_AN_IPHONE_OVER_HTTPS)
    page.locator("h1").click()
    assert page.evaluate("[locks.length, navigator.audioSession.type]") == [1, "playback"]
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_role("button", name="Sound").click()
    assert page.evaluate("[locks.length, navigator.audioSession.type]") == [2, "auto"]


def test_the_check_names_what_an_oldest_browser_lacks_and_passes_a_guarded_use(tmp_path):
    (tmp_path / "new.css").write_text(
        "a {\n  color: color-mix(in srgb, red, blue);\n  top: 1lh;\n}\n@container (width > 1px) {\n}"
    )
    uses = ("crypto.randomUUID()", "AbortSignal.any([])", "Object.groupBy([], String)", "new OffscreenCanvas(1, 1)")
    (tmp_path / "new.ts").write_text(";\n".join([*uses, "crypto.randomUUID?.()", 'new RegExp("(?<=a)")']))
    checked = subprocess.run(["node", "tools/checkBrowsers.js", tmp_path], cwd=WEB, capture_output=True, text=True)
    assert checked.returncode == 1
    assert re.findall(r"new\.ts\((\d)", checked.stdout) == ["1", "2", "3", "4"]
    assert sorted(re.findall(r": (.+) is missing in [cs]", checked.stderr)) == [
        "@container",
        "a lookbehind",
        "color-mix()",
        "lh",
    ]
