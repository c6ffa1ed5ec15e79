"""Counts the taps and keys in one round of five characters against eight foes. `pytest -s` prints them."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import PHONE
from tests.browser.encounters import melee

# The tests' own presses on the pane tabs are left out: a player stays on the map.
COUNT_INPUTS = """() => {
    window.inputs = 0;
    addEventListener("pointerdown", ({ target }) => { window.inputs += !target.closest("nav"); }, true);
    addEventListener("keydown", () => { window.inputs += 1; }, true);
}"""
CASTS = {
    "action-points": (["knight", "duelist", "ranger", "reaver", "pilgrim"], ["goblin", "bandit", "wolf", "guard"] * 2),
    "counter-actions": (["knight", "rogue", "ranger", "mage", "healer"], ["goblin", "bandit", "wolf", "guard"] * 2),
}


class Round:
    def __init__(self, gm, phone):
        self.gm, self.phone = gm, phone
        self.turns, self.prompts = {gm: [], phone: []}, {gm: [], phone: []}
        for seat in (gm, phone):
            seat.page.evaluate(COUNT_INPUTS)

    def play(self):
        while self.gm.page.locator(".round").inner_text() == "Round 1":
            active = self.gm.page.locator(".token.active")
            me, seat = active.get_attribute("data-id"), self._seat_of(active)
            before, answered = seat.page.evaluate("inputs"), sum(self.prompts[seat])
            (self._players_turn if seat is self.phone else self._foes_turn)(me)
            self.turns[seat].append(seat.page.evaluate("inputs") - before - sum(self.prompts[seat]) + answered)

    def _players_turn(self, me):
        enemy = self._nearest(me, ":not(.side-party)")
        for _ in ("move", "attack"):
            self.phone.tap(self.gm.tile_of(enemy))
            expect(self.phone.form).to_be_visible()
            moving = "Tap again" in self.phone.form.inner_text()
            self.phone.confirm()
            self._answer_prompts(self.phone)
            if not moving:
                break
        self.phone.choose("end_turn")
        self._answer_prompts(self.phone)

    def _foes_turn(self, me):
        enemy = self.gm.tile_of(self._nearest(me, ".side-party"))
        entry = self.gm.entry
        self.gm.tap(enemy)
        expect(self.gm.page.locator(f'.draft, .problem, .table:not([data-entry="{entry}"])').first).to_be_visible()
        if self.gm.form.count():  # Too far to reach in one move.
            self.gm.tap(enemy)
        self._answer_prompts(self.gm)
        if self.gm.token(me).evaluate("token => token.matches('.active')"):
            self.gm.page.keyboard.press("Enter")
            self._answer_prompts(self.gm)

    def _answer_prompts(self, actor):
        """Each gets the first answer that is offered."""
        while (awaited := self._settled(actor)).count():
            actor = self._seat_of(awaited)
            before = actor.page.evaluate("inputs")
            actor.dock.locator(".answers button:not(.refused)").first.click()
            if actor.form.get_by_role("combobox").count():  # Too many targets to list, so it is the attacker's token.
                actor.tap(self.gm.tile_of(self.gm.page.locator(".token.active").get_attribute("data-id")))
            elif actor.form.count():
                actor.form.locator(".blank button").first.click()
            self.prompts[actor].append(actor.page.evaluate("inputs") - before)

    def _settled(self, actor):
        """Waits until nothing more follows by itself, as a foe's attack does its move. Gives who is asked."""
        while True:
            actor.settle()
            entry = actor.entry
            for seat in (self.gm, self.phone):
                seat.settle()
            if self.gm.entry == self.phone.entry == entry:
                return self.gm.page.locator(".token.awaited")

    def _seat_of(self, token):
        return self.phone if "side-party" in token.get_attribute("class") else self.gm

    def _nearest(self, me, side):
        ids = self.gm.page.locator(f".token:not(.beaten){side}").evaluate_all("all => all.map(one => one.dataset.id)")
        here = self.gm.tile_of(me)
        return min(ids, key=lambda id: dist(self.gm.tile_of(id), here))


@pytest.mark.parametrize("rules", CASTS)
def test_a_players_plain_turn_takes_at_most_six_taps_and_a_foes_three(browsers, rules):
    gm = browsers.host(melee(rules, *CASTS[rules]))
    page = browsers.visit(gm.open_invitation(), PHONE)
    page.get_by_label("I play several").check()
    for face in page.locator(".face").all():
        face.click()
    page.get_by_role("button", name="Play these").click()
    phone = browsers.seated(page)
    gm.start()
    gm.settle()

    played = Round(gm, phone)
    played.play()

    print(f"\n{rules}: players' turns {played.turns[phone]}, their prompts {played.prompts[phone]}")
    print(f"{rules}: foes' turns {played.turns[gm]}, their prompts {played.prompts[gm]}")
    assert max(played.turns[phone]) <= 6
    assert max(played.turns[gm]) <= 3
    assert max(played.prompts[phone], default=0) <= 2
    assert gm.story().locator(".act", has_text="attacks").count() >= 6
