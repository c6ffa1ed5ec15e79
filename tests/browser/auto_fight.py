"""Plays a fight through the pages, as blunt players would."""

import re
from collections import deque
from itertools import product
from math import dist
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.seat import MARKED

MOST_COMMANDS = 1000

STANDING = """tokens => tokens.map(token => [
    token.dataset.id, token.dataset.at.split(",").map(Number), token.matches(".side-party"), token.matches(".active"),
])"""


class Standing(NamedTuple):
    id: str
    at: list[int]
    of_the_party: bool
    active: bool


class AutoFight:
    """Everybody closes in, opens the doors on the way, strikes while they can, and lets every reaction pass."""

    def __init__(self, drawing, gm, players):
        marks = {(x, y): mark for y, row in enumerate(drawing.split()) for x, mark in enumerate(row)}
        self._floor = {tile for tile, mark in marks.items() if mark != "#"}
        self._doors = {tile for tile, mark in marks.items() if mark == "+"}
        self._gm = gm
        self._players = players

    def fight_until_somebody_is_hurt(self):
        hurt = self._gm.page.locator(".token", has_not_text="unhurt")
        self._fight(until=hurt.count)

    def fight_until_one_side_is_down(self):
        self._fight(until=lambda: len({one.of_the_party for one in self._standing()}) == 1)

    def _fight(self, until):
        for _ in range(MOST_COMMANDS):
            standing = self._standing()
            awaited = self._gm.page.locator(".token.awaited")
            if awaited.count():
                seat = self._players.get(awaited.get_attribute("data-id"), self._gm)
                seat.choose("pass")
            elif until():
                return
            else:
                me = next(one for one in standing if one.active)
                seat = self._players.get(me.id, self._gm)
                self._act(seat, me, [one for one in standing if one.of_the_party != me.of_the_party])
            seat.settle()
            expect(seat.page.get_by_role("alert")).to_have_count(0)
            self._let_all_catch_up(seat)
        raise AssertionError("The fight does not end.")

    def _standing(self):
        return [Standing(*one) for one in self._gm.page.locator(".token:not(.beaten)").evaluate_all(STANDING)]

    def _let_all_catch_up(self, actor):
        entry = actor.entry
        for seat in {self._gm, *self._players.values()} - {actor}:
            expect(seat.page.locator(".table")).to_have_attribute("data-entry", entry)

    def _act(self, seat, me, enemies):
        nearest = min(enemies, key=lambda enemy: dist(enemy.at, me.at))
        if not (self._strike(seat, nearest) or self._open_door(seat, me) or self._close_in(seat, me, nearest)):
            seat.choose("end_turn")

    def _strike(self, seat, enemy):
        if not seat.token(enemy.id).count():
            return False
        seat.page.keyboard.down("Shift")  # Or a foe would act on the first click.
        seat.tap(enemy.at)
        seat.page.keyboard.up("Shift")
        if not seat.dock.get_by_role("form", name=re.compile("Attack|Punch|Martial arts")).count():
            seat.page.keyboard.press("Escape")
            return False
        if (head := seat.form.get_by_role("button", name="head")).count():
            head.click()
        seat.tap(enemy.at)
        return True

    def _open_door(self, seat, me):
        for door in (door for door in self._doors if dist(door, me.at) == 1):
            seat.tap(door)
            if seat.dock.get_by_role("form", name="Open door").count():
                seat.tap(door)
                return True
            seat.page.keyboard.press("Escape")
        return False

    def _close_in(self, seat, me, enemy):
        steps = self._steps_to(tuple(enemy.at))
        nearer = [list(tile) for tile, count in steps.items() if count < steps[tuple(me.at)]]
        # A route may end on an enemy that the mover does not see, but a tap there means that enemy.
        taken = [one.at for one in self._standing()]
        marked = [tile for tile in seat.page.locator(".reachable").evaluate(MARKED, nearer) if tile not in taken]
        if marked:
            seat.walk_to(marked[0])
        return bool(marked)

    def _steps_to(self, goal):
        """Nearest first, through doors, and around corners."""
        steps, frontier = {goal: 0}, deque([goal])
        while frontier:
            x, y = here = frontier.popleft()
            for there in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if there not in steps and {there, (x, there[1]), (there[0], y)} <= self._floor:
                    steps[there] = steps[here] + 1
                    frontier.append(there)
        return steps
