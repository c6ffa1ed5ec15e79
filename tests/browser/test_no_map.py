"""The pages with no map: the cards, and the taps that a fight takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, SMALL_PHONE
from tests.browser.encounters import DUEL, MAGE, SURROUNDED, melee
from tests.browser.replay_page import Replay, ask_why, contest, give_verdict, hear
from tests.browser.test_accessibility import assert_usable
from tests.browser.test_audit_replay import DECODED_WIDTH
from tests.browser.test_taps import COUNT_INPUTS
from tests.support.pictured import png

TABLET = {"viewport": {"width": 820, "height": 1100}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1280, "height": 720}}
OF_A_MAP = re.compile(r"\b(tiles?|fog|routes?|map|tokens?|dots?)\b", re.IGNORECASE)
NOTE_MESSAGES = """() => {
    window.sent = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text).type); send.call(this, text); };
}"""
WEAPONS = {
    "action-points": '{ kind = "one_handed", damage = "1d4", stat = "str", skill = "swords" }',
    "counter-actions": '{ damage = "1d4" }',
}
# What has Bram asked for his defense, the button that he answers with, and what the story then tells.
DEFENSES = {
    "action-points": ('orders.defense = "ask"', "Dodge", "Bram tries to dodge"),
    "counter-actions": ('orders.feint = "ask"', "Feint", "Bram feints"),
}


def without_map(encounter):
    return re.sub(r"at = \[\d+, \d+\], ", "", re.sub(r"map = '''.*?'''", "map = false", encounter, flags=re.DOTALL))


def skirmish(rules):
    return f"""
        title = "The skirmish"
        rules = "{rules}"
        map = false
        weapons.sword = {WEAPONS[rules]}
        combatants = [
          {{ id = "ada", name = "Ada", side = "party", initiative = 9, main_hand = "sword" }},
          {{ id = "cleo", name = "Cleo", side = "foes", initiative = 8, main_hand = "sword" }},
          {{ id = "bram", name = "Bram", side = "foes", initiative = 7, main_hand = "sword", {DEFENSES[rules][0]} }},
        ]
    """


def card(screen, id):
    return screen.page.locator(f'.fighter[data-id="{id}"] .profile')


def chips(seat, legend):
    return seat.form.get_by_role("group", name=legend)


@pytest.mark.parametrize("rules", WEAPONS)
@pytest.mark.parametrize("devices", ["phones", "laptop", "tablet"])
def test_a_plain_attack_is_two_taps_and_its_defense_one(browsers, rules, devices):
    gm = ada = bram = browsers.host(skirmish(rules), TABLET if devices == "tablet" else LAPTOP)
    if devices == "phones":
        ada, bram = (browsers.join(link, SMALL_PHONE) for link in (gm.invite("Ada"), gm.invite_to_play("Bram")))
    gm.start()
    gm.open_pane("Fight")
    for seat in {ada, bram}:
        seat.page.evaluate(COUNT_INPUTS)
        seat.page.evaluate(NOTE_MESSAGES)
    _, answer, told = DEFENSES[rules]

    if devices == "tablet":
        ada.choose("attack")
        ada.form.get_by_role("button", name="Bram").click()
    else:
        card(ada, "bram").click()
        ada.confirm() if devices == "phones" else card(ada, "bram").click()
    expect(bram.dock.locator(".answers")).to_be_visible()
    expect(bram.page.get_by_role("list", name="Open interrupts")).to_contain_text("Ada")
    assert ada.page.evaluate("inputs") == 2

    bram.page.evaluate("inputs = 0")
    bram.dock.locator(".answers").get_by_role("button", name=answer).first.click()
    expect(gm.story()).to_contain_text(told)
    assert bram.page.evaluate("inputs") == 1
    assert set(ada.page.evaluate("sent") + bram.page.evaluate("sent")) <= {"act", "ping"}


def test_a_move_suggests_whom_it_leaves_and_the_gm_mends_closeness_with_a_tap(browsers):
    gm, ada = browsers.start_with_ada(without_map(SURROUNDED), SMALL_PHONE)
    for name in ("Bram", "Dov"):
        gm.page.get_by_role("button", name=f"{name} is close to Ada").click()
        expect(card(ada, name.lower())).to_contain_text("Close to Ada")

    ada.choose("move")
    expect(chips(ada, "Leaves").get_by_role("button", pressed=True)).to_have_count(2)
    card(ada, "dov").click()
    card(ada, "finn").click()
    expect(chips(ada, "Leaves").get_by_role("button", pressed=True)).to_have_text(re.compile("Bram"))
    expect(chips(ada, "Enters").get_by_role("button", pressed=True)).to_have_text(re.compile("Finn"))
    assert_usable(ada.page)
    assert not OF_A_MAP.search(ada.page.locator("body").inner_text())
    ada.confirm()

    expect(gm.headline).to_contain_text("Bram: advantage")
    assert_usable(gm.page)
    gm.choose("pass")
    expect(card(ada, "finn")).to_contain_text("Close to Ada")
    expect(card(ada, "bram")).not_to_contain_text("Close to")
    gm.open_pane("Rulings")
    for subject in ("On Ada", "On the table"):
        gm.pane.get_by_role("button", name=subject).click()
        expect(gm.pane.locator("details").first).to_be_visible()
        gm.pane.locator("details").evaluate_all("groups => groups.forEach(group => { group.open = true; })")
        assert not OF_A_MAP.findall(gm.page.locator("body").inner_text())


def test_moving_has_a_button_in_a_game_whose_first_way_to_move_is_a_dash(browsers):
    gm = browsers.host(without_map(melee("srd5", ["fighter_1"], ["goblin"])))
    gm.start()
    expect(gm.option("move")).to_be_visible()
    expect(gm.option("dash")).to_have_count(0)


def test_an_areas_targets_are_ticked_off(browsers):
    gm = browsers.host(without_map(MAGE))
    gm.start()
    gm.button("More").click()
    gm.button(re.compile("^Flame burst")).click()
    card(gm, "bram").click()
    chips(gm, "").get_by_role("button", name="Cleo").click()
    for id in ("bram", "cleo"):
        expect(card(gm, id)).to_have_attribute("aria-pressed", "true")
    card(gm, "cleo").click()
    gm.confirm()
    expect(gm.story()).to_contain_text(re.compile("Bram (rolls|takes)"))
    expect(gm.story()).not_to_contain_text(re.compile("Cleo (rolls|takes)"))


def test_the_gms_own_tv_and_a_players_exported_replay_leave_out_the_hidden(browsers, tmp_path):
    duel = without_map(DUEL).replace('"Lurker",', '"Lurker", hidden = true,').replace('"Ada",', '"Ada", picture = "a",')
    gm, ada = browsers.start_with_ada(f'{duel}pictures.a = "{png("orange", (64, 64))}"')
    gm.open_pane("Seats")
    with gm.page.context.expect_page() as opened:
        gm.page.get_by_role("link", name="Open the TV here").click()
    tv = browsers.seated(opened.value, TV)
    card(ada, "bram").click()
    ada.confirm()
    expect(card(tv, "ada")).to_contain_text("Fights Bram")
    expect(card(gm, "lurker")).to_contain_text("Hidden")
    assert "lurker" not in tv.page.content().lower()
    assert_usable(tv.page)

    (tmp_path / "replay.html").write_bytes(Replay.opened_from(ada).download("Download the replay"))
    replay = Replay(browsers.visit((tmp_path / "replay.html").as_uri(), SMALL_PHONE))
    replay.go_to("Ada attacks")
    expect(replay.page.locator(".fighter")).to_have_count(3)
    for screen in (tv, replay):
        assert card(screen, "ada").locator("image").evaluate(DECODED_WIDTH) == 64
    assert_usable(replay.page)


def test_forty_cards_fit_a_tv_and_a_phone_reaches_the_last(browsers):
    gm = browsers.host(without_map(melee("counter-actions", ["knight"] * 5, ["goblin"] * 35)), SMALL_PHONE)
    gm.start()
    tv = browsers.seated(browsers.visit(gm.invite("a spectator").replace("#", "?tv#"), TV), TV)
    for id in ("c4", "c39"):
        expect(card(tv, id)).to_be_in_viewport(ratio=1)
    gm.open_pane("Fight")
    card(gm, "c39").click()
    expect(chips(gm, "Target").get_by_role("button", pressed=True)).to_have_text(re.compile("Goblin 39"))
    expect(card(gm, "c39")).to_be_in_viewport()


def test_a_player_interjects_and_the_gm_says_what_just_happened(browsers):
    gm, ada = browsers.start_with_ada(without_map(SURROUNDED), SMALL_PHONE)
    ada.choose("end_turn")
    expect(ada.headline).to_have_text("Bram’s turn")
    ada.button("Interject").click()
    ada.button("Advantage").click()
    card(ada, "bram").click()
    expect(ada.dock).to_contain_text("Waiting for the GM to allow")
    expect(gm.option("allow_reaction")).to_be_visible()
    assert_usable(gm.page)
    gm.choose("refuse_reaction")
    expect(ada.dock).not_to_contain_text("Waiting for the GM to allow")

    gm.choose("happened")
    card(gm, "dov").click()
    card(gm, "ada").click()
    gm.form.get_by_label("What happened").fill("Dov comes round the corner")
    gm.confirm()
    expect(ada.page.locator(".fighter[data-id=dov]")).to_contain_text("Close to Ada")
    expect(ada.story()).to_contain_text("Dov comes round the corner")


def test_an_amendment_ticks_whose_reach_a_move_enters(browsers):
    gm, ada = browsers.start_with_ada(without_map(SURROUNDED), LAPTOP)
    ada.choose("move")
    ada.confirm()
    contest(ask_why(ada, "Ada moves"), "I went up to Dov and Finn.")
    hearing = hear(gm, "Amend")
    hearing.get_by_label("Instead").select_option(label="Move")
    for name in ("Dov", "Finn"):
        hearing.get_by_role("group", name="Enters").get_by_label(name).check()
    expect(hearing.locator(".map")).to_have_count(0)
    give_verdict(hearing, "So you did.")
    expect(card(ada, "ada")).to_contain_text("Close to Dov, Finn")


def test_exploring_speaks_of_no_map(browsers):
    gm = browsers.host(without_map(MAGE))
    gm.choose("explore")
    card(gm, "ada").click()
    expect(gm.dock.locator(".steady")).to_be_visible()
    assert not OF_A_MAP.findall(gm.page.locator("body").inner_text())
