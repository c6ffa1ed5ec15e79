"""The kinds of ability that tabletop games often have, each written as docs/abilities.md would lead one to."""

import tomllib

import pytest

from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import Refusal
from tests.support.cookbook import AP, CA, PAGE, RecipeFight, toml_blocks


@pytest.fixture(params=[CA, AP])
def stage(request):
    """Ada has the first definition of the text, as an ability or as a trait."""

    def staged(drawing, text, ada=None, **others):
        section, things = next(iter(tomllib.loads(text).items()))
        first = {"traits" if section == "conditions" else section: list(things)[:1]}
        return RecipeFight(request.param, drawing, text, ada=[first, ada or {}], **others)

    return staged


def test_lightning_leaps_from_its_target_to_the_enemies_beside_it(stage):
    fight = stage("A . X Y Z\n. . B . .", """[[abilities.chain.effects]]
        do = "damage"
        amount = "1d8"
        [[abilities.chain.effects]]
        do = "damage"
        amount = "dealt"
        scale = "half"
        to = { shape = "burst", size = 5, affects = { is = "enemy", not = { is = "target" } } }""")  # fmt: skip
    fight.ada.ability("xan", name="chain", dice=[8])
    assert fight.health("xan", "yor", "zed", "bo") == [12, 16, 20, 20]


def test_a_smite_adds_more_dice_at_a_higher_rank(stage):
    fight = stage("A X", """[abilities.smite]
        when = "hit"
        if = { actor = { is = "me" }, tags = ["melee"] }
        pay = { essence = 2 }
        per_rank = { dice = "1d8", most = 3 }
        effects = [{ do = "change", add = "1d8", type = "radiant" }]""")  # fmt: skip
    fight.ada.attack("xan", dice=fight.hit())
    fight.ada.ability(name="smite", rank=3, dice=[1, 2, 3, 4])
    assert (fight.health("xan"), fight.gauge("ada", "essence")) == (10, 6)


def test_rage_hits_harder_hurts_less_and_bars_spells(stage):
    fight = stage("A X", """[abilities.rage]
        effects = [{ do = "apply", to = "me", condition = "raging", rounds = 1 }]
        [conditions.raging]
        forbids = ["spell"]
        modifiers = [
            { on = "damage", amount = 2, if = { tags = ["melee"] } },
            { on = "damage_taken", scale = "half", if = { tags = ["weapon"] } },
        ]""")  # fmt: skip
    fight.ada.ability(name="rage")
    fight.ada.attack("xan", dice=fight.hit(3))
    with pytest.raises(Refusal, match="raging"):
        fight.ada.cast("xan", spell="dart")
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.hit(8))
    assert fight.health("xan", "ada") == [15, 16]
    fight.turn_of("xan")
    assert fight.bears("ada") == set()


def test_a_life_link_shares_a_friends_wounds(stage):
    fight = stage("A B X", """[abilities.link]
        effects = [{ do = "apply", condition = "linked", sustained = true }]
        [conditions.linked]
        grants = ["share"]
        [abilities.share]
        when = "harming"
        automatic = true
        if = { subject = { is = "me" } }
        effects = [
            { do = "change", scale = "half" },
            { do = "damage", to = "source", amount = "amount", scale = "half" },
        ]
        """)  # fmt: skip
    fight.ada.ability("bo", name="link")
    fight.turn_of("xan")
    fight.xan.attack("bo", dice=fight.hit(8))
    assert fight.health("ada", "bo") == [16, 16]


def test_a_death_ward_saves_once(stage):
    fight = stage("A B X", """[abilities.ward]
        effects = [{ do = "apply", condition = "death_warded" }]
        [conditions.death_warded]
        grants = ["cheat_death"]
        [abilities.cheat_death]
        when = "dropping"
        automatic = true
        if = { subject = { is = "me" } }
        effects = [{ do = "cancel" }, { do = "lift", to = "me", condition = "death_warded" }]""")  # fmt: skip
    fight.ada.ability("bo", name="ward")
    fight.turn_of("xan")
    fight.xan.ability("bo", name="singe", dice=[20])
    assert (fight.health("bo"), fight.bears("bo")) == (1, set())


def test_a_spell_is_reflected_at_its_caster(stage):
    fight = stage("A . X", """[abilities.reflect]
        when = "declared"
        if = { subject = { is = "me" }, tags = ["spell"] }
        effects = [{ do = "change", target = "actor" }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.cast("ada", spell="dart")
    fight.ada.ability(name="reflect")
    assert fight.health("ada", "xan") == [20, 14]


def test_the_banished_neither_act_nor_suffer(stage):
    fight = stage("A X .", """[abilities.banish]
        effects = [{ do = "apply", condition = "banished", rounds = 1 }]
        [conditions.banished]
        forbids = ["acting", "moving", "reacting"]
        modifiers = [{ on = "damage_taken", scale = "none" }]""")  # fmt: skip
    fight.ada.ability("xan", name="banish")
    fight.ada.attack("xan", dice=fight.hit(5))
    fight.turn_of("xan")
    with pytest.raises(Refusal, match="banished"):
        fight.xan.attack("ada")
    fight.xan.end_turn()
    assert (fight.health("xan"), fight.bears("xan")) == (20, set())


def test_a_taunt_spoils_attacks_on_anybody_else(stage):
    fight = stage("A X B", """[abilities.taunt]
        effects = [{ do = "apply", condition = "taunted", until = "next_turn_ends" }]
        [conditions.taunted]
        modifiers = [{ on = "attack", amount = -4, if = { not = { subject = { is = "source" } } } }]""")  # fmt: skip
    fight.ada.ability("xan", name="taunt")
    fight.turn_of("xan")
    fight.xan.attack("bo", dice=fight.hit())
    fight.xan.attack("ada", dice=fight.hit(2))
    assert fight.health("ada", "bo") == [18, 20]


def test_laying_on_hands_heals_as_much_as_is_spent(stage):
    fight = stage("A B X", """[abilities.hands]
        pay = { grace = 1 }
        per_rank = { most = 15 }
        range = 5
        effects = [{ do = "heal", amount = "rank" }]""", {"gauges": {"grace": {"most": 15}}})  # fmt: skip
    fight.set_health("bo", 0)
    fight.ada.ability("bo", name="hands", rank=12)
    assert (fight.health("bo"), fight.is_down("bo"), fight.gauge("ada", "grace")) == (12, False, 3)


def test_a_sneak_attack_comes_once_a_turn_on_the_wounded(stage):
    fight = stage("A X", """[abilities.sneak]
        when = "hit"
        automatic = true
        uses = { count = 1, per = "turn" }
        effects = [{ do = "change", add = "1d6" }]
        [abilities.sneak.if]
        actor = { is = "me" }
        any = [{ subject = { beside = { is = "ally" } } }, { subject = { at_least = { wounds = 1 } } }]""")  # fmt: skip
    fight.ada.attack("xan", dice=fight.hit(1))
    fight.turn_of("ada")
    fight.ada.attack("xan", dice=fight.hit(6, 1))
    fight.ada.attack("xan", dice=fight.hit(1))
    assert fight.health("xan") == 11


def test_a_braced_spear_meets_a_charge(stage):
    fight = stage("A . . . X", """[abilities.brace]
        when = "in_reach"
        automatic = true
        if = { actor = { is = "enemy", at_least = { moved = 15 } } }
        effects = [{ do = "attack", hit = [{ do = "damage", amount = 2 }] }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.move(path=[(3, 0), (2, 0), (1, 0)], dice=fight.hit(5))
    assert fight.health("xan") == 13


def test_a_wall_of_fire_burns_whoever_crosses_it(stage):
    fight = stage(". . X .\nA . . .\n. . . .", """[abilities.wall]
        area = { shape = "line", size = 15 }
        effects = [{ do = "zone", condition = "aflame", sustained = true }]
        [conditions.aflame]
        grants = ["scorch"]
        [abilities.scorch]
        when = "enters"
        automatic = true
        effects = [{ do = "damage", to = "me", amount = 4, type = "fire" }]""")  # fmt: skip
    fight.ada.ability(name="wall", at=(3, 1))
    fight.turn_of("xan")
    fight.xan.move(path=[(2, 1), (2, 2)])
    assert fight.health("xan") == 16


def test_haste_gives_more_to_spend_now_and_later(stage):
    fight = stage("A X", """[abilities.haste]
        effects = [{ do = "apply", condition = "hasted" }, { do = "adjust", gauge = "pool", amount = 2 }]
        [conditions.hasted]
        modifiers = [{ on = "pool", amount = 1 }, { on = "speed", scale = "double" }]""")  # fmt: skip
    full = fight.gauge("ada", "pool")
    fight.ada.ability(name="haste")
    assert fight.gauge("ada", "pool") == full + 2
    fight.turn_of("ada")
    assert fight.gauge("ada", "pool") == full + 1


def test_sleep_takes_the_weak_until_they_are_hurt(stage):
    fight = stage("A . . X Y Z", """[abilities.sleep]
        area = 5
        affects = { at_most = { health = 10 } }
        [[abilities.sleep.effects]]
        do = "apply"
        condition = "asleep"
        ends_on = { when = "harmed", if = { subject = { is = "me" } } }
        [conditions.asleep]
        includes = ["prone"]
        forbids = ["acting", "reacting"]""")  # fmt: skip
    fight.set_health("xan", 10)
    fight.set_health("yor", 10)
    fight.ada.ability(name="sleep", at=(4, 0))
    fight.ada.ability("xan", name="singe", dice=[1])
    assert [fight.bears(who) for who in ("xan", "yor", "zed")] == [set(), {"asleep", "prone"}, set()]


def test_a_curse_bites_its_bearer_on_a_miss_and_feeds_on_a_kill(stage):
    fight = stage("A X Y", """[conditions.cursed]
        grants = ["bite_back", "feed"]
        [abilities.bite_back]
        when = "missed"
        automatic = true
        if = { actor = { is = "me" } }
        effects = [{ do = "damage", to = "me", amount = 5 }]
        [abilities.feed]
        when = "dropped"
        automatic = true
        if = { actor = { is = "me" }, subject = { is = "enemy" } }
        effects = [{ do = "heal", to = "me", amount = 3 }]""")  # fmt: skip
    fight.set_health("xan", 1)
    fight.ada.attack("xan", dice=fight.miss())
    fight.ada.attack("xan", dice=fight.hit(1))
    assert fight.health("ada") == 18


def test_evasion_turns_half_into_nothing(stage):
    fight = stage("A X", """[conditions.evasive]
        modifiers = [{ on = "damage_taken", scale = "none", if = { tags = ["passed"] } }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.ability("ada", name="blast", dice=[9])
    fight.xan.ability("ada", name="blast", dice=[2])
    assert fight.health("ada") == 12


def test_steady_aim_needs_a_turn_with_no_steps(stage):
    fight = stage("A X\n. .", """[conditions.steady]
        modifiers = [{ on = "damage", amount = 3, if = { me = { at_most = { walked = 0 } } } }]""")  # fmt: skip
    fight.ada.move(path=[(0, 1)])
    fight.ada.attack("xan", dice=fight.hit(1))
    fight.ada.attack("xan", dice=fight.hit(1))
    fight.turn_of("ada")
    fight.ada.attack("xan", dice=fight.hit(1))
    assert fight.health("xan") == 14


def test_vanishing_hides_until_an_attack(stage):
    fight = stage("A X", '[abilities.vanish]\neffects = [{ do = "apply", condition = "hidden" }]')
    fight.ada.ability(name="vanish")
    assert fight.state.fighters["ada"].hidden
    fight.ada.ability("xan", name="singe", dice=[1])
    assert not fight.state.fighters["ada"].hidden


def test_shattering_spends_the_stacks_on_its_target(stage):
    fight = stage("A X", """[abilities.shatter]
        effects = [{ do = "damage", amount = 3, times = "target.chilled" }, { do = "lift", condition = "chilled" }]
        """, "deep_chill")  # fmt: skip
    fight.ada.attack("xan", dice=fight.hit(1))
    fight.ada.attack("xan", dice=fight.hit(1))
    fight.ada.ability("xan", name="shatter")
    assert (fight.health("xan"), fight.bears("xan")) == (12, set())


def test_cutting_words_take_a_die_off_a_foes_roll(stage):
    fight = stage("A . B X", """[abilities.jeer]
        when = "rolled"
        if = { actor = { is = "enemy", within = 30 }, tags = ["hit"] }
        effects = [{ do = "change", add = "-1d6" }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.attack("bo", dice=fight.roll(8))
    fight.ada.ability(name="jeer", dice=[4])
    assert (fight.health("bo"), fight.waiting) == (20, None)


def test_a_commander_gives_a_friend_a_blow_to_strike(stage):
    fight = stage("A B X", """[abilities.command]
        affects = { is = "ally" }
        effects = [{ do = "apply", condition = "ordered", until = "this_turn" }]
        [conditions.ordered]
        grants = ["obey"]
        [abilities.obey]
        when = "turn_end"
        effects = [{ do = "attack" }]""")  # fmt: skip
    fight.ada.ability("bo", name="command")
    fight.ada.end_turn()
    fight.bo.ability("xan", name="obey", dice=fight.hit(4))
    assert fight.health("xan") == 16


def test_a_bomb_goes_off_around_its_bearer(stage):
    fight = stage("A . . X Y", """[abilities.plant]
        effects = [{ do = "apply", condition = "ticking", until = "next_turn_ends" }]
        [conditions.ticking]
        grants = ["boom"]
        [abilities.boom]
        when = "turn_end"
        automatic = true
        if = { actor = { is = "me" } }
        effects = [{ do = "damage", amount = "1d6+source.might", to = { shape = "burst", size = 5 } }]
        """, {"skills": {"might": 2}})  # fmt: skip
    fight.ada.ability("xan", name="plant")
    fight.turn_of("xan")
    fight.xan.end_turn(dice=[4])
    assert fight.health("ada", "xan", "yor") == [20, 14, 14]


def test_a_sentinel_stops_whoever_it_hits_on_the_way_out(stage):
    fight = stage("A X . .", """[abilities.sentinel]
        when = "leaving"
        if = { actor = { is = "enemy" } }
        effects = [{ do = "attack", hit = [{ do = "cancel" }] }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.move(path=[(2, 0), (3, 0)])
    fight.ada.ability(name="sentinel", dice=fight.hit(3))
    assert (fight.xan.at, fight.health("xan")) == ((1, 0), 17)


def test_a_hard_knock_breaks_concentration(stage):
    fight = stage("A X", """[abilities.focus]
        when = "harmed"
        automatic = true
        if = { subject = { is = "me", has = "hunting" } }
        [[abilities.focus.effects]]
        do = "check"
        to = "me"
        with = "will"
        difficulty = "amount"
        fail = [{ do = "lift", condition = "hunting" }]""", "quarry_mark")  # fmt: skip
    fight.ada.cast("xan", spell="quarry_mark")
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.hit(6, 5))
    assert fight.bears("ada") == set()


def test_what_is_left_to_the_gm_is_aimed_like_anything_else(stage):
    fight = stage("A X . Y", '[abilities.charm]\nrange = 5\neffects = [{ do = "ask_gm", text = "It obeys." }]')
    with pytest.raises(Refusal, match=r"the reach of .* is 5 ft"):
        fight.ada.ability("yor", name="charm")
    fight.ada.ability("xan", name="charm")
    assert fight.state.waiting.question.text == "Ada's charm, on Xan: It obeys."


def test_the_references_ogre_shoves_and_is_still_hit(stage):
    fight = stage(". . X A", toml_blocks(PAGE.with_name("abilities.md").read_text())[0])
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.hit())
    fight.ada.ability(name="shove_back", dice=[3])
    assert (fight.xan.at, fight.health("ada")) == ((0, 0), 17)


@pytest.mark.parametrize("shape", ["around", "burst"])
def test_a_cleave_spares_the_one_who_was_hit(stage, shape):
    fight = stage("A X\n. Y", """[abilities.cleave]
        when = "hit"
        automatic = true
        if = { actor = { is = "me" } }
        [[abilities.cleave.effects]]
        do = "damage"
        amount = 2
        to.size = 5
        to.affects = { is = "enemy", not = { is = "target" } }
        """ + f'to.shape = "{shape}"')  # fmt: skip
    fight.ada.attack("xan", dice=fight.hit(3))
    assert fight.health("xan", "yor") == [17, 18]


def test_a_guardian_changes_places_to_take_a_blow(stage):
    fight = stage("A B X", """[abilities.switch]
        when = "declared"
        if = { subject = { is = "ally" }, tags = ["attack"] }
        effects = [{ do = "move", how = "swap", to = "subject" }, { do = "change", target = "me" }]""")  # fmt: skip
    fight.turn_of("xan")
    fight.xan.attack("bo")
    fight.ada.ability(name="switch", dice=fight.hit(3))
    assert (fight.ada.at, fight.health("ada", "bo")) == ((1, 0), [17, 20])


def test_a_lunge_strikes_from_where_it_ends(stage):
    fight = stage("A . . . X", """[abilities.lunge]
        effects = [{ do = "move", to = "me", how = "walk", feet = 20 }, { do = "attack" }]""")  # fmt: skip
    fight.ada.ability("xan", name="lunge", at=(3, 0), dice=fight.hit(3))
    assert fight.health("xan") == 17


@pytest.mark.parametrize(
    ("bearer", "on", "when", "total", "left"),
    [
        ("ada", "attack", "declared", 3, 18),
        ("ada", "attack", "rolled", 3, 18),
        ("ada", "damage", "hit", 7, 15),
        ("xan", "guard", "rolled", 7, 20),
        ("xan", "damage_taken", "harming", 7, 15),
    ],
)
def test_a_condition_counts_for_what_ends_it(stage, bearer, on, when, total, left):
    fight = stage("A X", f"""[abilities.omen]
        effects = [{{ do = "apply", condition = "fated", ends_on = {{ when = "{when}" }} }}]
        [conditions.fated]
        modifiers = [{{ on = "{on}", amount = 3 }}]""")  # fmt: skip
    fight.ada.ability(bearer, name="omen")
    fight.ada.attack("xan", dice=fight.roll(total, *[2] * (left < 20)))
    assert (fight.health("xan"), fight.bears(bearer)) == (left, set())


def test_a_bonus_to_damage_does_not_feed_ones_own_burns(stage):
    fight = stage("A X", '[conditions.mighty]\nmodifiers = [{ on = "damage", amount = 2 }]', "rime_patch")
    fight.ada.cast(spell="rime_patch", at=(0, 0))
    fight.ada.end_turn(dice=[3])
    fight.xan.end_turn(dice=[3])
    assert fight.health("ada") == 17


HURT = 'effects = [{ do = "damage", amount = 1 }]'


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (f'when = "rolled"\nif = {{ tags = ["miss"] }}\n{HURT}', "the tag 'miss' looks like a slip for 'missed'"),
        (f"if = {{ target = {{ at_most = {{ hp = 5 }} }} }}\n{HURT}", "no number is called 'hp'"),
        (f'if = {{ actor = {{ is = "me" }} }}\n{HURT}', "without a `when` there is only `me`"),
        (f'also = ["turn_end"]\n{HURT}', "it has `also`, so it needs a `when`"),
        ('when = "harming"\nalso = ["harmed"]\neffects = [{ do = "cancel" }]', "it cancels, which needs"),
        ('effects = [{ do = "apply", condition = "dead" }]', "nobody is made dead by `apply`"),
        ('effects = [{ do = "apply", condition = "hidden", rounds = 2 }]', "it takes no duration"),
        ('pay = { essence = 1 }\nper_rank = { dice = 1 }\neffects = [{ do = "move", how = "push" }]', "add them to"),
    ],
)
def test_what_would_silently_do_nothing_is_refused(keys, fault):
    with pytest.raises(UnusableFile, match=fault):
        RecipeFight(CA, "A X", f"[abilities.slip]\n{keys}")
