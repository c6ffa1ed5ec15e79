"""The page checks the dice, and keeps what it was shown."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from counterturn_client import Client, Lobby
from counterturn_projections.wire.lobby import Source
from tests.browser.encounters import DUEL
from tests.browser.replay_page import Replay, downloaded, parried, reload, table_id
from tests.support.sealed_log import rewritten
from tests.support.served_table import take


def seal(seat):
    return seat.page.locator(".seal")


def test_each_open_roll_is_checked_without_crypto_subtle_and_the_count_outlasts_a_reload(duel):
    gm, ada = duel
    assert ada.page.evaluate("crypto.subtle") is None
    expect(seal(ada)).to_have_accessible_name("0 rolls checked")
    parried(gm, ada)
    for _ in range(2):
        expect(ada.story().locator(".roll", has_text="for attack")).to_contain_text("checked")
        expect(seal(ada)).to_have_accessible_name(f"{ada.story().locator('.roll-mark').count()} rolls checked")
        reload(ada)


def another_face(update, roll):
    roll["faces"][0] = roll["faces"][0] % roll["sides"][0] + 1


def another_key(update, roll):
    update["reveal"]["key"] = "0" * 64


def no_key(update, roll):
    del update["reveal"]


def a_later_die(update, roll):
    roll["first"] += 1


def the_same_commitment(update, roll):
    del update["patch"]["set"]["commitment"]


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (another_face, "but its key gives"),
        (another_key, "not the one that the server had committed to"),
        (no_key, "their key was not shown"),
        (a_later_die, "did not take the next dice"),
        (the_same_commitment, "still in use"),
    ],
)
def test_a_tampered_roll_raises_an_alarm_that_outlasts_a_reload(duel, tamper, complaint):
    gm, ada = duel

    def alter(text):
        message = json.loads(text)
        if message.get("reveal"):
            tamper(message, next(line["roll"] for line in message["lines"] if "roll" in line))
        return json.dumps(message)

    def intercept(page_side):
        page_side.connect_to_server().on_message(lambda text: page_side.send(alter(text)))

    ada.page.route_web_socket("**/ws", intercept)
    reload(ada)
    parried(gm, ada)
    for _ in range(2):
        expect(ada.page.get_by_role("alert")).to_contain_text(complaint)
        expect(ada.story().locator(".roll", has_text="for attack")).to_contain_text("fails its check")
        reload(ada)
    expect(gm.story().locator(".roll", has_text="for attack")).to_contain_text("checked")
    expect(gm.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"hash": "0" * 64}, "not the entry that this page was shown before"),
        ({"n": 1}, "the log no longer holds it"),
    ],
    ids=["changed", "gone"],
)
def test_an_entry_that_is_no_longer_as_it_was_shown_raises_an_alarm(duel, change, complaint):
    gm, ada = duel

    def alter(text):
        message = json.loads(text)
        if message["type"] == "snapshot":
            message["head"] |= change
        return json.dumps(message)

    def intercept(page_side):
        page_side.connect_to_server().on_message(lambda text: page_side.send(alter(text)))

    reload(ada)
    expect(ada.page.get_by_role("alert")).to_have_count(0)
    ada.page.route_web_socket("**/ws", intercept)
    reload(ada)
    expect(ada.page.get_by_role("alert")).to_contain_text(complaint)
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_dice_from_a_nonce_that_the_page_did_not_send_raise_an_alarm(browsers):
    def intercept(page_side):
        server = page_side.connect_to_server()
        page_side.on_message(lambda text: server.send(text.replace('"nonce":"', '"nonce":"chosen-')))

    gm = browsers.host(DUEL)
    gm.page.route_web_socket("**/ws", intercept)
    reload(gm)
    gm.start()
    parried(gm, gm)
    expect(gm.page.get_by_role("alert")).to_contain_text("did not use the nonce that this page sent")


def test_downloaded_receipts_vouch_for_the_log_and_catch_a_rewritten_one(browsers, duel, counterturn, fails, tmp_path):
    gm, ada = duel
    parried(gm, ada)
    expect(ada.story()).to_contain_text("parries the attack")
    reload(ada)
    ada.say("Nice parry")
    expect(ada.story()).to_contain_text("Nice parry")
    rolls = ada.story().locator(".roll").count()
    seal(ada).click()
    receipts = downloaded(ada.page, "Download receipts")
    ada.page.keyboard.press("Escape")
    assert json.loads(Replay.opened_from(ada).download("Download receipts")) == json.loads(receipts)

    log = counterturn("export", table_id(gm), "--server", browsers.server.url).stdout.encode()
    forged = rewritten(log, lambda entries: entries[3].update(salt="0" * 32))
    for name, content in {"receipts.json": receipts, "log.jsonl": log, "forged.jsonl": forged}.items():
        (tmp_path / name).write_bytes(content)
    assert f"heads and {rolls} rolls." in counterturn("verify", "log.jsonl", "--receipts", "receipts.json").stdout
    assert counterturn("verify", "forged.jsonl").returncode == 0
    assert "Entry 4 is not the one" in fails(1, "verify", "forged.jsonl", "--receipts", "receipts.json")


def test_receipts_show_where_the_next_encounter_began_also_after_a_reload(browsers, duel):
    gm, ada = duel

    async def go_on():
        async with Lobby(browsers.server.url, browsers.server.host_key) as lobby:
            id = table_id(gm)
            async with Client(browsers.server.url, id, (await lobby.reopen(id)).secret) as other:
                await take(other, "gm", {"do": "end_encounter"})
                end = other.head
            await lobby.next_encounter(id, Source(text=DUEL))
            return end

    with ThreadPoolExecutor() as thread:  # Playwright's loop runs in this one.
        end = thread.submit(asyncio.run, go_on()).result()
    for _ in range(2):
        reload(ada)
        seal(ada).click()
        assert json.loads(downloaded(ada.page, "Download receipts"))["ends"] == [{"n": end.n, "hash": end.hash}]
