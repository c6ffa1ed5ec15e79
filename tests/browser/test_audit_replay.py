"""The replay page, and the file that plays without a server."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from counterturn_server.audit.replay_export import LARGEST_PLAIN
from tests.browser.browsers import LAPTOP, bring_file
from tests.browser.encounters import DUEL
from tests.browser.replay_page import Replay, parried, table_id
from tests.browser.seat import MARKED
from tests.support.arena import arena
from tests.support.pictured import PICTURED
from tests.support.sealed_log import log_of

DECODED_WIDTH = """async (shown) => {
    const picture = Object.assign(new Image(), { src: shown.href.baseVal });
    await picture.decode();
    return picture.naturalWidth;
}"""


@pytest.fixture
def laptops(browsers):
    """The GM and Ada after Bram's parry, which he does not follow up."""
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"), LAPTOP)
    gm.start()
    parried(gm, ada)
    gm.choose("pass")
    expect(ada.headline).to_have_text("Your turn, Ada")
    return gm, ada


def end(gm, *rulings):
    for ruling in ("end_encounter", *rulings):
        gm.rule(ruling, on="the table")
        gm.confirm()


def test_stepping_shows_the_map_and_the_interrupts_as_they_stood_and_each_moment_has_a_link(browsers, laptops):
    _, ada = laptops
    ada.walk_to((1, 1))
    replay = Replay.opened_from(ada)
    expect(replay.token("ada")).to_have_attribute("data-at", "1,1")
    replay.go_to("Ada attacks Bram", under="Bram parries Ada")
    expect(replay.token("ada")).to_have_attribute("data-at", "2,2")
    expect(replay.interrupts).to_have_text(["Ada attacks"])
    replay.page.keyboard.press("ArrowRight")
    expect(replay.caption).to_contain_text("Bram tries to parry")

    link = replay.page.get_by_label("Link to this moment").input_value()
    expect(replay.page).to_have_url(link)
    page = f"{browsers.url}/t/{table_id(ada)}/replay"
    assert link.startswith(f"{page}?at=5&event=")
    for address in (link, f"{page}?at=5&line=0"):
        replay.page.goto(address)
        expect(replay.caption).to_contain_text("Bram tries to parry")
    expect(browsers.visit(link).get_by_role("alert")).to_contain_text("no seat")

    replay.page.get_by_role("slider").fill("1")
    expect(replay.caption).to_contain_text("The scene is set")
    replay.choose("Step by", "By round")
    replay.press("Next round")
    expect(replay.caption).to_have_text("Round 1.")
    replay.choose("Step by", "By turn")
    replay.press("Next turn")
    expect(replay.caption).to_have_text("Ada's turn.")


def test_a_filter_narrows_the_story_and_what_is_played(laptops):
    gm, ada = laptops
    ada.walk_to((1, 1))
    replay = Replay.opened_from(gm)
    replay.choose("Kind", "Declarations")
    replay.choose("Combatant", "Ada")
    expect(replay.lines).to_contain_text(["Ada attacks", "Ada moves"])
    expect(replay.lines).to_have_count(2)
    replay.press("To the start")
    replay.press("Play")
    expect(replay.page.locator(".live")).to_be_visible()
    expect(replay.caption).to_contain_text("Ada moves")


def test_it_follows_a_table_in_play_until_somebody_looks_back(laptops):
    gm, ada = laptops
    replay = Replay.opened_from(gm)
    ada.walk_to((1, 1))
    expect(replay.token("ada")).to_have_attribute("data-at", "1,1")
    replay.go_to("Ada attacks Bram", under="Bram parries Ada")
    ada.say("Still here")
    expect(replay.lines.last).to_contain_text("Still here")
    expect(replay.caption).to_contain_text("Ada attacks Bram")


def test_why_gives_causes_dice_terms_and_rules_and_why_not_gives_a_reason(laptops):
    _, ada = laptops
    replay = Replay.opened_from(ada)
    replay.go_to("Bram parries the attack", under="Bram parries Ada")
    expect(replay.why.get_by_role("list", name="Causes")).to_contain_text("Declared by the player of Ada")
    own, theirs = (replay.why.get_by_role("article").filter(has_text=f"{who} rolls") for who in ("Ada", "Bram"))
    expect(own).to_contain_text("Follows from the committed key")
    expect(own.get_by_role("table")).to_contain_text("d20")
    expect(theirs.get_by_role("list", name="Dice")).to_be_visible()
    expect(theirs.get_by_role("table")).to_have_count(0)

    rule = replay.why.get_by_role("article").filter(has_text="parries the attack").get_by_role("group")
    rule.get_by_text("A14").click()
    expect(rule).to_contain_text("the game")
    expect(rule.get_by_role("paragraph")).to_be_visible()

    replay.go_to("Ada attacks Bram", under="Bram parries Ada")
    reactions = replay.why.get_by_role("list", name="Reactions")
    expect(reactions).to_contain_text("Only the target of an attack answers it, and Cleo was none")
    replay.why.get_by_role("link", name="Take it to the table").click()
    expect(replay.page.get_by_role("dialog").get_by_role("heading", name="Ada attacks Bram")).to_be_visible()


def test_a_player_views_it_as_another_and_gets_the_log_only_once_it_is_opened(browsers, laptops):
    gm, ada = laptops
    replay = Replay.opened_from(ada)
    replay.press("Report")
    expect(replay.page.get_by_role("region", name="Ada").get_by_role("img", name="Hits by round: 0")).to_be_visible()
    expect(replay.page.get_by_role("region", name="Bram")).to_have_count(0)
    replay.press("Downloads")
    expect(replay.page.get_by_role("button", name="Download the log")).to_have_count(0)
    expect(replay.page.get_by_label("View as")).to_have_count(0)

    end(gm, "disclose")
    assert b'"lurker"' in replay.download("Download the log")
    replay.press("Story")
    expect(replay.token("lurker")).to_have_count(0)
    assert replay.page.locator(".explored").evaluate(MARKED, [[7, 1], [1, 1]]) == [[1, 1]]
    replay.choose("View as", "Bram")
    expect(replay.token("lurker")).to_be_visible()
    assert replay.page.locator(".explored").evaluate(MARKED, [[7, 1]]) == [[7, 1]]
    replay.press("Report")
    bram = replay.page.get_by_role("region", name="Bram")
    expect(bram.get_by_role("img", name="Reactions by round: 1")).to_be_visible()
    expect(bram.get_by_role("img", name="Faces 1 to 20")).to_be_visible()


def test_an_earlier_encounter_is_there_after_the_next_has_begun(laptops):
    gm, ada = laptops
    end(gm)
    bring_file(gm.page, DUEL.replace("The duel", "The rematch"))
    expect(ada.page.locator("h1")).to_have_text("The rematch")
    replay = Replay.opened_from(ada)
    expect(replay.caption).to_contain_text("The rematch")
    replay.choose("Encounter", "1. The duel")
    replay.go_to("Bram parries the attack", under="Bram parries Ada")


def test_the_exported_page_replays_from_a_file_and_holds_no_hidden_name(browsers, laptops, counterturn, tmp_path):
    gm, ada = laptops
    ada.say("</script><b>bold</b>")
    expect(gm.story()).to_contain_text("bold")
    command = ("export", table_id(gm), "--server", browsers.server.url, "--html")
    assert "Lurker" in counterturn(*command, "--as", "gm").stdout
    exported, saved = counterturn(*command).stdout, Replay.opened_from(ada).download("Download the replay").decode()
    assert "lurker" not in (exported + saved).lower()

    (tmp_path / "replay.html").write_text(exported, encoding="utf-8")
    replay = Replay(browsers.visit((tmp_path / "replay.html").as_uri(), LAPTOP | {"offline": True}))
    assert replay.page.locator(".explored").evaluate(MARKED, [[7, 1], [1, 1], [5, 3]]) == [[1, 1], [5, 3]]
    replay.go_to("</script><b>bold</b>")
    replay.go_to("Bram parries the attack", under="Bram parries Ada")
    expect(replay.why).to_contain_text("Follows from the committed key")
    expect(replay.page).to_have_url(replay.page.get_by_label("Link to this moment").input_value())
    replay.page.reload()
    expect(replay.caption).to_contain_text("Bram parries the attack")
    replay.press("Report")
    expect(replay.page.get_by_role("region", name="Ada")).to_be_visible()


@pytest.mark.parametrize(("fog", "widths"), [(False, [600, 64]), (True, [404, 200, 64])], ids=["whole", "in pieces"])
def test_the_replay_and_its_file_show_the_pictures_that_the_seat_saw(browsers, tmp_path, fog, widths):
    page, room = browsers.lobby(), json.dumps(json.loads(PICTURED) | {"fog": fog})
    file = {"name": "room.json", "mimeType": "application/json", "buffer": room.encode()}
    page.get_by_label("Open an encounter file").set_input_files(file)
    gm = browsers.seated(page, LAPTOP)
    served = Replay.opened_from(browsers.join(gm.invite("Ada"), LAPTOP))
    (tmp_path / "replay.html").write_bytes(served.download("Download the replay"))
    served.press("Story")
    kept = Replay(browsers.visit((tmp_path / "replay.html").as_uri(), LAPTOP | {"offline": True}))
    for replay in (served, kept):
        pictures = replay.page.locator(".map image[href]")
        expect(pictures).to_have_count(len(widths))
        assert [picture.evaluate(DECODED_WIDTH) for picture in pictures.all()] == widths


def test_a_long_replay_is_compressed_and_opens_from_a_file(browsers, tmp_path):
    fight = arena("A B")
    for number in range(LARGEST_PLAIN // 1_000):
        fight.gm.say(text=f"Zoë’s remark {number}{'.' * 900}")
    host = {"Authorization": f"Bearer {browsers.server.host_key}"}
    with httpx.Client(base_url=f"{browsers.server.url}/api", headers=host, trust_env=False, timeout=None) as http:
        table = http.post("/import", content=log_of(fight)).raise_for_status().json()["id"]
        size = (tmp_path / "replay.html").write_bytes(http.get(f"/tables/{table}/replay.html").content)
    assert size < LARGEST_PLAIN / 2
    replay = Replay(browsers.visit((tmp_path / "replay.html").as_uri(), LAPTOP | {"offline": True}))
    replay.go_to("Zoë’s remark 12.")


def test_a_long_log_is_fetched_and_listed_only_around_the_current_moment(browsers):
    fight = arena("A B")
    for number in range(10_000):
        fight.gm.say(text=f"Remark {number}")
    host = {"Authorization": f"Bearer {browsers.server.host_key}"}
    with httpx.Client(base_url=f"{browsers.server.url}/api", headers=host, trust_env=False, timeout=None) as http:
        table = http.post("/import", content=log_of(fight)).raise_for_status().json()["id"]
        secret = http.post(f"/tables/{table}/reopen").json()["secret"]
    replay = Replay(browsers.visit(f"{browsers.url}/t/{table}/replay?at=5003#{secret}"))
    expect(replay.lines.filter(has_text="Remark 5050")).to_be_attached()
    assert replay.lines.count() < 300
    reels = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/reel')).length"
    assert replay.page.evaluate(reels) < 6

    replay.choose("Kind", "Turns")
    replay.press("Previous event")
    expect(replay.caption).to_contain_text("turn.")


def test_the_round_is_the_one_that_a_rewind_went_back_to(duel):
    gm, ada = duel
    ada.choose("end_turn")
    for name in ("Cleo", "Bram"):
        expect(gm.headline).to_have_text(f"{name}’s turn")
        gm.choose("end_turn")
    expect(gm.page.locator(".round")).to_have_text("Round 2")
    gm.page.get_by_role("button", name="Undo").click()
    expect(gm.page.locator(".round")).to_have_text("Round 1")
    replay = Replay.opened_from(gm)
    expect(replay.caption).to_contain_text("is undone")
    expect(replay.page.get_by_role("region", name="Playback")).to_contain_text("Round 1, entry")
