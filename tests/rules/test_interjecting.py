"""Interjecting a reaction, and the GM's saying what just happened, with no map (G60, G61)."""

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_projections.offers.seat_offer import rulings
from tests.rules.test_no_map import ACTIONS, settle, table
from tests.support.arena import arena, refused
from tests.support.armory import rule

JEER = {
    "when": "declared",
    "if": {"actor": {"is": "enemy", "within": 5}},
    "effects": [{"do": "damage", "amount": 1}],
}
WARD = {
    "when": "harming",
    "if": {"subject": {"is": "ally", "within": 5}},
    "effects": [{"do": "cancel"}],
}


def interject(fight, who, reaction, at):
    if who not in fight.table.seats:
        fight.seat(who)
    return fight[who].interject(reaction=reaction, at=at, seat=who)


def answer(fight, do="allow_reaction"):
    """Taps the GM's button."""
    option = next(option for option in fight.options("gm") if option.step["do"] == do)
    assert not option.fields
    return fight.take(fight.command("gm", option.step))


def faces(events, who):
    return [face for event in events if isinstance(event, Rolled) and event.who == who for face in event.faces]


def after_adas_blow(**more):
    """Ada has hit Bram, who passed up his feint. Dov was never asked."""
    fight = table(ACTIONS, **more)
    fight.ada.attack("bram")
    rolled = fight.bram.pass_(dice=None)
    assert fight.waiting is None
    return fight, rolled


@rule("G60")
def test_a_feint_after_the_roll_is_paid_for_and_keeps_the_die():
    fight, rolled = after_adas_blow()
    actions = fight.dov.actions
    interject(fight, "dov", "feint", "ada")
    assert fight.offer("dov").interjected == ("Waiting for the GM to allow Dov's feint at Ada.",)
    assert "where Ada attacks" in fight.options("gm")[0].note
    again = answer(fight)
    assert fight.dov.actions == actions - 2
    assert faces(again, "ada")[0] == faces(rolled, "ada")[0]
    assert "Dov feints." in fight.told("party", last=1)
    assert (fight.waiting, fight.offer("dov").interjected) == (None, ())
    assert ("ada", "dov") in fight.view().close


def test_undo_takes_back_an_allowed_interjection_and_the_dice_stand():
    fight, _ = after_adas_blow()
    interject(fight, "dov", "feint", "ada")
    before = fight.state
    answer(fight)
    fight.gm.undo()
    assert fight.state == before


def test_later_play_is_played_again_as_it_was():
    fight = table(ACTIONS, dov={"orders": {"feint": "never"}}, bram={"orders": {"feint": "never"}})
    fight.ada.attack("bram", dice=None)
    fight.ada.end_turn()
    fight.bram.attack("cora", dice=None)
    settle(fight)
    cora, rolls = fight.state.fighters["cora"], [faces(events, "bram") for _, _, events in fight.entries]
    interject(fight, "dov", "feint", "ada")
    again = answer(fight)
    assert (fight.turn, fight.state.fighters["cora"].gauges) == ("bram", cora.gauges)
    assert faces(again, "bram") == [face for entry in rolls for face in entry]
    assert fight.table.order_for(fight.state, "dov", "feint").answer == "never"


def test_it_comes_inside_what_is_still_open():
    fight = table(cora={"abilities": ["jeer"]}, abilities={"jeer": JEER})
    fight.ada.end_turn()
    fight.bram.attack("ada")
    interject(fight, "cora", "jeer", "bram")
    answer(fight)
    assert (fight.waiting, fight.bram.unharmed) == (("ada", "defense"), False)


def test_it_need_not_wait_for_anothers_prompt_on_the_same_blow():
    fight = table(ACTIONS)
    fight.ada.attack("bram")
    assert fight.waiting == ("bram", "feint")
    interject(fight, "dov", "feint", "ada")
    answer(fight)
    assert "Dov feints." in fight.told(last=1)


def test_an_ability_that_needs_closeness_to_the_victim_undoes_the_wound():
    fight = table(dov={"abilities": ["ward"]}, abilities={"ward": WARD})
    fight.ada.attack("bram")
    fight.bram.pass_(dice=None)
    assert not fight.bram.unharmed
    interject(fight, "dov", "ward", "ada")
    answer(fight)
    assert fight.bram.unharmed


@pytest.mark.parametrize("moved", [True, False])
def test_an_advantage_attack_needs_no_move_to_have_listed_it(moved):
    fight = table(ACTIONS)
    if moved:
        fight.ada.move()
    interject(fight, "dov", "advantage_attack", "ada")
    assert ("happens now" in fight.options("gm")[0].note) != moved
    answer(fight)
    settle(fight)
    assert "Dov makes an advantage attack." in fight.told()


def test_protecting_an_ally_from_an_area():
    fight = table(ACTIONS, ada={"spells": ["blast"]}, spells={"blast": {"area": 10, "range": 60, "damage": "2"}})
    fight.ada.cast(spell="blast", targets=["bram", "dov"], dice=None)
    settle(fight)
    interject(fight, "dov", "protect", "bram")
    answer(fight)
    assert fight.waiting == ("dov", "protect")  # There is more than one way to, so Dov is asked which.
    fight.dov.protect(ally="bram", how="front", dice=None)
    settle(fight)
    assert fight.dov.actions == fight.bram.actions - 1


def test_a_counter_spell_that_a_standing_order_turned_down():
    dov = {"spells": ["rebuke"], "orders": {"counter_action": "never", "rebuke": "never"}, "essence": 9}
    fight, _ = after_adas_blow(dov=dov)
    interject(fight, "dov", "rebuke", "ada")
    answer(fight)
    settle(fight)
    assert any(line.startswith("Dov casts") for line in fight.told("party"))


def readied(when, **more):
    fight = table(ACTIONS, **more)
    fight.ada.ready(when=when, then={"do": "attack"})
    return fight


def test_a_readied_action_that_only_the_table_can_judge():
    fight = readied({"kind": "other", "text": "the bell rings"})
    interject(fight, "ada", "readied", "dov")
    assert not any("readied" in line or "interject" in line for line in fight.told("foes"))
    answer(fight)
    settle(fight)
    assert any(line.startswith("Ada was ready for that") and "Dov" in line for line in fight.told("foes"))


def test_what_could_never_be_taken_does_not_reach_the_gm():
    fight, _ = after_adas_blow(cora={"hidden": True})
    with refused("G60"):
        interject(fight, "dov", "rebuke", "ada")
    with refused("G60"):
        interject(fight, "dov", "feint", "cora")
    with refused("G60"):
        interject(fight, "dov", "feint", "bram")
    fight = table(ACTIONS)
    fight.gm.set("dov", gauge="actions", to=1)
    fight.ada.attack("bram")
    with pytest.raises(Exception, match="Dov has 1"):
        interject(fight, "dov", "feint", "ada")


def test_one_request_waits_at_a_time_and_a_refusal_holds_until_play_goes_on():
    fight, _ = after_adas_blow()
    interject(fight, "dov", "feint", "ada")
    with refused("G60"):
        interject(fight, "dov", "feint", "ada")
    interject(fight, "dov", "advantage_attack", "ada")
    assert [it.label for it in fight.options("gm") if it.front] == [
        "Allow Dov's advantage attack at Ada",
        "Refuse Dov's advantage attack at Ada",
    ]
    before = fight.state
    answer(fight, "refuse_reaction")
    assert fight.state == before
    assert not any("interject" in line for line in fight.told("party"))
    with refused("G60"):
        interject(fight, "dov", "feint", "ada")
    fight.ada.move()
    interject(fight, "dov", "feint", "ada")


def test_two_may_interject_on_one_blow_but_neither_twice():
    abilities = {"jeer": JEER}
    fight = table(
        bram={"abilities": ["jeer"], "orders": {"jeer": "never"}}, dov={"abilities": ["jeer"]}, abilities=abilities
    )
    fight.ada.attack("bram")
    fight.bram.pass_(dice=None)
    interject(fight, "dov", "jeer", "ada")
    interject(fight, "bram", "jeer", "ada")
    answer(fight)
    told = len(fight.entries)
    answer(fight)
    assert sum("jeer" in line.lower() for line in fight.told(last=len(fight.entries) - told)) == 2
    with refused("G60"):
        interject(fight, "dov", "jeer", "ada")


def test_the_gm_interjects_for_a_foe_in_one_step_and_a_map_has_none_of_it():
    fight, _ = after_adas_blow()
    option = next(it for it in rulings(fight.system, fight.table, "dov") if it.label == "Interject: feint")
    fight.take(fight.command("gm", option.step | {"at": option.fields[0].choices[0].value}))
    assert "Dov feints." in fight.told(last=1)
    mapped = arena("A B", ACTIONS)
    with refused("G60"):
        interject(mapped, "bram", "feint", "ada")
    assert mapped.offer("bram").interjections == ()
    with refused("G61"):
        mapped.gm.happened(text="Thunder")


@rule("G61")
def test_the_ogre_comes_round_the_corner_and_sets_things_off_in_order():
    cora = {"abilities": ["stop_kick"], "essence": 9}
    fight = readied({"kind": "appears"}, dov={"hidden": True}, cora=cora)
    paid = fight.state.fighters["dov"].gauges
    fight.gm.happened(text="the ogre comes round the corner", who="dov", enters=["cora"], dice=None)
    told = fight.told("party", last=1)
    assert told[0] == (
        "The GM says: “the ogre comes round the corner”, and rules that Dov comes into sight, and moves into the reach "
        "of Cora."
    )
    assert any(line.startswith("Ada was ready for that") for line in told)
    while fight.waiting[0] != "cora":
        fight[fight.waiting[0]].pass_(dice=None)
    assert fight.waiting == ("cora", "counter_action")
    assert fight.state.fighters["dov"].gauges["actions"] == paid["actions"]


def test_a_told_spell_sets_off_counters_and_words_alone_set_off_nothing():
    fight = table(ACTIONS, cora={"spells": ["backlash"], "essence": 9})
    before = fight.state
    fight.gm.happened(text="The bell rings.")
    assert (fight.state, fight.told("foes", last=1)) == (before, ["The GM says: “The bell rings”."])
    fight.gm.happened(who="dov", does="spell")
    assert fight.waiting == ("cora", "counter_action")


def test_it_fires_the_readied_actions_that_it_lists_and_says_what_is_missing():
    fight = readied({"kind": "other", "text": "the bell rings"})
    for wrong in ({}, {"appears": True}, {"who": "dov", "enters": ["dov"]}, {"fires": ["cora"]}, {"who": "nobody"}):
        with refused("G61"):
            fight.gm.happened(**wrong)
    fight.gm.happened(text="The bell rings", who="bram", fires=["ada"], dice=None)
    assert any(line.startswith("Ada was ready for that") for line in fight.told(last=1))
