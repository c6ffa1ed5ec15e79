"""A bestiary that is dropped on the preparation page."""

import json
import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import PreparePage
from tests.srd5.invented_monsters import gloom


def test_its_monsters_go_into_the_library_and_from_there_into_the_draft(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("fen.json", json.dumps([gloom(), gloom(index="bog-moth", name="Bog Moth")]).encode())
    expect(prepare_page.page.locator(".tidings")).to_contain_text("Its 2 creatures are in the library")
    prepare_page.press("Add Bog Moth")
    expect(prepare_page.tokens).to_have_count(1)
    saved = tomllib.loads(prepare_page.settled().saved())
    assert (saved["rules"], list(saved["abilities"])) == ("srd5", ["bog_moth_claw"])
