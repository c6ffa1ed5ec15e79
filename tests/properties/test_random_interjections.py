"""Random play with no map, full of interjections and of the GM's saying what happened, keeps every promise."""

from collections import Counter

import pytest

from counterturn_domain.engine.events import Rewound, Ruled
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.report import report
from tests.properties.test_random_abilities import ENDINGS, check_the_log
from tests.properties.test_random_no_map import FIGHTS, check_closeness
from tests.support.ability_fights import GAMES, file_with_abilities, outside_games  # noqa: F401
from tests.support.auditor import Auditor
from tests.support.invariants import Watcher
from tests.support.random_play import Players, without_a_map
from tests.support.sealed_log import history_of

pytestmark = pytest.mark.usefixtures("outside_games")


class Talkers(Players):
    """Players who speak up often. The GM answers most of them at once, and what is offered is accepted."""

    def next_command(self):
        fight, random = self.fight, self.random
        buttons = {it.step["do"]: it for it in fight.options("gm")}
        if "allow_reaction" in buttons and random.random() < 0.8:
            answer = buttons["allow_reaction" if self.seen["refuse_reaction"] else "refuse_reaction"]
            self.seen[answer.step["do"]] += 1
            return fight.command("gm", answer.step), True
        if "happened" in buttons and random.random() < 0.06:
            return fight.command("gm", self.fill("gm", buttons["happened"])), True
        menus = [(seat, menu) for seat in fight.table.seats for menu in fight.offer(seat).interjections]
        if menus and random.random() < 0.4:
            seat, menu = random.choice(menus)
            return fight.command(menu.by, self.fill(menu.by, random.choice(menu.options)), seat=seat), False
        return super().next_command()


def play(rules, seed, seen):
    fight = without_a_map(file_with_abilities(rules, seed), seed)
    fight.gm.start(dice=None)
    players = Talkers(fight, seed, seen=Counter(ENDINGS), disputes=0.5)
    watcher, auditor = Watcher(fight), Auditor(fight, Counter())
    for _ in range(60):
        players.take_one(slips=True)
        if watcher.follow():
            auditor.follow()
            check_closeness(fight.state)
        if fight.state.phase == "ended" or len(fight.state.fighters) > 14:
            break
    check_the_log(fight)
    assert report(Viewer(history_of(fight), fight.table.seats["gm"]))
    events = [event for _, _, events in fight.entries for event in events]
    seen |= {event.step.do() for event in events if isinstance(event, Ruled)}
    seen |= {"going back" for event in events if isinstance(event, Rewound) and event.interjected}


OFTEN_GOING_BACK = ("action-points", "counter-actions")
"""The games in which a few fights are sure to have a reaction allowed late."""


@pytest.mark.parametrize("rules", OFTEN_GOING_BACK)
def test_each_step_comes_up_and_keeps_every_promise(rules):
    wanted, seen = {"happened", "allow_reaction", "refuse_reaction", "going back"}, set()
    for seed in range(FIGHTS + 20):
        play(rules, seed, seen)
        if wanted <= seen and seed + 1 >= FIGHTS:
            break
    assert wanted <= seen


@pytest.mark.parametrize("rules", [name for name in GAMES if name not in OFTEN_GOING_BACK])
def test_every_other_game_keeps_them_too(rules):
    seen = set()
    for seed in range(FIGHTS):
        play(rules, seed, seen)
    assert seen


def test_an_amended_start_keeps_its_initiative_dice():
    """With this seed, the GM amends the start of the fight."""
    play("srd5", 9, set())
