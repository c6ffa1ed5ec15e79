from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.encounters import DUEL
from tests.browser.room import bring_file

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_lobby_asks_for_the_key_until_it_is_right(room):
    page = room.visit(room.url)
    page.get_by_label("Host key").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("host key")
    page.get_by_label("Host key").fill(room.server.host_key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="New table")).to_be_visible()
    room.excuse("401")


def test_the_lobby_keeps_the_key_out_of_the_address_bar_and_reopens_a_table(room):
    room.host(DUEL).start()
    page = room.lobby()
    expect(page).to_have_url(f"{room.url}/")
    page.reload()
    page.get_by_role("button", name="Reopen The duel").click()
    expect(page.locator(".round")).to_have_text("Round 1")
    expect(page.get_by_role("button", name="Rulings")).to_be_visible()


def test_the_lobby_says_what_is_wrong_with_a_file(room):
    page = room.lobby()
    bring_file(page, DUEL.replace("initiative = 15", "initative = 15"))
    expect(page.get_by_role("alert")).to_contain_text("initative")
    room.excuse("Failed to load resource")


def test_a_gm_who_tries_a_players_link_keeps_the_gms_seat(room):
    gm = room.host(DUEL)
    other_tab = gm.page.context.new_page()
    other_tab.goto(gm.invite("Ada"))
    expect(other_tab.locator(".seat-name")).to_have_text("Ada")
    other_tab.reload()
    expect(other_tab.locator(".seat-name")).to_have_text("Ada")

    fresh_tab = gm.page.context.new_page()
    fresh_tab.goto(gm.page.url)
    gm.page.reload()
    for tab in (gm.page, fresh_tab):
        expect(tab.get_by_role("button", name="Rulings")).to_be_visible()


def test_one_link_runs_several_combatants(room):
    gm = room.host(DUEL)
    gm.pane.get_by_text("several combatants").click()
    for name in ("Ada", "Cleo"):
        gm.pane.get_by_role("checkbox", name=name).check()
    gm.pane.get_by_role("button", name="Invite their player").click()
    player = room.join(gm.take_link())
    gm.start()
    player.choose("end_turn")
    expect(player.headline).to_have_text("Your turn, Cleo")


def test_a_new_link_takes_a_seat_back_and_revoking_ends_both(room, duel):
    gm, old_phone = duel
    gm.open_pane("Seats")
    gm.pane.get_by_role("button", name="New link for Ada").click()
    new_phone = room.join(gm.take_link())
    expect(new_phone.headline).to_have_text("Your turn, Ada")

    gm.page.once("dialog", lambda question: question.accept())
    gm.pane.get_by_role("button", name="Revoke Ada").click()
    for phone in (old_phone, new_phone):
        expect(phone.page.get_by_role("heading", name="No seat")).to_be_visible()


def test_markup_in_titles_names_and_chat_stays_text(room):
    gm, ada = room.start_with_ada(DUEL.replace("The duel", MARKUP).replace('"Bram"', f'"{MARKUP}"'))
    ada.attack((3, 2))
    ada.say(f"Look: {MARKUP}")
    for seat in (gm, ada):
        expect(seat.story()).to_contain_text(f"Look: {MARKUP}")
        expect(seat.page.locator("h1")).to_have_text(MARKUP)
        expect(seat.headline).to_contain_text(MARKUP)
        expect(seat.page.locator("img[src=x]")).to_have_count(0)


def test_the_tv_shows_no_chat_and_nothing_to_press(room, duel):
    gm, _ = duel
    tv = room.join(gm.invite("a spectator").replace("#", "?tv#"), device={})
    gm.say("Between us")
    gm.choose("end_turn")
    expect(tv.story()).to_contain_text("Cleo")
    expect(tv.story()).not_to_contain_text("Between us")
    expect(tv.page.get_by_role("textbox")).to_have_count(0)


def test_the_link_for_obs_has_a_transparent_ground(room, duel):
    gm, _ = duel
    gm.open_pane("Seats")
    gm.pane.get_by_role("button", name="Invite a spectator").click()
    gm.page.get_by_role("button", name="OBS").click()
    obs = room.join(gm.take_link(), device={})
    picture = Image.open(BytesIO(obs.page.screenshot(omit_background=True)))
    assert picture.getchannel("A").getextrema() == (0, 255)


def test_a_hidden_foe_shifts_no_turn_marker_and_its_name_reaches_no_player_or_spectator(room):
    gm = room.host(
        DUEL.replace('"Bram", side = "foes"', '"Xyzzy", hidden = true, side = "foes"').replace("= 8,", "= 13,")
    )
    link, received, guests = gm.open_invitation(), [], []
    for press in ("Ada", "Just watch"):
        page = room.visit("about:blank")
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
        with page.expect_response("**/invitation") as welcome:
            page.goto(link)
        received.append(welcome.value.text())
        page.get_by_role("button", name=press).click()
        guests.append(room.seated(page, device={}))
    gm.start()
    for turn, marked in (("Ada", ["Ada"]), ("Xyzzy", []), ("Cleo", ["Cleo"])):
        expect(gm.headline).to_have_text(f"{turn}’s turn")
        for guest in guests:
            expect(guest.page.locator(".order [aria-current=true] b")).to_have_text(marked)
        gm.choose("end_turn")
    assert "Cleo" in "".join(received[1:])
    assert [text for text in received if "Xyzzy" in text or "bram" in text] == []


def test_a_player_of_several_is_shown_one_at_a_time_and_told_which(room):
    gm = room.host(DUEL)
    player = room.join(gm.invite_to_play("Ada", "Cleo"))
    for name, tile in (("Cleo", (1, 3)), ("Ada", (2, 2))):
        player.tap(tile)
        expect(player.dock).to_contain_text(f"{name} can walk about")
        expect(player.button("Fill in")).to_have_text([f"Fill in {name}’s sheet"])
    gm.start()
    for name in ("Ada", "Cleo"):
        expect(player.headline).to_have_text(f"Your turn, {name}")
        expect(player.pool).to_have_count(1)
        player.choose("end_turn")
    expect(player.headline).to_have_text("Bram’s turn")
    expect(player.pool).to_have_count(0)
