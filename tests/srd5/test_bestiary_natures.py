"""Traits that say what a monster is. Ada is the monster."""

from tests.srd5.invented_monsters import CLAW, against, gloom, left, read
from tests.srd5.test_bestiary_entries import bears
from tests.support.srd5 import gauge, luck

ABSORBS = (
    "Whenever the gloom is subjected to fire damage, it takes no damage and instead regains a number of hit points "
    "equal to the fire damage dealt."
)
FLYBY = "The gloom doesn't provoke opportunity attacks when it flies out of an enemy's reach."


def with_trait(text, drawing="A B", monster=(), **more):
    return against(gloom(traits={"Nature": text}, **dict(monster)), drawing, **more)


def casting(effects):
    return {"spells": {"zap": {"rank": 0, "effects": effects}}, "bram": {"spells": ["zap"]}}


def zap(*damages):
    return casting([{"do": "damage", "amount": amount, "type": kind} for amount, kind in damages])


def zapped(fight):
    fight.gm.damage("ada", amount=20)
    fight.ada.end_turn()
    fight.bram.cast("ada", spell="zap")
    return fight


def test_damage_that_is_absorbed_heals_even_the_immune():
    fight = zapped(with_trait(ABSORBS, monster={"damage_immunities": ["fire"]}, **zap((7, "fire"))))
    assert gauge(fight, "ada") == 27


def test_the_gm_is_asked_how_much_of_a_mixed_blow_is_absorbed():
    fight = zapped(with_trait(ABSORBS, **zap((7, "fire"), (3, "cold"))))
    assert (fight.state.waiting.kind, gauge(fight, "ada")) == ("ask_gm", 20)


def test_a_swarm_gains_no_hit_points_of_either_kind():
    mend = [{"do": "heal", "amount": 5}, {"do": "heal", "amount": 5, "temporary": True}]
    text = "The gloom can't regain hit points or gain temporary hit points."
    fight = zapped(with_trait(text, **casting(mend)))
    assert (gauge(fight, "ada"), fight.state.fighters["ada"].gauges.get("temporary", 0)) == (20, 0)


def test_a_flier_provokes_nobody_but_one_that_walks_is_left_to_the_gm():
    fight = with_trait(FLYBY, ". . A B", {"speed": {"walk": "5 ft.", "fly": "60 ft."}})
    x, y = fight.state.fighters["ada"].at
    fight.ada.move(path=[[x - 1, y]])
    assert (fight.state.waiting, fight.state.fighters["ada"].at) == (None, (x - 1, y))
    assert left(gloom(traits={"Flyby": FLYBY}, speed={"walk": "30 ft.", "fly": "60 ft."})) == ["Flyby"]


def test_an_invisible_monster_attacks_with_advantage():
    assert luck(with_trait("The gloom is invisible.").ada.attack("bram", dice=[1, 1])) == "lucky"


def test_a_surprise_attack_counts_for_all_of_the_first_round_and_no_longer():
    text = (
        "If the gloom surprises a creature and hits it with an attack during the first round of combat, "
        "the target takes an extra 3 (1d6) damage from the attack."
    )
    fight = with_trait(text, bram={"conditions": ["surprised"], "initiative": 99})
    assert not bears(fight, "bram", "surprised")
    fight.ada.attack("bram", dice=[15, 1, 1])
    fight.ada.end_turn()
    fight.bram.end_turn()
    fight.ada.attack("bram", dice=[15, 1])
    assert gauge(fight, "bram") == 50 - 4 - 3


def test_a_reactive_monster_has_its_reaction_back_on_every_turn():
    fight = with_trait("The gloom can take one reaction on every turn in combat.")
    fight.gm.set("ada", gauge="reaction", to=0)
    fight.ada.end_turn()
    assert gauge(fight, "ada", "reaction") == 1


def test_regeneration_stops_in_sunlight():
    text = (
        "The gloom regains 5 hit points at the start of its turn if it has at least 1 hit point and isn't in sunlight "
        "or running water."
    )
    fight = with_trait(text)
    fight.gm.damage("ada", amount=20)
    for _ in range(2):
        fight.ada.end_turn()
        fight.bram.end_turn()
        fight.gm.condition("ada", name="in_sunlight")
    assert gauge(fight, "ada") == 25


def test_a_trait_that_asks_for_nothing_is_a_card_and_no_button():
    text = "The gloom can breathe air and water."
    content = read(gloom({"Claw": f"{CLAW}."}, {"Amphibious": text})).content
    sheet = content.sheets["marsh-gloom"]
    assert (sheet.abilities, content.conditions[sheet.traits[-1]].text) == (("marsh_gloom_claw",), text)


def test_a_glowing_monster_sheds_its_bright_and_its_dim_light():
    text = "The gloom sheds bright light in a 10-foot radius and dim light for an additional 15 ft."
    assert read(gloom(traits={"Glow": text})).content.conditions["marsh_gloom_glow"].light == 25


def test_what_an_aura_does_as_a_turn_starts_lasts_until_the_next():
    fight = with_trait(
        "Any creature that starts its turn within 5 ft. of the gloom must succeed on a DC 10 Constitution saving throw "
        "or be poisoned until the start of its next turn."
    )
    fight.ada.end_turn(dice=[1])
    fight.bram.end_turn()
    assert bears(fight, "bram", "poisoned")
    fight.ada.end_turn(dice=[20])
    assert not bears(fight, "bram", "poisoned")


def test_a_monsters_own_attack_comes_before_a_grapple_in_its_menu():
    labels = [option.label for option in against(gloom()).options("ada")]
    assert labels.index("Claw") < labels.index("Grapple")
