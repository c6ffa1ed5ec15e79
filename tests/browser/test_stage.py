"""What is drawn of blows and interrupts. Whoever watches has a clock that moves only when the test says."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP
from tests.browser.encounters import REAL_DICE
from tests.browser.replay_page import Replay, reload
from tests.browser.test_no_map import card, without_map

ROWS = ".stage-layer .interrupt-stack li > span"
RESULTS = ".stage-layer .result"
HELD_UP = ["Ada attacks Bram's torso", "Bram tries to parry", "Bram counters at the head", "Ada decides: defense?"]


def stop_clock(seat):
    """Reloads the page too, so that none of its timers is left on the real clock."""
    seat.page.clock.install(time=0)
    reload(seat)
    seat.page.clock.pause_at(3600)


def film(seat, read):
    """Runs a stopped clock until the stage is at rest. Gives what `read` found, each time that it changed."""
    found = [read()]
    while seat.page.locator(".stage-layer.moving").count():
        seat.page.clock.run_for(200)
        if (now := read()) != found[-1]:
            found.append(now)
    return found


def test_an_interrupted_blow_freezes_under_its_reactions_which_unwind_in_order(browsers, duel):
    gm, ada = duel
    watcher = browsers.join(gm.invite("a spectator"), LAPTOP)
    stop_clock(watcher)
    rows = watcher.page.locator(ROWS)
    ada.attack((3, 2))
    gm.choose("parry")
    gm.choose("counter")
    gm.button("head").click()
    expect(watcher.headline).to_have_text("Waiting for Ada")
    expect(rows).to_have_count(0)  # The prompt has not waited for the stage.
    assert film(watcher, rows.all_text_contents)[-1] == HELD_UP
    expect(watcher.page.locator(".interrupt-stack .foiled > span")).to_have_text(HELD_UP[:1])
    expect(watcher.page.locator(".arrow[data-deed=pending]")).to_have_count(1)
    expect(watcher.token("bram")).to_have_attribute("style", re.compile(r"translate\(2\.\d+px"))

    reload(ada)
    expect(ada.page.locator(ROWS)).to_have_text(HELD_UP)
    ada.choose("dodge")
    expect(ada.page.locator(ROWS)).to_have_count(0)
    ada.tap((1, 2))
    expect(watcher.headline).to_have_text("Ada’s turn")
    assert film(watcher, rows.all_text_contents) == [[*HELD_UP[:3], "Ada tries to dodge"], HELD_UP[:3], HELD_UP[:2], []]
    expect(watcher.page.locator(RESULTS)).to_have_text(["Dodged", "Parried"])
    watcher.page.wait_for_function("document.getAnimations().length === 0")

    replay = Replay.opened_from(ada)
    replay.go_to("Bram counters")
    expect(replay.page.locator(ROWS)).to_have_text(HELD_UP)
    replay.press("Next event")
    expect(replay.page.locator(ROWS).last).to_have_text("Ada tries to dodge")
    replay.press("To the start")
    expect(replay.page.locator(f"{ROWS}, {RESULTS}")).to_have_count(0)


@pytest.mark.parametrize("has_map", [True, False])
def test_a_wound_shows_only_after_its_dice_and_stays_marked_until_it_is_undone(browsers, has_map):
    frail = REAL_DICE.replace('orders.defense = "never"', 'orders.defense = "never", hp.torso = 5')
    gm, ada = browsers.start_with_ada(frail if has_map else without_map(frail))
    ada.page.emulate_media(reduced_motion="reduce")
    gm.page.get_by_role("button", name="Hear the blows").click()

    def enter(*faces):
        expect(ada.form.locator(".die")).to_have_count(len(faces))
        for face in faces:
            ada.dock.locator(".keypad").get_by_role("button", name=face, exact=True).click()
        ada.button("Enter dice").click()

    ada.tap((2, 0)) if has_map else card(ada, "bram").click()
    ada.form.locator("[type=submit]").click()
    expect(ada.button("Roll for me")).to_be_visible()
    enter("17")
    expect(gm.page.locator(RESULTS)).to_have_text(["Hit"])
    stop_clock(gm)
    expect(gm.page.get_by_role("button", name="Hear the blows")).to_have_attribute("aria-pressed", "true")
    enter("6", "2")
    expect(gm.page.locator(".throw text")).to_have_text(["17", "6", "2"])
    fallen = gm.page.locator('.field .out[data-id="bram"]')
    untold = gm.story().locator(".untold")
    frames = film(gm, lambda: (gm.page.locator(RESULTS).last.text_content(), fallen.count(), untold.count()))
    assert frames == [("Hit", 0, 1), ("−8 torso", 0, 1), ("Down", 1, 0)]

    expect(ada.page.locator(".stage-layer.past .result")).to_have_text(["Down"])
    expect(ada.page.locator(".arrow[data-deed=hit]")).to_have_count(1)
    gm.page.clock.resume()
    gm.page.get_by_role("button", name="Undo").click()
    expect(ada.page.locator(RESULTS).filter(has_text="Down")).to_have_count(0)
