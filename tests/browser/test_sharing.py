"""Share this moment: a picture and a text of one exchange, over plain HTTP."""

import json
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.encounters import DUEL
from tests.browser.replay_page import Replay, ask_why, downloaded
from tests.browser.scripted import Scripted
from tests.browser.test_accessibility import assert_usable
from tests.support.pictured import png

GREEN, PINK = (0, 255, 0), (255, 0, 255)
ODD_NAME = "<b>Ada</b> & co"


def ambush(secret, *, no_map=False):
    """Ada fights a bandit. Twins differ in his bonus, his hidden namesakes, and the room behind the wall."""
    floor, encoded = Image.new("RGB", (160, 80), GREEN), BytesIO()
    floor.paste(("red", "blue")[secret], (100, 0, 160, 80))
    floor.save(encoded, "PNG")
    bandit = {"name": "Bandit", "side": "foes", "main_hand": "sword", "initiative": 1}
    combatants = [
        {"id": "ada", "name": ODD_NAME, "side": "party", "at": [2, 1], "initiative": 9, "main_hand": "sword"},
        *(bandit | {"id": f"lurker{n}", "at": [3 + n, 2], "hidden": True} for n in range(1 + secret)),
        bandit | {"id": "bram", "at": [3, 1], "initiative": 5, "skills": {"swords": 1 + secret}},
    ]
    combatants[0]["picture"] = "ada"
    file = {"title": "The ambush", "rules": "action-points", "pictures": {"ada": png(PINK, (64, 64))}}
    if no_map:
        return file | {
            "map": False,
            "combatants": [{key: it for key, it in one.items() if key != "at"} for one in combatants],
        }
    file["pictures"]["floor"] = b64encode(encoded.getvalue()).decode()
    plan = {"width": 8, "height": 4, "walls": [[5, 0, 5, 4]], "picture": {"source": "floor"}}
    return file | {"map": plan, "combatants": combatants}


def countered(browsers, encounter):
    table = Scripted(browsers, json.dumps(encounter), "json")
    table.take("gm", "start")
    table.take("ada", "attack", target="bram", part="torso")
    table.take("bram", "parry", (2, 19))
    table.take("bram", "counter", part="torso")
    table.take("ada", "pass", (18, 5))
    return table


def open_sharing(seat, headline):
    exchange = seat.story().locator("details", has=seat.page.locator("summary", has_text=headline)).last
    exchange.locator("summary").click()
    exchange.get_by_role("button", name="Share this moment").click()
    return seat.page.get_by_role("dialog", name="Share this moment")


def shared(page):
    """The open dialog's text and picture."""
    expect(page.locator(".shared-moment")).to_have_attribute("aria-busy", "false")
    picture = b64decode(page.locator(".shared-moment img").get_attribute("src").removeprefix("data:image/png;base64,"))
    return page.get_by_label("The moment as text").input_value(), picture


def colors_in(picture):
    """The strong colors that cover more than a few pixels."""
    coarse = (
        Image.open(BytesIO(picture)).convert("RGB").point(lambda level: 255 * (level > 200) + 99 * (50 < level <= 200))
    )
    return {color for count, color in coarse.getcolors() if count > 500}


@pytest.mark.parametrize("no_map", [False, True])
def test_the_gm_of_either_twin_gets_the_picture_and_the_text_that_a_spectator_does(browsers, no_map):
    one, other = (countered(browsers, ambush(secret, no_map=no_map)) for secret in (0, 1))
    seats = one.gm(), other.gm(), browsers.seated(browsers.visit(other.link(role="spectator")), {})
    got = []
    for seat in seats:
        open_sharing(seat, "Bandit parries")
        got.append(shared(seat.page))
    text, picture = got[0]
    assert got == [(text, picture)] * 3
    steps = [line for line in text.splitlines() if line[:1].isdigit()]
    assert steps == [
        f"1. {ODD_NAME} attacks Bandit's torso with the sword.",
        "2. Bandit tries to parry with the sword.",
        "3. Bandit counters at the torso.",
    ]
    assert colors_in(picture) & {GREEN, PINK, (255, 0, 0), (0, 0, 255)} == {PINK} | (set() if no_map else {GREEN})


def test_a_phone_saves_the_picture_and_copies_the_text_at_the_table_and_in_the_replay(browsers):
    table = countered(browsers, ambush(0))
    ada = browsers.join(table.link("ada"))
    dialog = open_sharing(ada, "Bandit counters")
    text, picture = shared(ada.page)
    assert ada.page.evaluate("isSecureContext") is False
    assert downloaded(ada.page, "Save picture") == picture
    assert_usable(ada.page)
    dialog.get_by_role("button", name="Copy text").click()
    expect(dialog.get_by_role("button", name="Copied")).to_be_visible()
    dialog.get_by_role("button", name="Close").click()

    table.take("gm", "undo")
    replay = Replay.opened_from(ada)
    replay.go_to("takes 5 damage", under="Bandit")
    replay.press("Share this moment")
    assert shared(replay.page)[0] == text.replace("\n\n", "\n(This was undone.)\n\n")


def test_an_exchange_that_spectators_did_not_see_says_so(browsers):
    table = Scripted(
        browsers,
        DUEL.replace("initiative = 2 }", 'initiative = 20, group = "all" }').replace("= 8,", '= 8, group = "all",'),
    )
    table.take("gm", "start")
    table.take("lurker", "move", path=[[7, 2]])
    gm = table.gm()
    ask_why(gm, "Lurker moves")
    gm.page.get_by_role("dialog").get_by_role("button", name="Share this moment").click()
    expect(gm.page.get_by_role("dialog", name="Share this moment")).to_contain_text("Spectators saw nothing of this")
