"""Spells, abilities and conditions at the table: their cards, their forms, and what the map draws of them."""

import re

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.replay_page import Replay
from tests.browser.seat import MARKED

# Extreme bonuses fix the outcomes: the tyrant hits unless Ada is warded, and everybody fails against the breath.
LAIR = """
title = "The lair"
rules = "counter-actions"
map = '''
.........
.........
.........
.........
.........
'''

[spells.sudden_ward]
text = "A pane of blue light."
when = "rolled"
if = { subject = { is = "me" }, tags = ["attack", "hit"] }
pay = { essence = 2 }
effects = [{ do = "apply", condition = "warded", to = "me", until = "next_turn_starts" }]

[spells.darts]
pay = { actions = 1, essence = 1 }
targets = 2
repeated = true
per_rank = { targets = 1, most = 2 }
effects = [{ do = "damage", amount = 1 }, { do = "apply", condition = "chill", rounds = 3 }]

[spells.lance]
pay = { actions = 1, essence = 1 }
per_rank = { dice = "1d4", most = 3 }
area = { shape = "line", size = 30 }
effects = [{ do = "damage", amount = 1 }]

[spells.unweave]
when = "declared"
if = { actor = { is = "enemy", within = 60 }, tags = ["spell"] }
pay = { actions = 1, essence = 3 }
effects = [{ do = "cancel" }]

[abilities.rime]
pay = { actions = 1 }
area = { shape = "square", size = 15 }
effects = [{ do = "zone", condition = "frost" }]

[abilities.blink]
uses = { count = 2, per = "rest" }
effects = [
    { do = "move", how = "teleport", to = "me", feet = 15 },
    { do = "heal", to = "me", amount = 4, temporary = true },
]

[abilities.whistle]
effects = [{ do = "summon", template = "hound" }]

[abilities.omen]
effects = [{ do = "use", one_of = ["roar", "riddle"] }]

[abilities.riddle]
effects = [{ do = "ask_gm", to = "me", text = "The walls whisper one true thing." }]

[abilities.roar]
area = { shape = "around", size = 10 }
effects = [{ do = "damage", amount = 1 }]

[abilities.furnace_breath]
pay = { actions = 2 }
recharge = 5
area = { shape = "cone", size = 15 }
effects = [{ do = "check", with = "reaction", difficulty = 99, fail = [{ do = "damage", amount = 3, type = "fire" }] }]

[abilities.pincer]
range = 5
effects = [{ do = "attack", with = "martial_arts", bonus = 30, hit = [{ do = "damage", amount = "1d6" }] }]

[abilities.lash_out]
when = "turn_end"
if = { not = { actor = { is = "me" } } }
pay = { tempo = 1 }
effects = [{ do = "use", ability = "pincer" }]

[conditions]
warded.modifiers = [{ on = "guard", amount = 99 }]
chill = { stacks = 3, modifiers = [{ on = "attack", amount = "-stacks" }] }
frost.text = "Slippery."
cowed.modifiers = [{ on = "attack", amount = -1 }]
pack_leader.aura = { size = 5, affects = { is = "enemy" }, condition = "cowed" }

[sheets.hound]
health = 5

[[combatants]]
id = "ada"
name = "Ada"
side = "party"
at = [2, 2]
initiative = 9
spells = ["darts", "lance", "sudden_ward"]
abilities = ["rime", "blink", "whistle", "omen", "roar"]

[[combatants]]
id = "tyrant"
name = "Tyrant"
side = "foes"
at = [3, 2]
initiative = 8
notes = "Breathes first, and flees at half health."
traits = ["pack_leader"]
abilities = ["furnace_breath", "lash_out"]
gauges.tempo = { most = 3, refills = "turn_start" }
orders = { feint = "never", advantage_attack = "never" }

[[combatants]]
id = "imp"
name = "Imp"
side = "foes"
at = [5, 1]
initiative = 7
"""


def use(seat, name):
    """Taps an option, wherever it is in the menu."""
    seat.open_pane("Map")
    seat.settle()
    seat.button("More").click()
    seat.button(re.compile(f"^{name}")).first.click()


def marked(seat, shape, tiles):
    return [tuple(tile) for tile in seat.page.locator(shape).evaluate(MARKED, tiles)]


def test_a_player_aims_at_several_targets_lays_a_zone_and_reads_the_cards(browsers):
    gm, ada = browsers.start_with_ada(LAIR, SMALL_PHONE)
    expect(ada.dock.locator(".afflictions")).to_have_text("Cowed")
    expect(gm.page.locator(".zone.aura")).to_have_text("Cowed")
    expect(ada.page.locator(".zone")).to_have_count(0)

    use(ada, "Darts")
    expect(ada.form.get_by_role("article")).to_contain_text("Up to 2 targets within 30 ft")
    ada.tap((3, 2))
    ada.form.get_by_role("button", name="Tyrant").click()
    ada.tap((5, 1))
    expect(ada.form.get_by_role("button", pressed=True)).to_contain_text(["Tyrant ×2", "Imp"])
    expect(ada.form.locator("[type=submit]")).to_contain_text("1 action, 2 essence")
    ada.confirm()
    ada.select("Tyrant")
    conditions = ada.pane.get_by_role("region", name="Conditions")
    expect(conditions.get_by_role("article")).to_have_text([re.compile("Chill ×2 for 3 more of Tyrant's turns")])

    use(ada, "Rime")
    ada.tap((6, 2))
    expect(ada.form.locator(".in-the-area")).to_have_text("In the area: Imp")
    ada.confirm()
    expect(ada.page.locator(".zone")).to_have_text("Frost")
    assert marked(ada, ".zone .covers", [(4, 2), (5, 1), (7, 3), (8, 3)]) == [(5, 1), (7, 3)]

    use(ada, "Roar")
    expect(ada.form.locator(".in-the-area")).to_have_text("In the area: Tyrant")
    ada.button("Cancel").click()
    ada.select("Ada")
    expect(ada.pane.get_by_role("article", name="Sudden ward")).to_contain_text("A pane of blue light.")

    replay = Replay.opened_from(ada).page
    expect(replay.locator(".zone")).to_have_text("Frost")
    replay.locator('.token[data-id="ada"]').click(force=True)
    replay.get_by_role("button", name="Ada’s cards").click()
    expect(replay.get_by_role("dialog").get_by_role("article", name="Darts")).to_be_visible()


def test_a_boss_acts_between_turns_and_breathes_and_a_ward_is_offered_with_its_card(browsers):
    gm, ada = browsers.start_with_ada(LAIR, SMALL_PHONE)
    ada.choose("end_turn")
    expect(gm.button("Lash out")).to_contain_text("When another creature's turn ends")
    expect(gm.dock).to_contain_text("Tempo")
    gm.button("Lash out").click()
    ward = ada.button("Sudden ward")
    expect(ward).to_contain_text("When an attack would hit me, I may gain Warded until my next turn starts.")
    expect(ward).to_be_in_viewport(ratio=1)
    ada.dock.get_by_role("group", name="From now on").get_by_role("button", name="Always").click()
    expect(ada.dock.get_by_role("list", name="Standing orders in force")).to_contain_text("Sudden ward: always")
    expect(gm.dock.get_by_role("note")).to_contain_text("flees at half health")

    use(gm, "Furnace breath")
    gm.tap((2, 2))
    expect(gm.form.locator(".in-the-area")).to_have_text("In the area: Ada")
    assert marked(gm, ".covered", [(0, 2), (4, 2)]) == [(0, 2)]
    gm.confirm()
    expect(ada.gauge("Health")).to_have_text("17/20")
    gm.open_pane("Sheet")
    expect(gm.pane).to_contain_text(re.compile("furnace breath: recharges on a 5 or 6", re.IGNORECASE))


def test_a_player_picks_where_to_teleport_and_which_ability_and_the_gm_is_asked(browsers):
    gm, ada = browsers.start_with_ada(LAIR, SMALL_PHONE)
    use(ada, "Blink")
    expect(ada.headline).to_have_text("Ada: destination")
    assert marked(ada, ".pickable", [(0, 0), (3, 2), (8, 0)]) == [(0, 0)]
    ada.tap((0, 0))
    ada.tap((0, 0))
    expect(ada.token("ada")).to_have_attribute("data-at", "0,0")
    expect(ada.gauge("Temporary health")).to_have_text(re.compile("^4"))

    use(ada, "Omen")
    expect(ada.button("Riddle")).to_contain_text("The walls whisper")
    ada.button("Riddle").click()
    expect(gm.dock).to_contain_text("The walls whisper one true thing.")
    gm.choose("pass")

    use(ada, "Whistle")
    expect(ada.page.get_by_role("list", name="Turn order").get_by_role("button").nth(1)).to_contain_text("ound")
    ada.settle()
    ada.choose("end_turn")
    expect(ada.headline).to_have_text(re.compile("Your turn, .ound"))


def test_a_line_is_cast_at_a_higher_rank_and_countered(browsers):
    gm, ada = browsers.start_with_ada(LAIR + 'spells = ["unweave"]', SMALL_PHONE)  # They are the imp's.
    use(ada, "Lance")
    ada.form.get_by_role("button", name="3", exact=True).click()
    ada.tap((4, 2))
    expect(ada.form.locator(".in-the-area")).to_have_text("In the area: Tyrant")
    assert marked(ada, ".covered", [(1, 2), (8, 2), (5, 1)]) == [(8, 2)]
    expect(ada.form.locator("[type=submit]")).to_contain_text("1 action, 3 essence")
    ada.confirm()
    expect(gm.button("Unweave")).to_contain_text("When an enemy within 60 ft casts a spell")
    gm.button("Unweave").click()
    expect(ada.story()).to_contain_text("Imp casts unweave")
    expect(ada.gauge("Essence")).to_have_text("7/10")
    expect(ada.token("tyrant").locator("title")).to_have_text("Tyrant, unhurt")


def test_a_prompt_to_defend_gives_the_players_own_scores(duel):
    gm, ada = duel
    expect(ada.option("attack")).to_contain_text("Deals 1d8 + STR damage")
    ada.tap((3, 2))
    ada.confirm()
    gm.choose("parry")
    gm.choose("counter")
    gm.form.get_by_role("button", name="torso").click()
    expect(ada.option("dodge")).to_contain_text("Your score: 90")
