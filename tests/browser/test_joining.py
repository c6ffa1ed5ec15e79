from playwright.sync_api import expect

from tests.browser.browsers import PHONE
from tests.browser.encounters import DUEL


def scan(browsers, link, *presses):
    page = browsers.visit(link, PHONE)
    for name in presses:
        page.get_by_role("button", name=name, exact=True).click()
    return page


def test_a_player_scans_the_code_and_is_in_with_one_tap_and_the_gm_sees_them_come_and_go(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.seated(scan(browsers, gm.open_invitation(), "Ada"))
    assert "#" not in ada.page.url
    expect(gm.pane.locator(".presence")).to_have_text("online")
    gm.start()
    ada.page.reload()
    expect(ada.headline).to_have_text("Your turn, Ada")
    ada.page.close()
    expect(gm.dock).to_contain_text("offline")


def test_a_player_who_is_too_slow_is_told_and_picks_another(browsers):
    link = browsers.host(DUEL).open_invitation()
    slow = scan(browsers, link)
    expect(slow.get_by_role("button", name="Ada")).to_be_visible()
    browsers.seated(scan(browsers, link, "Ada"))
    slow.get_by_role("button", name="Ada").click()
    expect(slow.get_by_role("alert")).to_contain_text("not free")
    slow.get_by_role("button", name="Cleo").click()
    expect(browsers.seated(slow).page.locator(".seat-name")).to_have_text("Cleo")
    browsers.excuse("409")


def test_a_player_picks_several_and_a_closed_invitation_takes_nobody(browsers):
    gm = browsers.host(DUEL)
    link = gm.open_invitation()
    page = scan(browsers, link)
    page.get_by_label("I play several").check()
    for name in ("Ada", "Cleo", "Play these"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".seat-name")).to_have_text("Ada & Cleo")
    gm.pane.get_by_role("button", name="Close the invitation").click()
    expect(gm.pane.get_by_role("button", name="Close the invitation")).to_be_hidden()
    expect(scan(browsers, link).get_by_role("alert")).to_contain_text("closed")
    browsers.excuse("409")


def test_next_week_new_browsers_take_the_table_and_a_seat_back_once_the_gm_agrees(browsers, duel):
    for seat in duel:
        seat.page.close()
    lobby = browsers.lobby()
    lobby.get_by_role("button", name="Reopen The duel").click()
    gm = browsers.seated(lobby, device={})
    phone = scan(browsers, gm.open_invitation(), "Ada")
    expect(gm.dock).to_contain_text(phone.locator(".code").inner_text())
    gm.button("Refuse").click()
    expect(phone.get_by_role("alert")).to_contain_text("not given")
    phone.get_by_role("button", name="Ada").click()
    gm.button("Let in").click()
    expect(browsers.seated(phone).headline).to_have_text("Your turn, Ada")
    browsers.excuse("409")


def test_a_phone_that_lost_its_seat_is_out_also_after_a_reload(browsers, duel):
    gm, old = duel
    new = scan(browsers, gm.open_invitation(), "Ada")
    expect(gm.dock).to_contain_text("signs its other devices out")
    gm.button("Let in").click()
    expect(browsers.seated(new).headline).to_have_text("Your turn, Ada")
    expect(old.page.get_by_role("alert")).to_contain_text("Another device may have taken it over")
    old.page.reload()
    expect(old.page.get_by_role("heading", name="No seat")).to_be_visible()


def test_a_phone_has_one_claim_through_cancelling_reloading_and_losing_the_network(browsers, duel):
    gm, _ = duel
    phone = scan(browsers, gm.open_invitation(), "Ada", "Cancel", "Ada")
    code = phone.locator(".code").inner_text()
    phone.reload()
    expect(phone.locator(".code")).to_have_text(code)
    expect(gm.dock.locator(".claims b")).to_have_text([f"Ada, code {code}"])

    phone.context.set_offline(True)
    gm.button("Let in").click()
    gm.pane.get_by_role("button", name="Close the invitation").click()
    expect(gm.pane.get_by_role("button", name="Close the invitation")).to_be_hidden()
    phone.context.set_offline(False)
    expect(browsers.seated(phone).headline).to_have_text("Your turn, Ada")
    browsers.excuse("ERR_INTERNET_DISCONNECTED")


def test_a_player_who_scans_again_to_watch_keeps_their_character_and_finds_it_at_the_bare_address(browsers):
    gm = browsers.host(DUEL)
    link = gm.open_invitation()
    phone = browsers.seated(scan(browsers, link, "Ada")).page
    phone.goto(link)
    expect(phone.get_by_role("link", name="Back to your seat: Ada")).to_be_visible()
    phone.get_by_label("Your name").fill("Sam")
    phone.get_by_role("button", name="Just watch").click()
    expect(phone.locator(".seat-name")).to_have_text("Sam")
    expect(gm.pane.get_by_role("button", name="Revoke Sam")).to_be_visible()

    tab = phone.context.new_page()
    tab.goto(browsers.url)
    expect(tab.get_by_role("link", name="Watch as Sam")).to_be_visible()
    tab.get_by_role("link", name="Back to your seat: Ada").click()
    expect(tab.locator(".seat-name")).to_have_text("Ada")


def test_moving_a_character_to_another_seat_says_first_who_loses_it(browsers, duel):
    gm, old = duel
    new = browsers.join(gm.invite("Cleo"))
    gm.pane.get_by_role("button", name="Move Cleo").click()
    gm.pane.get_by_role("checkbox", name="Ada").check()
    expect(gm.pane).to_contain_text("The seat that plays Ada now will stop doing so.")
    gm.pane.get_by_role("button", name="Give the seat these").click()
    expect(new.headline).to_have_text("Your turn, Ada")
    expect(old.headline).to_have_text("Ada’s turn")


def test_the_gm_moves_a_seat_to_another_character(duel):
    gm, player = duel
    gm.open_pane("Seats")
    gm.pane.get_by_role("button", name="Move Ada").click()
    gm.pane.get_by_role("checkbox", name="Ada").uncheck()
    gm.pane.get_by_role("checkbox", name="Cleo").check()
    gm.pane.get_by_role("button", name="Give the seat these").click()
    gm.choose("end_turn")
    expect(player.headline).to_have_text("Your turn, Cleo")


def test_on_loopback_the_invitation_says_how_to_let_phones_in(browsers):
    browsers.url = browsers.url.replace("table.test", "127.0.0.1")
    gm = browsers.host(DUEL)
    gm.pane.get_by_role("button", name="Show the QR code").click()
    expect(gm.page.get_by_role("dialog")).to_contain_text("--lan")


def test_the_lobby_archives_and_deletes_a_table(browsers):
    gm, lobby = browsers.host(DUEL), browsers.lobby()
    lobby.get_by_role("button", name="Archive The duel").click()
    lobby.get_by_text("Archive (1)").click()
    lobby.once("dialog", lambda question: question.accept())
    lobby.get_by_role("button", name="Delete The duel").click()
    expect(lobby.get_by_text("The duel")).to_have_count(0)
    expect(gm.page.get_by_role("alert")).to_contain_text("deleted")
