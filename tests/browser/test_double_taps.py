"""Every kind of button has one effect when it is tapped twice, and none when it has only just come under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, PHONE, SMALL_PHONE
from tests.browser.encounters import DUEL, REAL_DICE
from tests.browser.hand import Hand

pytestmark = pytest.mark.parametrize("device", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])


def button(within, name):
    return within.get_by_role("button", name=name)


def test_the_buttons_of_a_turn_and_of_a_prompt(browsers, device):
    gm = browsers.host(DUEL.replace("initiative = 8,", 'initiative = 8, orders.defense = "parry",'), device)
    hand, order = Hand(gm.page), gm.dock.get_by_role("group", name="From now on")
    assert hand.double_tap(gm.option("start"), then=gm.option("end_turn")) == 1
    assert hand.double_tap(gm.button("More"), then=gm.button("Less")) == 0
    assert hand.double_tap(gm.button("Less"), then=gm.button("More")) == 0
    assert hand.double_tap(gm.option("attack"), then=gm.form) == 0
    assert hand.double_tap(gm.button("Bram")) == 0
    assert hand.double_tap(gm.button("head")) == 0
    assert hand.double_tap(gm.form.locator("[type=submit]"), then=gm.option("counter")) == 1
    assert hand.double_tap(gm.option("counter"), then=gm.form) == 0
    assert hand.double_tap(gm.button("torso"), then=gm.option("dodge")) == 1
    assert hand.double_tap(gm.option("dodge"), then=gm.form) == 0
    assert hand.double_tap(gm.button("Cancel"), then=order) == 0
    expect(button(order, "Ask")).to_have_attribute("aria-pressed", "true")
    assert hand.double_tap(gm.option("pass"), then=gm.option("end_turn")) == 1
    assert hand.double_tap(gm.option("end_turn"), then=gm.dock.get_by_text("Cleo’s turn")) == 1
    assert hand.double_tap(button(gm.page, "Undo"), then=gm.dock.get_by_text("Ada’s turn")) == 1
    assert hand.double_tap(button(gm.page, "Redo"), then=gm.dock.get_by_text("Cleo’s turn")) == 1


def test_the_map_takes_two_quick_taps_to_walk_but_one_attack_from_a_double_click(browsers, device):
    tireless = DUEL.replace("initiative = 8,", "initiative = 80, bonus_ap = 30,")
    gm = browsers.host(tireless.replace("dodge = 90,", 'orders.defense = "never", hp.torso = 30,'), device)
    gm.start()
    hand = Hand(gm.page)
    assert hand.double_tap(gm.point_on((2, 2)), then=gm.dock.locator(".pool", has_text="40")) == 1

    hand.tap(gm.point_on((3, 1)))
    expect(gm.form).to_contain_text("Tap again")
    assert hand.tap(gm.point_on((3, 1)), at="lastPressAt + 200")
    expect(gm.token("bram")).to_have_attribute("data-at", "3,1")


def test_the_keypad_takes_one_face_from_a_double_tap_and_the_same_face_again_after_a_pause(browsers, device):
    _, ada = browsers.start_with_ada(REAL_DICE, device)
    hand, dice = Hand(ada.page), ada.form.locator(".die")
    ada.tap((2, 0))
    ada.form.locator("[type=submit]").click()
    assert hand.double_tap(ada.button("15")) == 0
    assert hand.double_tap(ada.form.locator("[type=submit]"), then=dice.nth(1)) == 1
    hand.double_tap(ada.button("3"))
    expect(dice).to_have_text(["3", "d6"])
    assert hand.tap(hand.spot_of(ada.button("3")), at="lastPressAt + 350")
    expect(dice).to_have_text(["3", "3"])


def test_the_panes_and_dialogs(browsers, device):
    gm = browsers.host(DUEL, device)
    hand, dialog = Hand(gm.page), gm.page.get_by_role("dialog")
    gm.open_pane("Seats")
    assert hand.double_tap(button(gm.pane, "Invite Ada"), then=dialog) == 1
    assert hand.double_tap(button(dialog, "Done")) == 0
    expect(gm.pane.get_by_role("list", name="Seated").locator("> li")).to_have_count(1)
    assert hand.double_tap(gm.pane.get_by_text("One player, several"), then=gm.pane.get_by_label("Bram")) == 0
    assert hand.double_tap(gm.pane.get_by_label("Bram")) == 0
    expect(gm.pane.get_by_label("Bram")).to_be_checked()

    gm.start()
    gm.open_pane("Sheet")
    assert (
        hand.double_tap(button(gm.pane, "Parry"), then=gm.pane.get_by_role("button", name="Parry", pressed=True)) == 1
    )
    gm.open_pane("Rulings")
    gm.pane.locator("summary", has_text="Place").click()
    assert hand.double_tap(gm.pane.locator('.ruling-groups [data-do="hide"]'), then=gm.form) == 0
    assert hand.double_tap(gm.form.locator("[type=submit]"), then=gm.page.locator(".token.concealed")) == 1
    story = gm.story()
    gm.page.get_by_label("Chat").fill("Once")
    assert hand.double_tap(button(gm.page, "Send"), then=story.get_by_text("Once")) == 1
    assert hand.double_tap(button(story, "Why?").last, then=dialog) == 0


def test_the_lobby_and_joining(browsers, device):
    gm = browsers.host(DUEL)
    lobby = browsers.lobby(device)
    hand, held = Hand(lobby), []
    assert hand.double_tap(button(lobby, "Archive The duel"), then=lobby.get_by_text("Archive (1)")) == 1
    lobby.get_by_text("Archive (1)").click()
    assert hand.double_tap(button(lobby, "Restore The duel"), then=button(lobby, "Reopen The duel")) == 1

    # These leave the page when they are answered, so their answers are held back.
    lobby.route("**/api/{solo,tables}", lambda route: held.append(route))
    alone = button(lobby, "alone").first
    assert hand.double_tap(alone) == 1
    expect(alone).to_have_attribute("aria-busy", "true")
    hand.tap(hand.spot_of(lobby.locator("h1")))
    alone.click(force=True)
    assert hand.double_tap(lobby.locator("button.card").first) == 1
    assert len(held) == 2

    gm.page.reload()
    guest = browsers.visit(gm.open_invitation(), device)
    expect(button(guest, "Ada")).to_be_visible()
    guest.route("**/invitation", lambda route: held.append(route))
    assert Hand(guest).double_tap(button(guest, "Ada"), then=guest.get_by_text("Finding your seat")) == 1
    for route in held:
        route.continue_()


def test_the_preparing_page(browsers, device):
    page = browsers.visit(f"{browsers.url}/prepare#host={browsers.server.host_key}", device)
    button(page.get_by_role("navigation"), "Combatants").click()
    page.get_by_label("Template", exact=True).select_option("goblin")
    Hand(page).double_tap(page.get_by_role("button", name="Add", exact=True))
    expect(page.locator(".token")).to_have_count(1)


def test_a_row_that_slides_under_the_pointer_is_not_let_in(browsers, device):
    gm = browsers.host(DUEL, device)
    for name in ("Ada", "Cleo"):
        gm.invite(name)
    invitation = gm.open_invitation()
    for name in ("Ada", "Cleo"):
        button(browsers.visit(invitation, PHONE), name).click()
    hand, let_in = Hand(gm.page), button(gm.dock, "Let in")
    expect(let_in).to_have_count(2)
    assert hand.double_tap(let_in.first, then=gm.dock.locator(".claims > li:only-child")) == 1
    expect(let_in).to_have_count(1)


def test_what_arrives_under_a_finger_takes_no_tap_until_it_has_been_seen(browsers, device):
    gm, ada = browsers.start_with_ada(DUEL, device)
    hand = Hand(ada.page)
    gm.act_for("Ada")
    gm.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.choose("end_turn")
    expect(ada.headline).to_have_text("Bram’s turn")
    blow = hand.now()
    gm.tap((2, 2))
    let_it_land = hand.spot_of(ada.option("pass"))
    assert not hand.tap(let_it_land, at=blow + 300)
    assert hand.tap(let_it_land)
    expect(ada.headline).to_have_text("Bram’s turn")


def test_a_button_whose_meaning_changes_in_place_takes_no_tap_while_the_others_do(browsers, device):
    gm = browsers.host(DUEL, device)
    ada = browsers.join(gm.invite("Ada"))
    gm.start()
    hand = Hand(gm.page)
    undo, sound = (hand.spot_of(button(gm.page, name)) for name in ("Undo", "Sound"))
    ending = hand.now()
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    assert not hand.tap(undo, at=ending + 399)
    assert hand.tap(sound, at=ending + 401)
