import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.auto_fight import AutoFight
from tests.browser.browsers import PHONE
from tests.browser.replay_page import Replay, contest, give_verdict, hear

EXAMPLES = Path(__file__).parents[2] / "examples"


def contest_the_last_hit(player, note):
    player.story().get_by_role("button", name="Why?").and_(
        player.page.get_by_title(re.compile(r" hits\b"))
    ).last.click()
    contest(player.page.get_by_role("dialog"), note)


@pytest.mark.parametrize("browsers", ["redis"], indirect=True)
@pytest.mark.parametrize(("name", "ambusher"), [("toll-house", "Magpie"), ("flooded-crypt", "Morwen")])
def test_an_example_is_fought_to_its_end_on_phones_with_an_ambush_a_lost_phone_and_a_dispute(browsers, name, ambusher):
    example = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    first, second, *_ = example["combatants"]
    gm = browsers.host_example(example["title"], PHONE)
    gm.select(ambusher)
    gm.rule("hide", on=ambusher)
    gm.confirm()
    players = {one["id"]: browsers.join(gm.invite(one["name"])) for one in (first, second)}
    gm.start()
    gm.settle()
    replay = Replay.opened_from(players[first["id"]])
    replay.press("Story")
    expect(replay.lines.filter(has_text="Round 1")).to_be_visible()
    expect(players[first["id"]].story()).to_contain_text("Round 1")
    assert ambusher not in replay.page.content() + players[first["id"]].page.content()
    replay.page.close()
    brawl = AutoFight(example["map"], gm, players)
    brawl.fight_until_somebody_is_hurt()

    old_phone, new_phone = players[first["id"]], browsers.visit(gm.open_invitation(), PHONE)
    new_phone.get_by_role("button", name=first["name"], exact=True).click()
    gm.button("Let in").click()
    player = players[first["id"]] = browsers.seated(new_phone)
    expect(old_phone.page.get_by_role("heading", name="No seat")).to_be_visible()
    old_phone.page.close()

    contest_the_last_hit(player, "That was uphill.")
    hearing = hear(gm, "Amend")
    hearing.get_by_label("Add a change").select_option(label="Add a modifier")
    modifier = hearing.get_by_role("group", name="Add a modifier")
    modifier.get_by_label("Label").fill("the slope")
    modifier.get_by_role("combobox").first.select_option(label="damage")
    modifier.get_by_label("Amount").fill("1")
    give_verdict(hearing, "Downhill, in fact.")
    expect(player.story()).to_contain_text("The same dice are kept.")
    contest_the_last_hit(player, "Then not at all.")
    give_verdict(hear(gm, "Rewind"), "Once more, then.")
    expect(player.story()).to_contain_text("Dice will be rolled afresh.")

    brawl.fight_until_one_side_is_down()
    gm.rule("end_encounter", on="the table")
    gm.confirm()
    for seat in (gm, *players.values()):
        expect(seat.headline).to_have_text("The encounter is over")
