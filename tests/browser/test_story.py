import re

from playwright.sync_api import expect

from tests.browser.replay_page import Replay

PARRY = "Bram parries Ada's sword."


def test_a_blow_is_one_line_that_settles_opens_into_its_dice_and_holds_its_reactions(duel):
    gm, ada = duel
    ada.attack((3, 2))
    expect(ada.story().locator(".waiting")).to_have_text("Ada attacks Bram's torso with the sword.")
    heard = gm.page.locator(".announcements p").filter(has_text="Bram")
    expect(gm.option("parry")).to_be_visible()
    expect(heard).to_have_count(0)

    gm.choose("parry")
    expect(ada.told("Bram")).to_have_text([PARRY])
    gm.choose("counter")
    gm.button("head").click()
    ada.choose("dodge")
    ada.tap((1, 2))
    counter = "Bram counters at the head. Ada dodges the attack."
    expect(ada.story().locator(".interrupting .line")).to_have_text(counter)
    expect(heard).to_have_text([PARRY, counter])

    blow = ada.story().get_by_role("group").filter(has_text=PARRY)
    expect(blow.get_by_text("A14").first).to_be_hidden()
    blow.locator("summary").click()
    expect(blow.get_by_text("A14").first).to_be_visible()
    dice_beside_dice = [
        re.compile(rf"{roll}: \d+ on the dice") for roll in ("Ada rolls for attack", "Bram rolls for parry")
    ]
    expect(blow.locator(".roll p")).to_have_text(dice_beside_dice)

    replay = Replay.opened_from(gm)
    roll = replay.lines.filter(has_text=re.compile(r"Bram rolls \d+ for parry"))
    expect(replay.lines.filter(has_text=PARRY)).to_be_visible()
    expect(roll).to_have_count(0)
    replay.lines.filter(has_text=PARRY).click()
    expect(roll).to_be_visible()
