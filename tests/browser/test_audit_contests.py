"""From a player's flag to the GM's verdict."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.encounters import DUEL
from tests.browser.replay_page import Replay, ask_why, contest, give_verdict, hear, parried, reload
from tests.browser.test_accessibility import assert_usable


def test_a_contest_ends_in_an_amendment_with_the_same_die_and_every_page_agrees(browsers, duel):
    gm, ada = duel
    spectator = browsers.join(gm.invite("a spectator"))
    following = Replay.opened_from(spectator)
    parried(gm, ada)
    why = ask_why(ada, "Bram parries the attack")
    face = why.get_by_role("list", name="Dice").locator("b").first.inner_text()
    contest(why, "He had his back to me.")

    hearing = hear(gm, "Amend")
    expect(hearing).to_contain_text("Ada: He had his back to me.")
    expect(hearing.get_by_role("list", name="Causes")).to_contain_text("Declared by the player of Ada")
    hearing.get_by_label("Instead").select_option(label="Dodge")
    hearing.locator(".blanks select").select_option(index=1)
    hearing.get_by_label("Change on").select_option(label="Ada")
    hearing.get_by_label("Add a change").select_option(label="Add a modifier")
    modifier = hearing.get_by_role("group", name="Add a modifier: Ada")
    modifier.get_by_label("Label").fill("from behind")
    modifier.get_by_role("combobox").first.select_option(label="attack")
    modifier.get_by_label("Amount").fill("90")
    preview = hearing.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("Ada hits Bram")
    expect(preview).to_contain_text("a fresh die")
    expect(ada.story()).not_to_contain_text("Ada hits Bram")
    give_verdict(hearing, "True, he was facing Cleo.")

    for seat in (gm, ada, spectator):
        story = seat.story()
        expect(story).to_contain_text("amends it. Reason: True, he was facing Cleo.")
        expect(story).to_contain_text("The same dice are kept.")
        expect(story).to_contain_text("Ada hits Bram")
        expect(story.locator("del", has_text="Bram parries Ada")).to_be_visible()
        expect(story.locator("del", has_text="his back to me")).to_have_count(0)
        expect(seat.token("bram")).to_contain_text("hurt")
        expect(seat.token("bram")).not_to_contain_text("unhurt")
    expect(gm.page.get_by_role("button", name="Rule on it")).to_be_hidden()
    expect(ask_why(ada, "Ada hits Bram").get_by_role("list", name="Dice").first).to_have_text(f"{face}d20, kept")
    expect(ada.page.get_by_role("alert")).to_have_count(0)
    expect(following.lines.filter(has_text="Bram parries Ada").locator("del")).to_be_visible()
    expect(following.lines.filter(has_text="his back to me").locator("del")).to_have_count(0)
    expect(following.token("bram")).not_to_contain_text("unhurt")


def test_an_amendment_takes_another_path_from_where_the_mover_then_stood(duel):
    gm, ada = duel
    ada.walk_to((1, 1))
    contest(ask_why(ada, "Ada moves"), "My thumb slipped.")
    hearing = hear(gm, "Amend")
    expect(hearing.locator('[type="submit"]')).to_have_attribute("aria-disabled", "true")
    hearing.get_by_label("Instead").select_option(label="Move")
    expect(hearing.locator('.token[data-id="ada"]')).to_have_attribute("data-at", "2,2")
    floor = hearing.locator(".floor")
    tile = floor.bounding_box()["width"] / 9
    floor.click(position={"x": 2.5 * tile, "y": 3.5 * tile}, force=True)
    give_verdict(hearing, "It happens.")
    expect(ada.token("ada")).to_have_attribute("data-at", "2,3")


def test_a_correction_a_rewind_and_a_verdict_that_lets_it_stand(duel):
    gm, ada = duel
    ada.walk_to((1, 1))
    contest(ask_why(ada, "Ada moves"), "One more tile.")
    hearing = hear(gm, "Correct")
    hearing.get_by_label("Add a change").select_option(label="Place")
    hearing.get_by_placeholder("x,y").fill("0,0")
    expect(hearing.get_by_role("region", name="Preview")).to_contain_text("no room")
    hearing.get_by_placeholder("x,y").fill("2, 1")
    give_verdict(hearing, "Granted.")
    expect(ada.token("ada")).to_have_attribute("data-at", "2,1")

    contest(ask_why(ada, "Ada moves"), "And another.")
    give_verdict(hear(gm, "Let it stand"), "Enough.")
    why = ask_why(ada, "Ada moves")
    expect(why).to_contain_text("let it stand. Enough.")

    contest(why, "Then not at all.")
    give_verdict(hear(gm, "Rewind"), "Very well.")
    expect(ada.token("ada")).to_have_attribute("data-at", "2,2")
    expect(ada.story()).to_contain_text("Dice will be rolled afresh.")

    why = ask_why(ada, "Ada moves")
    expect(why).to_contain_text("This was undone.")
    expect(why.get_by_role("button", name="Contest")).to_have_count(0)


def test_a_player_contests_their_own_refusal(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"))
    # The page offers nothing that a rule refuses, so her attack is turned on a friend who is out of reach.
    ada.page.route_web_socket("**/ws", aim_at_cleo)
    reload(ada)
    gm.start()
    ada.walk_to((3, 1))
    ada.tap((3, 2))
    ada.form.locator("[type=submit]").click()
    ada.page.get_by_role("alert").get_by_role("button", name="Why?").click()
    why = ada.page.get_by_role("dialog")
    expect(why.get_by_role("heading", name="Refused: Ada's attack")).to_be_visible()
    contest(why, "It is a long sword.")
    expect(hear(gm, "Let it stand").get_by_role("heading", name="Refused: Ada's attack")).to_be_visible()


def aim_at_cleo(page_side):
    server = page_side.connect_to_server()
    page_side.on_message(lambda text: server.send(text.replace('"target":"bram"', '"target":"cleo"')))


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def test_markup_stays_text_and_no_screen_of_a_dispute_has_a_serious_axe_finding(browsers, device, scheme):
    name, note = "<i>Bram</i>", "<img src=x onerror=alert(1)></script>"
    gm = browsers.host(DUEL.replace('"Bram"', f'"{name}"'), device | {"color_scheme": scheme})
    gm.start()
    parried(gm, gm)
    why = ask_why(gm, f"{name} parries the attack")
    expect(why.get_by_role("list", name="Causes")).to_contain_text(name)
    assert_usable(gm.page)
    contest(why, note)
    expect(gm.page.locator(".docket")).to_contain_text(note)
    assert_usable(gm.page)
    hearing = hear(gm, "Amend")
    hearing.get_by_label("Add a change").select_option(label="Place")
    expect(hearing.locator(".map")).to_be_visible()
    expect(hearing.get_by_role("blockquote")).to_contain_text(note)
    assert_usable(gm.page)
    hearing.get_by_role("radio", name="Rewind").check()
    give_verdict(hearing, note)

    replay = Replay.opened_from(gm)
    replay.go_to(f"{name} parries")
    expect(replay.lines.filter(has_text=note)).to_have_count(2)
    assert_usable(replay.page)
    if device is PHONE:
        replay.press("Why")
    expect(replay.why.get_by_role("list", name="Causes")).to_contain_text(name)
    assert_usable(replay.page)
    replay.press("Report")
    expect(replay.page.get_by_role("heading", name=name)).to_be_visible()
    assert_usable(replay.page)
    replay.press("Downloads")
    assert_usable(replay.page)
