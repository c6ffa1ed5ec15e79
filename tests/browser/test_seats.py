from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.browsers import bring_file
from tests.browser.encounters import DUEL

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_lobby_asks_for_the_key_until_it_is_right(browsers):
    page = browsers.visit(browsers.url)
    page.get_by_label("Host key").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("host key")
    page.get_by_label("Host key").fill(browsers.server.host_key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="New table")).to_be_visible()
    browsers.excuse("401")


def test_the_lobby_keeps_the_key_out_of_the_address_bar_and_reopens_a_table(browsers):
    browsers.host(DUEL).start()
    page = browsers.lobby()
    expect(page).to_have_url(f"{browsers.url}/")
    page.reload()
    page.get_by_role("button", name="Reopen The duel").click()
    expect(page.locator(".round")).to_have_text("Round 1")
    expect(page.get_by_role("button", name="Rulings")).to_be_visible()


def test_the_lobby_says_what_is_wrong_with_a_file(browsers):
    page = browsers.lobby()
    bring_file(page, DUEL.replace("initiative = 15", "initative = 15"))
    expect(page.get_by_role("alert")).to_contain_text("initative")
    browsers.excuse("Failed to load resource")


def test_a_gm_who_tries_a_players_link_keeps_the_gms_seat(browsers):
    gm = browsers.host(DUEL)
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


def test_one_link_runs_several_combatants(browsers):
    gm = browsers.host(DUEL)
    gm.pane.get_by_text("several combatants").click()
    for name in ("Ada", "Cleo"):
        gm.pane.get_by_role("checkbox", name=name).check()
    gm.pane.get_by_role("button", name="Invite their player").click()
    player = browsers.join(gm.take_link())
    gm.start()
    player.choose("end_turn")
    expect(player.headline).to_have_text("Your turn, Cleo")


def test_a_new_link_takes_a_seat_back_a_second_device_is_added_on_purpose_and_each_can_be_ended(browsers, duel):
    gm, old_phone = duel
    gm.page.on("dialog", lambda question: question.accept("Kitchen tablet"))
    gm.open_pane("Seats")
    gm.pane.get_by_role("button", name="New link for Ada").click()
    new_phone = browsers.join(gm.take_link())
    expect(new_phone.headline).to_have_text("Your turn, Ada")
    expect(old_phone.page.get_by_role("heading", name="No seat")).to_be_visible()

    gm.pane.get_by_role("button", name="Add a device for Ada").click()
    tablet = browsers.join(gm.take_link())
    devices = gm.pane.get_by_role("list", name="Devices of Ada")
    expect(devices.get_by_text("open in Chrome")).to_have_count(2)
    devices.get_by_role("button", name="Rename Link").last.click()
    devices.get_by_role("button", name="Sign out Kitchen tablet").click()
    expect(tablet.page.get_by_role("heading", name="No seat")).to_be_visible()
    expect(new_phone.headline).to_have_text("Your turn, Ada")

    gm.pane.get_by_role("button", name="Revoke Ada").click()
    expect(new_phone.page.get_by_role("heading", name="No seat")).to_be_visible()


def test_the_gm_signs_out_every_other_gm_device_and_reopening_adds_this_one_only_once(browsers):
    gm, lobby = browsers.host(DUEL), browsers.lobby()
    for _ in range(2):
        lobby.goto(browsers.url)
        lobby.get_by_role("button", name="Reopen The duel").click()
        laptop = browsers.seated(lobby, device={})
    laptop.open_pane("Seats")
    expect(laptop.pane.get_by_role("list", name="Devices of GM").get_by_role("listitem")).to_have_count(2)
    lobby.once("dialog", lambda question: question.accept())
    laptop.pane.get_by_role("button", name="Sign out the others").click()
    expect(gm.page.get_by_role("heading", name="No seat")).to_be_visible()
    expect(laptop.pane.get_by_role("list", name="Devices of GM")).to_contain_text("this device")


def test_a_wrong_host_link_leaves_the_good_key_alone(browsers):
    page = browsers.lobby()
    expect(page.get_by_role("heading", name="New table")).to_be_visible()
    for address in ("/prepare#host=wrong", "/#host=100%wrong"):
        page.goto(browsers.url + address)
        expect(page).to_have_url(browsers.url + address.partition("#")[0])
    expect(page.get_by_role("alert")).to_contain_text("goes on with its own")
    page.reload()
    expect(page.get_by_role("heading", name="New table")).to_be_visible()
    browsers.excuse("401")


def test_the_gms_own_tab_shows_no_secret_as_a_tv_and_is_the_gms_again_afterwards(browsers):
    gm = browsers.host(DUEL.replace('"Bram", side = "foes"', '"Xyzzy", hidden = true, side = "foes"'))
    gm.start()
    address = gm.page.url
    gm.page.goto(f"{address}?tv")
    expect(gm.token("ada")).to_be_visible()
    assert "Xyzzy" not in gm.page.content()
    expect(gm.page.get_by_role("link", name="Replay")).to_be_hidden()
    gm.page.goto(address)
    expect(gm.token("bram")).to_be_visible()


def test_markup_in_titles_names_and_chat_stays_text(browsers):
    gm, ada = browsers.start_with_ada(DUEL.replace("The duel", MARKUP).replace('"Bram"', f'"{MARKUP}"'))
    ada.attack((3, 2))
    ada.say(f"Look: {MARKUP}")
    for seat in (gm, ada):
        expect(seat.story()).to_contain_text(f"Look: {MARKUP}")
        expect(seat.page.locator("h1")).to_have_text(MARKUP)
        expect(seat.headline).to_contain_text(MARKUP)
        expect(seat.page.locator("img[src=x]")).to_have_count(0)


def test_the_tv_shows_no_chat_and_nothing_to_press(browsers, duel):
    gm, _ = duel
    tv = browsers.join(gm.invite("a spectator").replace("#", "?tv#"), device={})
    gm.say("Between us")
    gm.act_for("Ada")
    gm.choose("end_turn")
    expect(tv.story()).to_contain_text("Cleo")
    expect(tv.story()).not_to_contain_text("Between us")
    expect(tv.page.get_by_role("textbox")).to_have_count(0)


def test_the_link_for_obs_has_a_transparent_ground(browsers, duel):
    gm, _ = duel
    gm.open_pane("Seats")
    gm.pane.get_by_role("button", name="Invite a spectator").click()
    gm.page.get_by_role("button", name="OBS").click()
    obs = browsers.join(gm.take_link(), device={})
    picture = Image.open(BytesIO(obs.page.screenshot(omit_background=True)))
    assert picture.getchannel("A").getextrema() == (0, 255)


def test_a_hidden_foe_shifts_no_turn_marker_and_its_name_reaches_no_player_or_spectator(browsers):
    gm = browsers.host(
        DUEL.replace('"Bram", side = "foes"', '"Xyzzy", hidden = true, side = "foes"').replace("= 8,", "= 13,")
    )
    link, received, guests = gm.open_invitation(), [], []
    for press in ("Ada", "Just watch"):
        page = browsers.visit("about:blank")
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
        with page.expect_response("**/invitation") as welcome:
            page.goto(link)
        received.append(welcome.value.text())
        page.get_by_role("button", name=press).click()
        guests.append(browsers.seated(page, device={}))
    gm.start()
    for turn, marked in (("Ada", ["Ada"]), ("Xyzzy", []), ("Cleo", ["Cleo"])):
        expect(gm.headline).to_have_text(f"{turn}’s turn")
        for guest in guests:
            expect(guest.page.locator(".order [aria-current=true] b")).to_have_text(marked)
        if turn == "Ada":
            gm.act_for(turn)
        gm.choose("end_turn")
    assert "Cleo" in "".join(received[1:])
    assert [text for text in received if "Xyzzy" in text or "bram" in text] == []


def test_a_player_of_several_is_shown_one_at_a_time_and_told_which(browsers):
    gm = browsers.host(DUEL)
    player = browsers.join(gm.invite_to_play("Ada", "Cleo"))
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
