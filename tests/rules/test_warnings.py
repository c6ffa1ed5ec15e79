"""What is offered never has a harmful default, and says first what it would waste or lose."""

import pytest

from counterturn_domain.engine.events import ReactionWithheld
from counterturn_projections.offers.seat_offer import rulings
from tests.support.arena import refused
from tests.support.armory import ALERT, ap, ca, either_system, rule, skip_to

READYING = {"readied_actions": True}
DUELIST = {"main_hand": "sword", "off_hand": "knife"}
STORMER = {"spells": ["storm"]}


def option(fight, by, label):
    (found,) = (one for one in fight.options(by) if one.label == label)
    return found


def ruling(fight, about, label):
    (found,) = (one for one in rulings(fight.system, fight.table, about) if one.label == label)
    return found


def field(form, name, only_if=None):
    (found,) = (one for one in form.fields if (one.name, one.only_if) == (name, only_if))
    return found


def choices(form, name="target", only_if=None):
    return [(choice.value, choice.warning) for choice in field(form, name, only_if).choices]


# Harm


@either_system
def test_an_ally_who_alone_is_in_reach_is_not_preset_and_carries_a_warning(arena):
    fight = arena("A C . . B")
    aimed = [one for one in fight.options("ada") if not one.refused and one.fields and one.fields[0].kind == "target"]
    assert {"Punch", "Trip", "Grapple"} <= {one.label for one in aimed}
    for one in aimed:
        assert (choices(one), one.fields[0].deliberate) == ([("cora", "Cora is an ally.")], True)


@either_system
def test_a_standing_enemy_is_the_usual_target_before_the_fallen_and_allies(arena):
    fight = arena("C A B\n. D .")
    fight.gm.damage("bram", amount=99)
    punch = option(fight, "ada", "Punch")
    assert choices(punch) == [("dov", None), ("bram", "Bram is down already."), ("cora", "Cora is an ally.")]
    assert not punch.fields[0].deliberate


@either_system
def test_a_maneuver_that_would_change_nothing_says_so(arena):
    fight = arena("A B", bram={"conditions": ["prone"]})
    assert choices(option(fight, "ada", "Trip")) == [("bram", "Bram is prone already.")]
    assert choices(option(fight, "ada", "Disarm")) == [("bram", "Bram holds no weapon.")]
    assert choices(option(fight, "ada", "Grapple")) == [("bram", None)]


def test_a_shove_into_a_wall_says_so_and_one_into_a_hidden_creature_does_not():
    assert choices(option(ap("A B #"), "ada", "Shove")) == [("bram", "There is no room behind Bram.")]
    assert choices(option(ap("A B D", dov={"hidden": True}), "ada", "Shove")) == [("bram", None)]


def test_a_center_says_which_allies_it_would_catch_and_none_is_preset():
    blast = option(
        ca("A C . . . B .\n. # # # # # #\n. . . E . . .", ada={"spells": ["blast"]}), "ada", "Blast (3 essence)"
    )
    warnings = {tuple(tile): warning for tile, warning in choices(blast, "at")}
    assert [warnings[x, 0] for x in (2, 3, 4)] == ["It would catch Ada and Cora.", "It would catch Cora.", None]
    assert (blast.fields[0].deliberate, blast.warning) == (True, None)


def test_an_area_that_can_catch_nobody_says_so_whoever_is_hidden_there():
    fight = ca("A . . . B", ada={"spells": ["blast"]}, bram={"hidden": True})
    assert option(fight, "ada", "Blast (3 essence)").warning == "No enemy in sight is near enough to be caught."


def test_an_enemy_beyond_the_range_but_within_the_area_can_be_caught():
    def warning(tiles_between):
        return option(ca(f"A {'. ' * tiles_between}B", ada={"spells": ["blast"]}), "ada", "Blast (3 essence)").warning

    assert (warning(7), warning(8)) == (None, "No enemy in sight is near enough to be caught.")


def test_a_healing_area_says_which_enemies_it_would_heal():
    fight = ca("A . B", ada={"spells": ["rain"]}, spells={"rain": {"heal": "1d6", "area": 5}})
    rain = option(fight, "ada", "Rain")
    assert [warning for _, warning in choices(rain, "at")] == [None, "It would heal Bram.", "It would heal Bram."]
    assert rain.warning == "No ally within its reach is hurt."


@rule("G19")
def test_a_standing_order_does_not_counter_an_ally_but_asks():
    fight = ap("A C", cora={"main_hand": "sword", "orders": {"defense": "parry", "counter": "always"}})
    fight.ada.attack("cora", dice=[1, 20])
    assert fight.waiting == ("cora", "counter")
    assert option(fight, "cora", "Counter attack").warning == "Ada is an ally."


# Healing and items


def test_healing_goes_first_to_the_ally_who_is_worst_off():
    fight = ca("A C B E", ada={"spells": ["mend"]})
    for who, amount in (("cora", 2), ("edda", 9), ("bram", 15)):
        fight.gm.damage(who, amount=amount)
    assert choices(option(fight, "ada", "Mend (1 essence)")) == [
        ("edda", None),
        ("cora", None),
        ("ada", "Ada is unhurt, so there is nothing to heal."),
        ("bram", "Bram is an enemy."),
    ]


def test_a_draught_is_preset_to_each_patients_own_worst_wound():
    fight = ap("A C", ada={"belt": ["salve"]})
    for who, part, amount in (
        ("ada", "left_leg", 6),
        ("ada", "torso", 7),
        ("cora", "right_arm", 15),
        ("cora", "head", 10),
    ):
        fight.gm.damage(who, amount=amount, part=part)
    use = option(fight, "ada", "Use salve")
    assert choices(use) == [("cora", None), ("ada", None)]
    assert choices(use, "part", ("target", "ada"))[:3] == [
        ("left_leg", None),
        ("torso", None),
        ("head", "Ada's head is unhurt."),
    ]
    assert choices(use, "part", ("target", "cora"))[0] == ("head", None)


@rule("A5")
def test_a_rope_says_that_it_does_nothing_and_is_kept():
    fight = ap("A . B", ada={"pack": ["rope"]})
    assert "does nothing by the rules" in option(fight, "ada", "Use rope").warning
    fight.ada.use(item="rope")
    assert option(fight, "ada", "Lasso")


def test_where_the_rules_use_up_any_item_the_form_says_so():
    fight = ca("A . B", ada={"pack": ["chalk"]}, items={"chalk": {}})
    assert option(fight, "ada", "Use chalk").warning == "The chalk does nothing by the rules, so this uses it up."


def test_a_second_dose_of_poison_says_that_the_first_is_lost():
    fight = ca("A . B", ada={"main_hand": "sword", "belt": ["venom"] * 2, "masteries": ["handle_poison"]})
    assert option(fight, "ada", "Put venom on sword").warning is None
    fight.ada.poison(item="venom")
    skip_to(fight, "ada")
    assert "would be lost" in option(fight, "ada", "Put venom on sword").warning


def test_running_while_held_says_that_it_gets_nowhere():
    assert "cannot move" in option(ca("A . B", ada={"conditions": ["grappled"]}), "ada", "Run").warning


# Readied actions


def test_readied_harm_says_whom_it_will_hit_and_warns_of_a_trigger_that_an_ally_can_set_off():
    ready = option(ca("A C . B"), "ada", "Ready: Punch")
    assert (field(ready, "then.target").optional, field(ready, "then.target").if_empty) == (True, "Whoever sets it off")
    assert [who for who, warning in choices(ready, "when.who") if not warning] == ["enemies", "bram"]
    assert choices(ready, "when.kind")[0] == ("in_reach", None)


def test_readied_harm_says_whom_it_will_hit_even_with_nobody_in_sight():
    assert option(ca("A # B"), "ada", "Ready: Punch").note == "At whoever sets it off"


def test_a_healer_who_readies_must_choose_the_patient():
    spell = option(ca("A C . B", ada={"spells": ["mend"]}), "ada", "Ready: Mend (1 essence)")
    item = option(ap("A C . B", ada={"belt": ["salve"]}, house_rules=READYING), "ada", "Ready: Use salve")
    for ready in (spell, item):
        assert (field(ready, "then.target").optional, field(ready, "then.target").deliberate) == (False, True)
        assert choices(ready, "then.target")[-1] == ("bram", "Bram is an enemy.")
    assert field(item, "then.part", ("then.target", "cora"))


def test_firing_a_readied_action_takes_a_target_unless_it_has_its_own():
    fight = ca("C A B . D")
    other = fight.branch()
    fight.ada.ready(when={"kind": "other", "text": "a shout"}, then={"do": "attack"})
    fire = ruling(fight, "ada", "Fire the readied action")
    assert (fire.fields[0].optional, fire.fields[0].deliberate) == (False, True)
    assert choices(fire) == [
        ("bram", None),
        ("cora", "Cora is an ally."),
        ("dov", "It would fizzle. Dov is 15 ft away, and the reach of the right fist is 5 ft (C8)."),
    ]
    with refused("C28"):
        fight.gm.trigger(owner="ada")
    other.ada.ready(when={"kind": "other", "text": "a shout"}, then={"do": "attack", "target": "bram"})
    assert ruling(other, "ada", "Fire the readied action").fields == ()


@rule("C30")
@pytest.mark.parametrize(
    ("end", "line"),
    [
        (lambda fight: fight.bram.end_turn(), "Ada loses the readied action because it has lapsed."),
        (lambda fight: fight.gm.damage("ada", amount=99), "Ada loses the readied action by going down."),
    ],
)
def test_a_readied_action_that_is_lost_gets_a_line_for_its_own_side_alone(end, line):
    fight = ca("A . B")
    fight.ada.ready(when={"kind": "casts"}, then={"do": "attack"})
    end(fight)
    assert line in fight.told("party")
    assert "readied" not in " ".join(fight.told("foes"))


def test_a_readied_action_that_fires_is_not_told_as_lost():
    fight = ca("A . B")
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "attack"})
    fight.bram.move(path=[(1, 0)], dice=[1, 9])
    fight.bram.end_turn()
    assert "loses" not in " ".join(fight.told())


# Long tasks


def begun(task):
    fight = ca(". A B D", ada=STORMER | {"carries": ["coat"]}, bram={"conditions": ["helpless"]})
    fight.take(fight.command("ada", task))
    skip_to(fight, "ada")
    return fight


every_task = pytest.mark.parametrize(
    ("task", "work", "stake"),
    [
        ({"do": "cast", "spell": "storm", "target": "dov"}, "storm", "the progress on storm and its 4 essence"),
        ({"do": "don", "armor": "coat"}, "donning the coat", "the progress on donning the coat"),
        ({"do": "coup_de_grace", "target": "bram"}, "the coup de grace", "the progress on the coup de grace"),
    ],
)


@every_task
def test_continuing_comes_first_and_everything_else_says_what_it_would_lose(task, work, stake):
    first, *others = begun(task).options("ada")
    assert (first.label, first.front, first.cost, first.warning) == (f"Continue {work}", True, "full turn", None)
    assert first.note.startswith("Turn 2 of ")
    assert {"Move", "End turn", "Something else"} <= {one.label for one in others}
    assert all(f"Ada would lose {stake}." in one.warning and not one.front for one in others)


@rule("C6")
@every_task
@pytest.mark.parametrize("step", [{"do": "move", "path": [(0, 0)]}, {"do": "end_turn"}])
def test_lost_progress_gets_a_line(task, work, stake, step):
    fight = begun(task)
    fight.take(fight.command("ada", step))
    assert [line for line in fight.told("party") if "loses" in line] == [f"Ada loses {stake} by not going on with it."]


@every_task
def test_a_task_that_is_continued_is_not_told_as_lost(task, work, stake):
    fight = begun(task)
    fight.take(fight.command("ada", task))
    assert "loses" not in " ".join(fight.told())


def test_a_wound_that_spoils_a_long_spell_gets_a_line():
    fight = ca("A . B", ada=STORMER)
    fight.ada.cast("bram", spell="storm")
    fight.gm.damage("ada", amount=1)
    assert fight.told("party")[-1] == "Ada loses the progress on storm and its 4 essence by being wounded."


def test_a_move_that_lost_a_long_spell_can_still_be_taken_back():
    fight = ca(". A . B", ada=STORMER)
    fight.seat("ada")
    fight.ada.cast("bram", spell="storm")
    skip_to(fight, "ada")
    fight.ada.move(path=[(0, 0)], seat="ada")
    fight.take(fight.command("", {"do": "take_back", "entry": fight.offer("ada").slip}, seat="ada"))
    assert fight.options("ada")[0].label == "Continue storm"


@rule("G19")
def test_a_standing_order_does_not_give_up_a_long_spell_but_asks():
    orders = {"advantage_attack": "always"}
    fight = ca("A B .", ada=STORMER | {"orders": orders, "initiative": 1})
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm")
    fight.bram.move(path=[(2, 0)])
    assert [one.warning for one in fight.options("ada")] == [
        "Ada would lose the progress on storm and its 4 essence.",
        None,
    ]


def test_real_dice_for_a_long_spell_carry_no_warning():
    fight = ca("A . B", ada=STORMER | {"orders": {"dice": "entered"}}, house_rules={"entered_dice": True})
    fight.ada.cast("bram", spell="storm")
    skip_to(fight, "ada")
    fight.ada.cast("bram", spell="storm", dice=None)
    assert (fight.waiting, [one.warning for one in fight.options("ada")]) == (("ada", "roll"), [None, None])


# The free off-hand attack


@rule("A20")
def test_the_free_off_hand_attack_comes_first_says_that_it_lapses_and_gets_a_line_if_it_does():
    fight = ap("A B", ada=DUELIST, bram={"orders": {"defense": "never"}})
    fight.ada.attack("bram", dice=[10, 1])
    first, taken = fight.options("ada")[0], fight.branch()
    assert (first.step["hand"], first.front, first.cost) == ("off", True, None)
    assert first.note == "Free now. It lapses if you do anything else"
    fight.ada.end_turn()
    assert "Ada loses the free off-hand attack by not taking it at once." in fight.told("party")
    taken.ada.attack("bram", hand="off", dice=[10, 1])
    taken.ada.end_turn()
    assert "loses" not in " ".join(taken.told())


def test_the_off_hand_attack_is_not_put_first_with_only_allies_and_the_fallen_in_reach():
    fight = ap("C A B", ada=DUELIST, bram={"orders": {"defense": "never"}, "hp": {"torso": 1}})
    fight.ada.attack("bram", dice=[10, 1])
    assert not any(one.front for one in fight.options("ada"))


def test_a_timed_modifier_that_runs_out_gets_a_line():
    fight = ap("A B")
    fight.gm.modifier("ada", label="cover", on="dodge", amount=2, until="this_turn")
    fight.ada.end_turn()
    assert "Ada loses the modifier (cover: dodge +2) because it has lapsed." in fight.told("party")


# What must come first


@either_system
def test_the_move_of_the_prone_needs_them_to_stand(arena):
    move = option(arena("A . B", ada={"conditions": ["prone"]}), "ada", "Move")
    assert move.refused
    assert move.hint.needs == "stand"


@pytest.mark.parametrize(("arena", "gun"), [(ap, "arbalest"), (ca, "musket")])
def test_the_attack_of_an_empty_weapon_needs_it_loaded(arena, gun):
    fight = arena("A . B", ada={"main_hand": gun})
    assert option(fight, "ada", f"Attack with {gun}").hint.needs is None
    fight.gm.set("ada", gauge="loaded", to=0)
    assert option(fight, "ada", f"Attack with {gun}").hint.needs == "load"
    assert any(one.hint and one.hint.purpose == "load" and not one.refused for one in fight.options("ada"))


# Reactions


def withheld(events):
    return [event.objection.text for event in events if isinstance(event, ReactionWithheld)]


def test_one_who_could_only_pass_is_told_what_stood_against_each_answer():
    fight = ap("A B .")
    fight.gm.set("bram", gauge="ap", to=3)
    assert withheld(fight.ada.attack("bram", dice=[10, 1])) == [
        "Dodge: That costs 5 AP, and Bram has 3 (A12).",
        "Parry: Bram has no weapon there, and a fist cannot parry (A14).",
    ]


def test_one_who_is_alone_in_an_area_is_told_that_there_was_nobody_to_protect():
    fight = ca("A . . . B", ada={"spells": ["blast"]})
    events = fight.ada.cast(spell="blast", at=(4, 0), dice=[1, 1, 1])
    assert withheld(events) == ["Bram has no adjacent ally to protect (C32)."]


@rule("G18")
def test_removing_a_mover_closes_the_feint_about_the_attack_on_it():
    fight = ca(". A B C", cora={"orders": ALERT})
    fight.ada.move(path=[(0, 0)])
    fight.bram.advantage_attack()
    assert fight.waiting == ("cora", "feint")
    fight.gm.remove("ada")
    assert (fight.waiting, fight.turn) == (None, "bram")
