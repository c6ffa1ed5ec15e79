"""An evening in the example dungeon, with two phones and a TV."""

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE

TV = {"viewport": {"width": 1280, "height": 720}}


class Evening:
    def __init__(self, browsers):
        self.gm = gm = browsers.host_example("The Wickmother's cellar")
        self.dara, self.bram = (browsers.join(gm.invite(name), SMALL_PHONE) for name in ("Dara", "Bram"))
        self.tv = browsers.join(gm.invite("a spectator").replace("#", "?tv#"), TV)

    def walk(self, seat, who, tile):
        seat.tap(tile)
        self.stands(who, tile)

    def stands(self, who, tile):
        for seat in (self.tv, self.dara, self.bram):
            expect(seat.token(who)).to_have_attribute("data-at", "{},{}".format(*tile))

    def fell(self, name):
        self.gm.select(name)
        self.gm.gauge("Health").get_by_role("button").click()
        self.gm.page.keyboard.type("0\n")
        expect(self.gm.story()).to_contain_text(f"{name} goes down")

    def explore(self):
        self.gm.choose("explore")
        for seat in (self.gm, self.dara, self.bram):
            expect(seat.page.locator(".round")).to_have_text("Exploring")
        expect(self.tv.page.get_by_role("list", name="Who is here")).to_be_visible()


def test_two_phones_and_a_tv_play_the_dungeon_through_three_fights(browsers):
    evening = Evening(browsers)
    first = set_the_scene, fight_the_sorters, search_their_room, walk_into_the_ambush, unlock_the_shrine
    for stage in (*first, meet_the_reinforcements, rob_the_shrine, leave_by_the_passage):
        stage(evening, evening.gm, evening.dara, evening.bram, evening.tv)


def set_the_scene(evening, gm, dara, bram, tv):
    gm.select("Old Tallow")
    gm.button("More").click()
    gm.button("Ready: attack").first.click()
    gm.form.get_by_label("Does this").select_option(label="comes into sight")
    gm.confirm()
    evening.explore()
    expect(gm.page.get_by_role("list", name="Waiting groups").get_by_role("button", name="Wake")).to_have_count(3)
    expect(tv.page.get_by_role("list", name="Who is here").get_by_role("listitem")).to_have_count(3)
    expect(tv.page.locator(".token")).to_have_count(3)

    gm.select("Dara")
    gm.button("Have the others follow").click()
    expect(bram.headline).to_have_text("Bram is following Dara")
    dara.tap((5, 3))
    evening.stands("dara", (4, 3))
    evening.stands("bram", (3, 3))
    expect(dara.option("end_turn")).to_have_count(0)


def fight_the_sorters(evening, gm, dara, bram, tv):
    dara.choose("open")
    expect(tv.headline).to_contain_text("in sight")
    expect(gm.headline).to_contain_text("Start the fight?")
    gm.button("foes surprised").click()
    expect(tv.page.locator(".round")).to_have_text("Round 1")
    expect(gm.page.get_by_role("list", name="Turn order").get_by_role("listitem")).to_have_count(5)
    evening.fell("Snuff")
    evening.fell("Stub")
    evening.explore()


def search_their_room(evening, gm, dara, bram, tv):
    evening.walk(dara, "dara", (7, 3))
    evening.stands("bram", (6, 3))
    dara.button("Search Snuff").click()
    expect(dara.option("loot")).to_be_visible()
    dara.choose("loot")
    expect(tv.story()).to_contain_text("Dara takes everything from Snuff")
    bram.tap((11, 2))
    evening.walk(dara, "dara", (7, 4))
    evening.stands("bram", (11, 2))
    dara.choose("open_chest")
    expect(dara.button("Take torch")).to_be_attached()
    expect(bram.button("Follow")).to_have_text("Follow")
    bram.choose("search")
    expect(tv.story()).to_contain_text("Bram searches")
    bram.button("Use").click()
    expect(bram.option("put_out")).to_be_visible()
    bram.choose("follow")
    bram.form.get_by_role("button", name="Dara").click()
    expect(bram.headline).to_have_text("Bram is following Dara")


def walk_into_the_ambush(evening, gm, dara, bram, tv):
    evening.walk(dara, "dara", (9, 5))
    dara.tap((9, 6))
    expect(dara.option("close")).to_be_visible()
    dara.tap((9, 9))
    expect(gm.dock).to_contain_text("a bowstring creaks")
    expect(bram.dock).to_contain_text("Everybody waits")
    gm.dock.locator(".answers button").first.click()
    evening.stands("dara", (9, 7))
    dara.tap((9, 10))
    evening.stands("dara", (9, 8))
    expect(tv.story()).to_contain_text("Old Tallow was ready for that, and attacks Dara")
    expect(dara.dock).to_contain_text("Dara's move is cut short")
    gm.choose("start")
    expect(tv.page.locator(".round")).to_have_text("Round 1")
    evening.fell("Old Tallow")
    evening.fell("Wick spinner")
    evening.explore()


def unlock_the_shrine(evening, gm, dara, bram, tv):
    evening.walk(dara, "dara", (14, 9))
    dara.choose("open")
    expect(dara.dock).to_contain_text("locked")
    dara.button("Search Old Tallow").click()
    dara.choose("loot")
    expect(dara.option("loot")).to_have_count(0)
    dara.choose("open")
    expect(tv.story()).to_contain_text("unlocks it with the brass key")
    expect(tv.headline).to_have_text("The Wickmother is in sight")

    gm.page.get_by_role("button", name="Undo").click()
    expect(gm.form).to_contain_text("Dara")
    gm.confirm()
    expect(tv.token("wickmother")).to_have_count(0)


def meet_the_reinforcements(evening, gm, dara, bram, tv):
    dara.choose("open")
    expect(gm.headline).to_contain_text("Start the fight?")
    gm.choose("start")
    expect(tv.page.locator(".round")).to_have_text("Round 1")
    expect(tv.page.locator("body")).not_to_contain_text("Drip")
    expect(gm.page.locator(".round")).to_have_text("Round 1")
    for _ in ("Dara", "Bram", "Isolde", "The Wickmother"):
        turn = gm.headline.inner_text()
        {"Dara’s turn": dara, "Bram’s turn": bram}.get(turn, gm).choose("end_turn")
        expect(gm.headline).not_to_have_text(turn)
    expect(gm.story()).to_contain_text("Drip arrives")
    gm.page.get_by_role("button", name="Nightlight").click()
    expect(gm.story()).to_contain_text("Nightlight arrives")
    for name in ("The Wickmother", "Drip", "Nightlight"):
        evening.fell(name)
    evening.explore()


def rob_the_shrine(evening, gm, dara, bram, tv):
    evening.walk(dara, "dara", (19, 10))
    dara.choose("open_chest")
    expect(dara.button("Take the mayor's silver candlestick")).to_be_attached()


def leave_by_the_passage(evening, gm, dara, bram, tv):
    for tile in ((18, 6), (18, 2)):
        evening.walk(dara, "dara", tile)
    expect(tv.page.locator("body")).not_to_contain_text("wick-trimmers")
    dara.tap((14, 2))
    evening.stands("dara", (16, 2))
    expect(tv.story()).to_contain_text("Dara sets off a trap: wick-trimmers")
