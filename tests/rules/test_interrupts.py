"""Every point that can be interrupted asks, rolls real dice, and survives a restart, an undo and an amendment."""

from types import SimpleNamespace

import msgspec
import pytest

from counterturn_domain.engine.events import AnyEvent, Harmed, Rolled
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.content import HouseRules, Setup
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.board import drawn
from counterturn_projections.views.map_queries import routes
from counterturn_projections.views.vitals import _gear
from counterturn_server.systems import SYSTEMS
from tests.audit.test_why import ask
from tests.rules.omens import Omens, Sheet
from tests.support.arena import Fight, refused
from tests.support.armory import ca

OMENS = Omens()


def table(**bram):
    """Ada acts first, then Bram, who rolls real dice, then Cora, who stands far off."""
    sheets = (
        Sheet(id="ada", name="Ada", side="party", at=(0, 0), initiative=3),
        Sheet(id="bram", name="Bram", side="foes", at=(1, 0), initiative=2, orders={"dice": "entered"}, **bram),
        Sheet(id="cora", name="Cora", side="foes", at=(5, 0), initiative=1),
    )
    setup = Setup("Omens", "omens", drawn("......\n......"), HouseRules(entered_dice=True), OMENS.content(), sheets)
    fight = Fight(SimpleNamespace(system=OMENS, setup=setup))
    fight.gm.start()
    return fight


def play(fight, *steps):
    for who, do, fields in steps:
        fight[who].do(do, dice=None, **fields)


def restart(fight):
    """Rebuilds the table from its events, as they would be stored."""
    decoder, rebuilt = OMENS.codec.decoder(list[AnyEvent]), Table()
    for _, _, events in fight.entries:
        rebuilt = fold(rebuilt, decoder.decode(msgspec.json.encode(events)))
    assert rebuilt.encounter == fight.state
    fight.table = rebuilt


def bram(fight):
    return fight.state.fighters["bram"]


def outcome(fight):
    """All that the interrupted work should have brought about."""
    fighters = [(one.gauges["health"], one.gauges["actions"], one.down, one.marks) for one in fight.state.order]
    return fight.round, fight.turn, fight.waiting, fighters


def uninterrupted(steps):
    fight = table()
    play(fight, *steps)
    return outcome(fight)


def ends(who):
    return who, "end_turn", {}


WOUND, FELL = [("ada", "hit", {"target": "bram", "amount": 2})], [("ada", "hit", {"target": "bram", "amount": 5})]
CANDLE = [ends("ada"), ("bram", "light", {}), ends("bram")]
ROUND = [ends("ada"), ends("bram"), ends("cora")]
TIRED = [("gm", "set", {"target": "bram", "gauge": "actions", "to": 0}), ends("ada")]
ASKING = {
    "TurnStarting": TIRED,
    "TurnEnding": CANDLE,
    "RoundEnding": ROUND,
    "MarkExpiring": CANDLE,
    "expire": CANDLE,
    "TakingDamage": WOUND,
    "TookDamage": WOUND,
    "GoingDown": FELL,
    "WentDown": FELL,
}
ROLLING = {"on_turn_start": TIRED, "on_round_start": ROUND, "expire": CANDLE, "apply_damage": FELL}
PRAYS = ("bram", "pray", {}), ("bram", "enter_dice", {"faces": [4]})


def asked(point):
    fight = table(heeds=point)
    play(fight, *ASKING[point])
    assert fight.waiting == ("bram", "omen")
    return fight


@pytest.mark.parametrize("point", ASKING)
def test_it_asks_and_rolls_real_dice_across_restarts_and_then_goes_on(point):
    fight = asked(point)
    for step in PRAYS:
        restart(fight)
        play(fight, step)
    assert bram(fight).gauges["favor"] == 4
    assert outcome(fight) == uninterrupted(ASKING[point])


@pytest.mark.parametrize("hook", ROLLING)
def test_a_hook_rolls_real_dice_itself_and_does_nothing_twice(hook):
    fight = table(dice_in=hook)
    play(fight, *ROLLING[hook])
    assert fight.waiting == ("bram", "roll")
    restart(fight)
    play(fight, PRAYS[1])
    assert bram(fight).gauges["favor"] == 4
    assert outcome(fight) == uninterrupted(ROLLING[hook])


@pytest.mark.parametrize("point", ASKING)
def test_an_undo_goes_back_to_each_prompt(point):
    fight = asked(point)
    states = []
    for step in PRAYS:
        states.append(fight.state)
        play(fight, step)
    for state in reversed(states):
        fight.gm.undo()
        assert fight.state == state
    play(fight, ("bram", "pass", {}))
    assert "favor" not in bram(fight).gauges
    assert outcome(fight) == uninterrupted(ASKING[point])


@pytest.mark.parametrize("point", ASKING)
def test_an_amendment_goes_through_it_again_with_the_same_answer_and_die(point):
    fight = asked(point)
    entry = fight.table.n
    play(fight, *PRAYS)
    fight.seat("bram")
    fight.bram.contest(entry=entry, note="Look again.", seat="bram")
    change = {"do": "set", "target": "bram", "gauge": "prayers", "to": 9}
    events = fight.gm.verdict(contest=fight.table.n, verdict="amend", reason="So it is.", changes=[change])
    assert [(event.faces, event.source) for event in events if isinstance(event, Rolled)] == [((4,), "kept")]
    assert bram(fight).gauges["favor"] == 4
    assert outcome(fight) == uninterrupted(ASKING[point])


@pytest.mark.parametrize("point", ASKING)
def test_abandoning_the_prompt_does_not_lose_what_it_interrupted(point):
    fight = asked(point)
    fight.gm.abandon()
    assert outcome(fight) == uninterrupted(ASKING[point])


@pytest.mark.parametrize("point", ASKING)
def test_the_fight_goes_on_if_the_one_who_is_asked_is_removed(point):
    fight = asked(point)
    fight.gm.remove("bram")
    assert fight.waiting is None
    assert fight.turn == ("ada" if ASKING[point] in (WOUND, FELL, ROUND) else "cora")


def test_damage_waits_for_the_reaction_that_comes_before_it():
    assert [bram(asked(point)).gauges["health"] for point in ("TakingDamage", "TookDamage")] == [5, 3]


def test_one_who_is_healed_while_going_down_stays_up():
    fight = asked("GoingDown")
    play(fight, ("bram", "pray", {"healing": 1}), PRAYS[1])
    assert (bram(fight).gauges["health"], bram(fight).down, bram(fight).marks) == (1, False, ())


def test_a_ruling_can_be_interrupted_too():
    fight = table(heeds="GoingDown")
    fight.gm.set("bram", gauge="health", to=0)
    assert (fight.waiting, bram(fight).down) == (("bram", "omen"), False)


def test_the_changes_of_an_amendment_take_effect_in_their_order():
    fight = table()
    play(fight, *WOUND)
    fight.seat("bram")
    fight.bram.contest(entry=fight.table.n - 1, note="Look again.", seat="bram")
    changes = [{"do": "damage", "target": "cora", "amount": 4}, {"do": "heal", "target": "cora", "amount": 3}]
    fight.gm.verdict(contest=fight.table.n, verdict="amend", reason="So it is.", changes=changes)
    assert fight.state.fighters["cora"].gauges["health"] == 4


def test_a_cost_is_paid_from_the_gauge_that_it_names():
    fight = asked("TookDamage")
    assert [option.cost for option in fight.options("bram")] == ["1 prayer", None]
    play(fight, *PRAYS)
    assert (bram(fight).gauges["actions"], bram(fight).gauges["prayers"]) == (2, 1)
    play(fight, *WOUND)
    fight.gm.set("bram", gauge="prayers", to=0)
    assert fight.waiting is None
    with refused("O1"):
        play(fight, *WOUND)


@pytest.mark.parametrize("snares", [False, True])
def test_a_path_is_marked_just_where_a_reaction_then_comes(snares):
    fight = table()
    if snares:
        fight.gm.damage("cora", amount=5)
    ways = routes(OMENS, fight.table, fight.table.seats["gm"], "ada", ())
    assert {len(way.provokes) for way in ways} > {1}
    for way in ways:
        events = fight.branch().ada.move(path=way.path)
        assert len(way.provokes) == sum(isinstance(event, Harmed) for event in events)


def verdict(fight, entry, kind, *changes):
    if "bram" not in fight.table.seats:
        fight.seat("bram")
    fight.bram.contest(entry=entry, note="Look again.", seat="bram")
    fight.gm.verdict(contest=fight.table.n, verdict=kind, reason="So it is.", changes=list(changes))


def health(fight):
    return [one.gauges["health"] for one in fight.state.order]


def cora_was_hit(point="TakingDamage"):
    fight = table(heeds=point)
    fight.ada.hit("cora", amount=1)
    return fight, fight.table.n


HURT, HEAL = {"do": "damage", "target": "bram", "amount": 4}, {"do": "heal", "target": "bram", "amount": 3}


@pytest.mark.parametrize("answer", [("bram", "pass", {}), ("gm", "abandon", {})])
@pytest.mark.parametrize("point", ["TakingDamage", "TookDamage"])
@pytest.mark.parametrize("kind", ["correct", "amend"])
def test_the_rest_of_a_verdict_waits_for_the_prompt_that_a_change_sets_off(kind, point, answer):
    fight, entry = cora_was_hit(point)
    verdict(fight, entry, kind, HURT, HEAL)
    assert fight.waiting == ("bram", "omen")
    restart(fight)
    play(fight, answer)
    assert (health(fight), fight.waiting, fight.turn) == ([5, 4, 4], None, "ada")


def test_amending_the_answer_that_a_verdict_waited_for_does_nothing_twice():
    fight, entry = cora_was_hit()
    verdict(fight, entry, "amend", HURT, HEAL)
    fight.bram.pass_()
    verdict(fight, fight.table.n, "amend", {"do": "damage", "target": "ada", "amount": 1})
    assert (health(fight), fight.waiting) == ([4, 4, 4], None)


def test_a_verdict_that_still_waits_is_not_amended():
    fight, entry = cora_was_hit()
    verdict(fight, entry, "amend", HURT)
    with refused("GM"):
        verdict(fight, fight.table.n, "amend", HEAL)


def test_what_a_verdict_can_no_longer_do_after_waiting_fizzles():
    fight, entry = cora_was_hit()
    verdict(fight, entry, "amend", HURT, HEAL | {"target": "cora"})
    fight.gm.remove("cora")
    fight.gm.set("ada", gauge="actions", to=0)
    fight.bram.pass_()
    assert (health(fight), fight.waiting) == ([5, 1], None)
    story = str(fight.told(last=1))
    assert "GM's heal fizzles. There is no combatant" in story
    assert "Ada's hit fizzles" in story


@pytest.mark.parametrize("last", [ends("bram"), ends("cora")], ids=["turn", "round"])
def test_marks_that_are_put_on_while_others_expire_end_with_them(last):
    fight = table(heeds="MarkExpiring")
    play(fight, *ROUND[: ROUND.index(last)])
    until = "this_turn" if last == ends("bram") else "this_round"
    fight.gm.condition("bram", name="first", until=until)
    play(fight, last)
    for name in ("second", "third"):
        fight.gm.condition("bram", name=name, until=until)
        fight.bram.pass_()
    fight.bram.pass_()
    assert (fight.waiting, bram(fight).marks) == (None, ())


def test_one_who_is_going_down_when_the_encounter_ends_is_down():
    fight = asked("GoingDown")
    fight.gm.end_encounter()
    assert (bram(fight).down, fight.waiting) == (True, None)


@pytest.mark.parametrize("point", ["GoingDown", "WentDown"])
def test_the_dead_are_not_asked(point):
    for fight in (table(heeds=point), asked(point)):
        fight.gm.death("bram")
        assert (bram(fight).down, fight.waiting) == (True, None)


@pytest.mark.parametrize("hook", ROLLING)
def test_the_server_rolls_the_real_dice_of_what_cannot_be_abandoned(hook):
    fight = table(dice_in=hook)
    play(fight, *ROLLING[hook], ("gm", "abandon", {}))
    assert bram(fight).gauges["favor"] in range(1, 7)
    assert outcome(fight) == uninterrupted(ROLLING[hook])


def test_a_system_has_its_word_for_a_coated_weapon():
    fight = ca("A B", ada={"main_hand": "saw", "actions": 5, "belt": ["venom"], "masteries": ["handle_poison"]})
    fight.ada.poison(item="venom")
    assert _gear(fight.state, fight.state.fighters["ada"])[0].note.endswith(", poisoned")
    assert OMENS.content.sentences.coated == "coated"


def test_a_system_says_what_getting_up_brings(monkeypatch):
    monkeypatch.setattr(type(OMENS.health), "on_getting_up", ("dazed",))
    fight = table()
    play(fight, *FELL)
    fight.gm.heal("bram", amount=1)
    assert [mark.name for mark in bram(fight).marks] == ["dazed"]


@pytest.mark.parametrize(
    ("point", "step", "line", "to_the_gm", "to_bram"),
    [
        ("TookDamage", WOUND[0], "Ada hits", "Bram had 3 health", "Bram had 3 health"),
        ("TookDamage", ("gm", "damage", {"target": "ada", "amount": 2}), "deals", "Ada had 3 health", None),
        (
            "WentDown",
            ("gm", "damage", {"target": "ada", "amount": 5}),
            "deals",
            "Ada had 0 health",
            "Ada had ? health",
        ),
        ("TurnStarting", ends("ada"), "Bram's turn", "Bram had 5 health", "Bram had 5 health"),
        ("Tolling", ("ada", "toll", {}), "tolls", "Ada had 5 health", None),
    ],
)
def test_why_not_covers_every_trigger_and_tells_no_secret(monkeypatch, point, step, line, to_the_gm, to_bram):
    monkeypatch.setitem(SYSTEMS, "omens", OMENS)
    fight = table(heeds=f"doubt {point}")
    fight.seat("bram")
    play(fight, step)
    for seat, expected in (("gm", to_the_gm), ("bram", to_bram)):
        told = [one.text for one in ask(fight, line, seat).reactions if "health" in one.text]
        assert told == ([f"{expected} (O1)."] if expected else [])
