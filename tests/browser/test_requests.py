"""What a page asks of the server, and what it shows while an answer is late."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.replay_page import reload

# Nobody falls, and nobody is asked anything but Ada, for her defense.
APART = """
title = "Apart"
rules = "action-points"
map = '''
........
........
........
'''
weapons.sword = { kind = "one_handed", damage = "1d1", stat = "str", skill = "swords" }
sheets.fencer = { main_hand = "sword", bonus_ap = 20 }
sheets.foe = { main_hand = "sword", bonus_ap = 20, side = "foes", orders.defense = "never" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [0, 0], initiative = 15, template = "fencer" },
  { id = "bram", name = "Bram", at = [3, 0], initiative = 9, template = "foe" },
  { id = "dov", name = "Dov", at = [5, 2], initiative = 8, template = "foe" },
]
"""


class Wire:
    """Stands between a page and the server. It lists the page's requests, and can hold back the answers to `menu`."""

    def __init__(self, seat):
        self.seat, self.requests, self.held, self.holding = seat, [], [], False
        seat.page.route_web_socket("**/ws", self._connect)
        reload(seat)

    def _connect(self, page_side):
        self.page_side, server = page_side, page_side.connect_to_server()

        def ask(text):
            self.requests.append(json.loads(text)["type"])
            server.send(text)

        def answer(text):
            if self.holding and json.loads(text)["type"] == "menu":
                self.held.append(text)
            else:
                page_side.send(text)

        page_side.on_message(ask)
        server.on_message(answer)

    def taken(self):
        """The requests since the last call. The page's timers run first."""
        self.seat.page.evaluate("new Promise(done => setTimeout(done))")
        requests, self.requests = self.requests, []
        return [request for request in requests if request not in ("hello", "ping")]

    def hold(self, count):
        """Waits until so many answers are held back."""
        while len(self.held) < count:
            self.seat.page.evaluate("new Promise(done => setTimeout(done, 10))")

    def release(self):
        self.page_side.send(self.held.pop(0))

    def release_all(self):
        self.holding = False
        while self.held:
            self.release()


@pytest.fixture
def apart(browsers):
    gm, ada = browsers.start_with_ada(APART)
    ada_wire, gm_wire = Wire(ada), Wire(gm)
    shows_dots(ada)
    return gm, ada, gm_wire, ada_wire


def shows_dots(seat):
    seat.settle()
    expect(seat.page.locator(".reachable")).not_to_have_attribute("d", "")


def test_a_plain_turn_and_an_answer_ask_for_nothing_but_the_routes_that_are_shown(apart):
    gm, ada, gm_wire, ada_wire = apart
    assert ada_wire.taken() == ["routes"]

    ada.tap((3, 0))
    expect(ada.form).to_contain_text("Tap again")
    assert ada_wire.taken() == []
    ada.confirm()
    shows_dots(ada)
    assert ada_wire.taken() == ["act", "routes"]

    ada.attack((3, 0))
    shows_dots(ada)
    assert ada_wire.taken() == ["act", "routes"]
    assert gm_wire.taken() == []

    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Bram’s turn")
    shows_dots(gm)
    gm.page.keyboard.press("Enter")
    expect(gm.headline).to_have_text("Dov’s turn")
    shows_dots(gm)
    assert gm_wire.taken() == ["routes", "act", "routes"]

    gm.tap(gm.tile_of("ada"))
    expect(ada.option("pass")).to_be_visible()
    gm.settle()
    assert gm_wire.taken() == ["act", "act"]
    ada.choose("pass")
    expect(gm.headline).to_have_text("Dov’s turn")
    ada.settle()
    assert ada_wire.taken() == ["act", "act"]


def test_more_is_fetched_when_it_is_opened_and_again_after_each_entry_until_it_is_folded(apart):
    gm, ada, _, wire = apart
    wire.taken()
    ada.button("More").click()
    expect(ada.option("drop")).to_be_visible()
    assert wire.taken() == ["menu"]

    wire.holding = True
    gm.say("Take your time")
    wire.hold(1)
    expect(ada.option("drop")).to_be_visible()
    wire.release_all()

    ada.button("Less").click()
    gm.say("But not all night")
    expect(ada.page.locator(".table")).to_contain_text("But not all night")
    assert wire.taken() == ["menu"]


def test_an_answer_that_an_entry_has_overtaken_is_never_shown(apart):
    gm, ada, _, wire = apart
    wire.holding = True
    ada.button("More").click()
    wire.hold(1)
    gm.act_for("Ada")
    gm.choose_from_more("drop")
    expect(gm.story()).to_contain_text("drops")
    wire.hold(2)

    wire.release()
    gm.say("Oops")
    expect(ada.page.locator(".table")).to_contain_text("Oops")
    expect(ada.dock).to_contain_text("Loading…")
    wire.release_all()
    expect(ada.option("pick_up")).to_be_visible()
    expect(ada.option("drop")).to_have_count(0)

    wire.holding = True
    gm.page.get_by_role("button", name="Undo").click()
    expect(ada.dock).to_contain_text("Loading…")
    expect(ada.option("pick_up")).to_have_count(0)
    wire.release_all()
    expect(ada.option("drop")).to_be_visible()


def test_a_form_from_more_outlasts_chat_and_a_new_socket_and_is_sent(apart):
    gm, ada, _, wire = apart
    ada.choose_from_more("custom")
    ada.form.get_by_role("textbox").first.fill("I salute")
    wire.holding = True
    gm.say("Go on")
    wire.hold(1)
    wire.release()
    wire.page_side.close()
    wire.hold(1)
    wire.release_all()

    ada.confirm()

    expect(gm.story()).to_contain_text("I salute")


def test_the_gms_tap_waits_for_the_options_of_the_player_that_it_acts_for(apart):
    gm, _, wire, _ = apart
    wire.holding = True
    gm.tap((1, 1))
    wire.hold(1)

    wire.release_all()

    expect(gm.form).to_contain_text("Tap again")


def test_the_gm_is_shown_the_options_of_a_player_who_is_offline(apart):
    gm, ada, _, _ = apart
    expect(gm.button("Act for Ada")).to_be_visible()
    ada.page.close()
    gm.choose("end_turn")
    expect(gm.headline).to_have_text("Bram’s turn")
